package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// seeds is how many times a generator pairs the rooms. More pairings leave more ways to ask each fact only once.
const seeds = 12

// A pair is one question in two rooms. A side is one probe, or a standpoint's four headings.
type pair struct {
	sides [2][]record.Probe
	lot   uint64 // its place in a random order, which does not depend on the other pairs
}

// form names the form of question, which for existence and standpoints is the kind.
func (p pair) form() string {
	if first := &p.sides[0][0]; first.Kind != record.Exist && first.Kind != record.Situated {
		return first.Tags[record.FormTag]
	}
	return string(p.sides[0][0].Kind)
}

// A stock holds the pairs that the generators offer.
type stock struct {
	scenes  *scene.Dataset
	lexicon *scene.Lexicon
	pairs   []pair
	// roomsWith holds, by class, the rooms of the whole dataset in which it is labelled.
	roomsWith map[string][]string
}

func gather(scenes, split string, evidence []string) (*stock, error) {
	all, err := dataset.Load([]string{scenes}, dataset.Options{})
	if err != nil {
		return nil, err
	}
	asked, err := dataset.Load([]string{scenes}, dataset.Options{Split: split})
	if err != nil {
		return nil, err
	}
	texts, err := readEvidence(evidence)
	if err != nil {
		return nil, err
	}
	s := &stock{scenes: all, lexicon: scene.DefaultLexicon(), roomsWith: map[string][]string{}}
	for i := range all.Scenes {
		for _, o := range all.Scenes[i].Objects {
			class := s.lexicon.Class(o.Label)
			s.roomsWith[class] = lists.AddNew(s.roomsWith[class], all.Scenes[i].RoomID())
		}
	}
	// Existence is paired once, since its sampler balances context over all the pairs of a class.
	err = s.add(probes.Exist(asked, probes.ExistOptions{Sampler: probes.MatchedSampler, AllScans: all.Scenes, Evidence: texts}))
	for seed := uint64(0); seed < seeds && err == nil; seed++ {
		err = errors.Join(
			s.add(probes.Spatial(someOf(asked, seed), probes.SpatialOptions{Seed: seed, Matched: true})),
			s.add(probes.Measure(asked, probes.MeasureOptions{Seed: seed})),
			s.add(probes.Situated(asked, probes.SituatedOptions{Seed: seed})))
	}
	return s, err
}

// someOf returns all the scans for seed 0, and else a random half. The matcher takes the most alike rooms first, and
// so finds a room's other partners only where the best is missing.
func someOf(d *scene.Dataset, seed uint64) *scene.Dataset {
	if seed == 0 {
		return d
	}
	half := &scene.Dataset{Scenes: seeded.Shuffled(seeded.Rand(seed, "suite scans"), d.Scenes)[:len(d.Scenes)/2]}
	half.Sort()
	return half
}

func readEvidence(paths []string) (texts []record.Probe, err error) {
	for _, path := range paths {
		own, areCaptions, err := formats.ReadCaptions(path)
		if err != nil {
			return nil, err
		}
		if !areCaptions {
			questions, err := benchmark.ReadQuestions(path)
			if err != nil {
				return nil, err
			}
			own = questions.Probes
		}
		texts = append(texts, own...)
	}
	return texts, nil
}

// add takes the sound pairs of a generator's set, in which the two sides of a pair lie together.
func (s *stock) add(set probes.Set, err error) error {
	if err != nil {
		return err
	}
	size := 1
	if set.Probes[0].Kind == record.Situated {
		size = record.Headings
	}
	sides := slices.Collect(slices.Chunk(set.Probes, size))
	for i := 0; i+1 < len(sides); i++ {
		a, b := &sides[i][0], &sides[i+1][0]
		p := pair{[2][]record.Probe{sides[i], sides[i+1]}, seeded.Rand(0, "suite", a.SceneID, b.SceneID, a.Prompt()).Uint64()}
		if a.Prompt() != b.Prompt() || a.RoomID() == b.RoomID() {
			continue // a standpoint without a twin
		}
		if i++; s.sound(p.form(), a) && s.sound(p.form(), b) {
			s.pairs = append(s.pairs, p)
		}
	}
	return nil
}

// objects returns what a probe is about.
func (s *stock) objects(p *record.Probe) []*scene.Object {
	return lists.Map(p.Objects, s.scenes.Scene(p.SceneID).Object)
}

// fact names what a side asks of its room. It is the same in any wording and in any scan of the room:
// the classes that are named, and which of them has the first part, as the one to stand by or to find.
func (s *stock) fact(form string, p *record.Probe) string {
	classes := lists.Map(s.objects(p), func(o *scene.Object) string { return s.lexicon.Class(o.Label) })
	about := lists.Distinct(classes)
	switch form {
	case exist:
		about = []string{p.Tags[record.ClassTag]}
	case side, closer, standpoint:
		about = append(about, classes[0])
	}
	return strings.Join(append([]string{p.RoomID(), form}, about...), "|")
}
