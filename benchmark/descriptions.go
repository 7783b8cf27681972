package benchmark

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
)

var speakers = regexp.MustCompile(`(?i)###\s*(human|assistant):`)

// sceneDescriptions reads 3D-LLM's scene descriptions as LL3DA ships them, a row for each reference.
// The rows of a scene become one probe, whose id is the scene's and whose source id lists those rows.
var sceneDescriptions = benchmark{
	reader: formats.QuestionFormat{
		Name: "3d-llm-descriptions",
		Fits: formats.IsDescriptionRow,
		Read: formats.ReadPlainQuestion,
		Finish: func(f *formats.QuestionFile) error {
			if slices.ContainsFunc(f.Probes, func(p record.Probe) bool { return !formats.DescribesRoom.MatchString(p.Question) }) {
				f.Format = formats.Table.Name // one's own table, which happens to start with a description
				return formats.Table.Finish(f)
			}
			var merged []record.Probe
			at := map[string]int{}
			for i, p := range f.Probes {
				if p.SceneID == "" {
					return f.ErrorAt(i, fmt.Errorf("the description has no %q; add it or remove the record", "scene_id"))
				}
				if k, seen := at[p.SceneID]; seen {
					merged[k].Answers, merged[k].SourceID = append(merged[k].Answers, p.Answers...), merged[k].SourceID+","+p.ID
					continue
				}
				p.SourceID, p.ID, p.Group, p.Kind = p.ID, p.SceneID, p.SceneID, record.Describe
				p.Question = strings.TrimSpace(speakers.ReplaceAllString(p.Question, ""))
				at[p.SceneID], merged = len(merged), append(merged, p)
			}
			f.Probes = merged
			return nil
		},
	},
}
