package probes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/generate/match"
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// ExistOptions say how to build existence probes. The zero value samples at random.
type ExistOptions struct {
	Sampler Sampler
	Seed    uint64
	Lexicon *scene.Lexicon // nil for the default
	// AllScans is searched for other scans of the same rooms. Give it where the scenes are part of a dataset.
	// [MatchedSampler] also learns from them which classes go together.
	AllScans []scene.Scene
	// Evidence holds questions and descriptions that people wrote. A class that they name in any scan of
	// a room is not called absent from it.
	Evidence []record.Probe
	// Dir, if set, gives edited pairs in place of a sampler's, and is the folder that their scenes are written to.
	// A pair is one room without all of a class, and the same room without as many other objects of like size.
	Dir string
	// Locate gives the folder of a scene's raw scan, whose mesh is then edited and written to Dir as a
	// scan. Where it is nil or finds none, the boxes are edited.
	Locate func(sceneID string) (scanDir string, ok bool)
}

// Validate reports options that make no sense.
func (o ExistOptions) Validate() error {
	known := []string{string(RandomSampler), string(PopularSampler), string(AdversarialSampler), string(MatchedSampler)}
	if o.Sampler != "" && !slices.Contains(known, string(o.Sampler)) {
		return suggest.Unknown("sampler", string(o.Sampler), known)
	}
	if o.Dir != "" && o.Sampler != "" {
		return fmt.Errorf("edited pairs take no sampler; leave out %q, or make its probes separately", o.Sampler)
	}
	return nil
}

const negativesPerScan = 5

// An existScan is a scan, the classes that it holds, and those left to ask as absent, in order.
type existScan struct {
	*scene.Scene
	present, absent []string
}

// Exist asks whether classes are in the scenes. Each "no" is matched by a "yes" to the very same question
// in another room, so the words of a question say nothing of its answer. A class is absent only
// if annotators label it reliably, and no scan of the room holds anything that could be taken for it.
// Incomplete scenes and pictures give no probes. It fails only on options that make no sense, and
// where edited scenes cannot be read or written.
func Exist(d *scene.Dataset, o ExistOptions) (Set, error) {
	if err := o.Validate(); err != nil {
		return Set{}, err
	}
	o.Sampler, o.Lexicon = cmp.Or(o.Sampler, RandomSampler), cmp.Or(o.Lexicon, scene.DefaultLexicon())
	var set Set
	var scans []*existScan
	for i := range d.Scenes {
		switch s := &d.Scenes[i]; {
		case s.Picture != nil:
			set.skip("the scene is a picture, whose annotation does not show that a class is absent")
		case s.Incomplete:
			set.skip("the scene lists only some of its objects")
		default:
			scans = append(scans, &existScan{Scene: s, present: match.ContextOf(s, o.Lexicon).Classes})
		}
	}
	slices.SortFunc(scans, func(a, b *existScan) int { return cmp.Compare(a.ID, b.ID) })
	seeded.Shuffle(seeded.Rand(o.Seed, "exist"), scans)
	index := absence.New(slices.Concat(d.Scenes, o.AllScans), o.Lexicon)
	index.Hear(o.Evidence)
	switch {
	case o.Dir != "":
		o.Sampler = editedSampler
		if err := o.edited(d, scans, index, &set); err != nil {
			return Set{}, err
		}
	case o.Sampler == MatchedSampler:
		o.matched(scans, index, &set)
	default:
		o.sampled(scans, index, &set)
	}
	slices.SortFunc(set.Probes, func(a, b record.Probe) int { return cmp.Compare(a.ID, b.ID) })
	return set, nil
}

// sampled adds to the set the "no" questions that one of POPE's samplers draws, and a "yes" for each.
func (o ExistOptions) sampled(scans []*existScan, index *absence.Index, set *Set) {
	holders := map[string][]*existScan{}
	for _, s := range scans {
		for _, class := range s.present {
			holders[class] = append(holders[class], s)
		}
	}
	o.drawAbsent(scans, holders, index)
	type inDataset struct{ dataset, class string } // a "yes" from another would be told by its look
	partners, asked := map[inDataset][]*existScan{}, map[inDataset]int{}
	for class, list := range holders {
		seeded.Shuffle(seeded.Rand(o.Seed, "exist", string(o.Sampler), class), list)
		for _, s := range list {
			key := inDataset{s.Dataset, class}
			partners[key] = append(partners[key], s)
		}
	}
	set.Probes = make([]record.Probe, 0, 2*negativesPerScan*len(scans))
	for range negativesPerScan { // in rounds, so that the first scans do not use up a rare class
		for _, s := range scans {
			i := slices.IndexFunc(s.absent, func(class string) bool {
				key := inDataset{s.Dataset, class}
				return asked[key] < len(partners[key])
			})
			if i < 0 {
				set.skip("no absent class is left that a yes in another room could balance")
				continue
			}
			class := s.absent[i]
			s.absent = s.absent[i+1:]
			key := inDataset{s.Dataset, class}
			n := asked[key]
			set.Probes = append(set.Probes, o.probe(s.Scene, class, n), o.probe(partners[key][n].Scene, class, n))
			asked[key]++
		}
	}
}

// members returns the scene's objects of the class or a kind of it.
func (o ExistOptions) members(s *scene.Scene, class string) []*scene.Object {
	var found []*scene.Object
	for i := range s.Objects {
		if o.Lexicon.IsA(s.Objects[i].Label, class) {
			found = append(found, &s.Objects[i])
		}
	}
	return found
}

var existWordings = []struct {
	format string
	form   func(noun string) string
}{
	{"Is there %s in the room?", english.Indefinite},
	{"Are there any %s in the room?", english.Plural},
	{"Does this room have %s?", english.Indefinite},
	{"Can you see %s in the room?", english.Indefinite},
}

// probe words the nth pair of questions about a class.
func (o ExistOptions) probe(s *scene.Scene, class string, n int) record.Probe {
	wording := (n + seeded.Rand(o.Seed, "exist wording", class).IntN(len(existWordings))) % len(existWordings)
	if english.IsMass(class) { // it has no plural for "Are there any"
		wording = 0
	}
	w := existWordings[wording]
	group := fmt.Sprintf("%s/exist-%s/%s", s.ID, o.Sampler, strings.ReplaceAll(class, " ", "-"))
	p := record.Probe{
		ID: group, Group: group, Kind: record.Exist, Role: record.Original, SceneID: s.ID, Room: s.Room,
		Question: fmt.Sprintf(w.format, w.form(o.Lexicon.Name(class))), Answers: []string{"no"}, Seed: &o.Seed,
		Tags: map[string]string{
			record.ClassTag: class, record.TypeTag: "existence",
			record.SamplerTag: string(o.Sampler), record.TemplateTag: fmt.Sprintf("template_%d", wording+1),
		},
	}
	for _, object := range o.members(s, class) {
		p.Answers[0] = "yes"
		p.Objects, p.ObjectNames = append(p.Objects, object.ID), append(p.ObjectNames, object.Label)
	}
	return p
}
