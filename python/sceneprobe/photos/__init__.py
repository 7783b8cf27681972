"""An editor for the photographs of probe dialogue. It needs the package's extra "photos".

sceneprobe probe dialogue --scenes graphs.json --images images --image-editor "exec:python -m sceneprobe.photos" -o FILE
"""
