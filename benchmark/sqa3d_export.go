package benchmark

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// AnnotationsPath returns where the export to "sqa3d" puts the answers and poses when the questions go to path.
func AnnotationsPath(path string) string {
	folder, name := filepath.Split(path)
	if strings.Contains(name, "questions") {
		return folder + strings.Replace(name, "questions", "sqa_annotations", 1)
	}
	return strings.TrimSuffix(path, filepath.Ext(path)) + ".annotations" + filepath.Ext(path)
}

// exportSQA3D writes SQA3D's two files, and two more for the repeat control.
func exportSQA3D(path string, probes []record.Probe, o ExportOptions) (files []Exported, err error) {
	probes = slices.Clone(probes)
	if err := givePoses(probes, o.Alignments); err != nil {
		return nil, err
	}
	for _, repeats := range [...]bool{false, true} {
		part := lists.Filter(probes, func(p record.Probe) bool { return p.Role == record.Repeat == repeats })
		if repeats && len(part) == 0 {
			break
		}
		written, err := writeSQA3D(path, part)
		if err != nil {
			return nil, err
		}
		files, path = append(files, written...), RepeatPath(path)
	}
	return files, nil
}

// wholeNumber matches an id that loses nothing as a JSON number, which is what SQA3D's ids are.
var wholeNumber = regexp.MustCompile(`^[1-9][0-9]{0,14}$`)

func writeSQA3D(path string, probes []record.Probe) ([]Exported, error) {
	type row = map[string]any
	distinct := formats.WithoutTwins(probes)
	files := []Exported{{Path: path, Probes: len(probes), Rows: len(distinct)}, {Path: AnnotationsPath(path), Probes: len(probes), Rows: len(distinct)}}
	rows := [2][]row{{}, {}}
	for _, p := range distinct {
		var id any = p.ID
		if wholeNumber.MatchString(p.ID) {
			id = json.Number(p.ID)
		}
		if len(p.Answers) == 0 {
			p.Answers = []string{formats.Placeholder}
			files[1].Placeholders++
		}
		situation, at, turn := p.Context, p.SourcePose.Position, p.SourcePose.Rotation
		p.Context = ""
		rows[0] = append(rows[0], row{
			"question_id": id, "scene_id": p.SceneID, "situation": situation, "question": p.Prompt(),
			"alternative_situation": []string{situation}, // loaders draw from this list
		})
		rows[1] = append(rows[1], row{
			"question_id": id, "scene_id": p.SceneID, "question_type": "N/A", "answer_type": "other",
			"answers":  []row{{"answer": p.Answers[0], "answer_confidence": "yes", "answer_id": 1}},
			"position": row{"x": at[0], "y": at[1], "z": at[2]},
			"rotation": row{"_x": turn[0], "_y": turn[1], "_z": turn[2], "_w": turn[3]},
		})
	}
	for i, part := range [...]string{"questions", "annotations"} {
		if err := fileio.WriteFile(files[i].Path, func(w io.Writer) error { return indenter(w, "").Encode(row{part: rows[i]}) }); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// givePoses gives a pose in SQA3D's frame to each probe that has only a viewpoint.
func givePoses(probes []record.Probe, alignments []string) error {
	frameOf, err := poseFrames(alignments)
	if err != nil {
		return err
	}
	for i := range probes {
		p := &probes[i]
		if p.SourcePose != nil {
			continue
		}
		if p.Viewpoint == nil || p.SceneID == "" {
			return fmt.Errorf("cannot export %q to sqa3d: it has no viewpoint in a scan; export it to scanqa", p.ID)
		}
		frame, err := frameOf(p.SceneID)
		if err != nil || frame == nil {
			return cmp.Or(err, fmt.Errorf("cannot export %q to sqa3d, whose poses are in the frame of the unaligned scan: "+
				"give ExportOptions.Alignments a folder with the raw scan %s, or the file %s", p.ID, p.SceneID, matricesFile))
		}
		p.SourcePose = frame.poseOf(p.Viewpoint)
	}
	return nil
}
