package benchmark

import (
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/edit/film"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
)

// llava3D is LLaVA-3D's layout of questions. The model chooses how to load a video by the words in its path.
var llava3D = benchmark{
	reader: formats.LLaVA3D,
	export: posedExport{row: formats.LLaVA3DRow, index: writeLLaVA3DIndex, frames: 20, misread: []string{"frames", "openscan"}}.export,
}

// writeLLaVA3DIndex writes the file that the model opens from its working directory. It reads no pose files, and takes
// a video's frames in the order of their keys.
func writeLLaVA3DIndex(root string, videos []video) error {
	index := map[string]map[string]any{}
	for _, v := range videos {
		entry := map[string]any{
			"intrinsic": rowsOf(film.Matrix(v.Color)), "depth_intrinsic": rowsOf(film.Matrix(v.Depth)), "axis_align_matrix": rowsOf(v.Alignment),
		}
		for i, pose := range v.Poses {
			entry[v.file(i, ".jpg")] = map[string]any{"pose": rowsOf(pose), "depth": v.file(i, ".png")}
		}
		index[v.key] = entry
	}
	return fileio.WriteRecords(filepath.Join(root, "playground", "data", "annotations", "embodiedscan_infos_full.json"), []any{index})
}

func rowsOf(m mgl64.Mat4) []mgl64.Vec4 { return []mgl64.Vec4{m.Row(0), m.Row(1), m.Row(2), m.Row(3)} }
