package benchmark

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

// ReadTraining reads the questions that a model learned from, and gives each its type tag. Of a probe
// file it keeps the originals, and a question that two files share counts once. Unless split is nil,
// it keeps only the questions on those scans.
func ReadTraining(paths, split []string) ([]record.Probe, error) {
	type identity struct{ id, scene, question string }
	var questions []record.Probe
	seen, inSplit := map[identity]bool{}, map[string]bool{}
	for _, id := range split {
		inSplit[id] = true
	}
	for _, path := range paths {
		file, err := ReadQuestions(path)
		if err != nil {
			return nil, err
		}
		if split != nil && !slices.ContainsFunc(file.Probes, func(q record.Probe) bool { return inSplit[q.SceneID] }) {
			return nil, fmt.Errorf("%s: no question is on a scan of the split; leave out the file or Options.Split", path)
		}
		for _, q := range file.Probes {
			key := identity{q.ID, q.SceneID, q.Question}
			if seen[key] || q.Role == record.Variant || q.Role == record.Repeat || split != nil && !inSplit[q.SceneID] {
				continue
			}
			seen[key] = true
			if q.Tags[record.TypeTag] == "" {
				q.Tags = map[string]string{record.TypeTag: probes.TypeOf(q.Question)}
			}
			questions = append(questions, q)
		}
	}
	return questions, nil
}
