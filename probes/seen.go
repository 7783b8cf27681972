package probes

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/generate/seen"
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The defaults of [SeenOptions].
const (
	SeenFrames   = 8
	SeenPerScene = 20
)

// seenCandidates is how many of a scan's frames are looked at, unless a side needs more.
const seenCandidates = 300

// SeenOptions say how to build pairs of views. Only Frames.Dirs must be set.
type SeenOptions struct {
	Frames   FrameOptions // its Max is the number of frames on each side, by default [SeenFrames]
	PerScene int          // the most pairs from one scan, by default [SeenPerScene]; they come two at a time
	Seed     uint64
	Lexicon  *scene.Lexicon // nil for the default
	// AllScans and Evidence are as in [ExistOptions].
	AllScans []scene.Scene
	Evidence []record.Probe
}

// Validate reports options that make no sense.
func (o SeenOptions) Validate() error {
	if o.PerScene < 0 || o.PerScene == 1 {
		return errors.New("SeenOptions.PerScene must be at least 2, since pairs come two at a time")
	}
	return o.Frames.validate()
}

// Seen asks whether a class is in some real frames of a scan, or how many of it are. The two sides of a pair have one
// question, one scan and equally many frames, which they share but for a few that were taken from near each other.
// One side shows the class plainly. The other shows nothing that could be of it, with the caution of [Exist].
// Every frame is on the side that shows the class exactly as often as on the side that does not.
//
// It fails on options that make no sense, where frames or meshes cannot be read, and where no scan has frames.
func Seen(d *scene.Dataset, o SeenOptions) (set Set, err error) {
	if err := o.Validate(); err != nil {
		return set, err
	}
	o.Lexicon = cmp.Or(o.Lexicon, scene.DefaultLexicon())
	making := seen.Options{
		Frames: cmp.Or(o.Frames.Max, SeenFrames), Pairs: cmp.Or(o.PerScene, SeenPerScene), Seed: o.Seed,
		Index: absence.New(slices.Concat(d.Scenes, o.AllScans), o.Lexicon), Lexicon: o.Lexicon,
	}
	making.Index.Hear(o.Evidence)
	var scans []*scene.Scene
	for i := range d.Scenes {
		if s := &d.Scenes[i]; s.Picture != nil || s.Incomplete {
			set.skipScene(s, "")
		} else {
			scans = append(scans, s)
		}
	}
	candidates, filmed := max(seenCandidates, 4*making.Frames), 0
	err = o.Frames.source().Each(scans, []int{candidates}, func(s *scene.Scene, w *view.Walk) {
		if filmed++; !w.Photographed {
			set.skip("the scan's frames have poses but no pictures")
			return
		}
		pairs := seen.Pairs(s, w.Shown(candidates), making)
		if len(pairs) == 0 {
			set.skip("too few of the scan's frames show one class plainly and surely not another")
		}
		for _, pair := range pairs {
			set.Probes = append(set.Probes, o.sides(s, pair)...)
		}
	})
	if err != nil {
		return Set{}, err
	}
	for range len(scans) - filmed {
		set.skip(noFrames)
	}
	slices.SortFunc(set.Probes, func(a, b record.Probe) int { return cmp.Compare(a.ID, b.ID) })
	return set, nil
}

// sides words a pair. It asks about the frames, since the room itself does hold the class. The group is a
// digest and the roles are drawn, so that no id gives an answer away.
func (o SeenOptions) sides(s *scene.Scene, pair seen.Pair) []record.Probe {
	name, where := o.Lexicon.Name(pair.Class), "these frames"
	if len(pair.With) == 1 {
		where = "this image"
	}
	text, form, kind := fmt.Sprintf("Can you see %s in %s?", english.Indefinite(name), where), record.YesNoForm, "existence"
	answers := [2]string{"yes", "no"}
	if pair.Counted {
		text, form, kind = fmt.Sprintf("How many %s can you see in %s?", english.Plural(name), where), record.NumberForm, "quantity"
		answers = [2]string{strconv.Itoa(len(pair.Objects)), "0"}
	}
	frames := [2][]string{view.Names(pair.With), view.Names(pair.Without)}
	rng := seeded.Rand(o.Seed, slices.Concat([]string{"seen pair", s.ID, text}, frames[0], frames[1])...)
	group := fmt.Sprintf("%016x/%s", rng.Uint64(), record.Seen)
	sides := make([]record.Probe, 2)
	for i, role := range seeded.Shuffled(rng, []record.Role{record.Original, record.Variant}) {
		sides[i] = record.Probe{
			ID: group + "/" + string(role), Group: group, Kind: record.Seen, Role: role, SceneID: s.ID, Room: s.Room,
			Question: text, Answers: []string{answers[i]}, Form: form, Frames: frames[i], Seed: &o.Seed,
			Tags: map[string]string{record.ClassTag: pair.Class, record.TypeTag: kind, record.PairTag: record.ViewPair},
		}
	}
	for _, object := range pair.Objects {
		sides[0].Objects, sides[0].ObjectNames = append(sides[0].Objects, object.ID), append(sides[0].ObjectNames, object.Label)
	}
	return sides
}
