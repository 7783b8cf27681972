package audit

import "github.com/sceneprobe/sceneprobe/scene"

func (c *checker) color(*scene.Scene, string, []string) Finding { return unchecked }
