package probes

import (
	"errors"

	"github.com/sceneprobe/sceneprobe/record"
)

// paperSuite builds the sets of Peng et al., each named by its kind. ScanQA itself is the originals of the first.
func paperSuite(o SuiteOptions) (Set, error) {
	if len(o.Questions) == 0 {
		return Set{}, errors.New("the suite paper is built from ScanQA's questions, and none were given")
	}
	all := Set{Skipped: map[string]int{}}
	for _, part := range []struct {
		kind record.Kind
		Set
	}{
		{record.RandomScene, RandomScene(o.Questions, RandomSceneOptions{Seed: o.Seed, Pool: o.Pool})},
		{record.SR, SR(o.Questions)},
		{record.Opposite, Opposite(o.Questions)},
	} {
		for _, p := range part.Probes {
			p.Tags[record.SuiteTag], p.Tags[record.SetTag] = PaperSuite, string(part.kind)
			all.Probes = append(all.Probes, p)
		}
		for reason, n := range part.Skipped {
			all.Skipped[string(part.kind)+": "+reason] = n
		}
	}
	return all, nil
}
