package diagnose

import (
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/stats"
)

// The sources of priors.
const (
	trainSplit = "train"
	allScenes  = "all"
)

// priors is what a model could have learned of which classes come, and come together. Classes are
// the lexicon's, and are known by their place in names. A scan holds the class of each of its
// objects, and every annotated class that it is a kind of.
type priors struct {
	lexicon *scene.Lexicon
	source  string
	scenes  []*scene.Scene // that were counted
	names   []string       // of the annotated classes, in alphabetical order
	kinds   map[string][]int
	count   []int   // scans that hold a class
	both    [][]int // scans that hold two
	// telling marks the classes that are in enough rooms for P(B|class) to mean something.
	telling []bool
}

// showsAbsence reports whether a class that the scene does not list can be taken as absent.
func showsAbsence(s *scene.Scene) bool { return s != nil && s.Exhaustive() }

// learnedFrom returns the scenes of the training split, or all of them where there are none such.
func learnedFrom(d *scene.Dataset) (scenes []*scene.Scene, source string) {
	for _, id := range lists.Distinct(d.Splits[trainSplit]) {
		if s := d.Scene(id); showsAbsence(s) {
			scenes = append(scenes, s)
		}
	}
	if len(scenes) > 0 {
		return scenes, trainSplit
	}
	return slices.DeleteFunc(lo.ToSlicePtr(d.Scenes), func(s *scene.Scene) bool { return !showsAbsence(s) }), allScenes
}

func newPriors(d *scene.Dataset, lexicon *scene.Lexicon) *priors {
	p := &priors{lexicon: lexicon, kinds: map[string][]int{}}
	p.scenes, p.source = learnedFrom(d)
	p.nameClasses(d)
	n := len(p.names)
	p.count, p.both, p.telling = make([]int, n), make([][]int, n), make([]bool, n)
	rooms, roomsWith := map[string]bool{}, make([]map[string]bool, n)
	for a := range n {
		p.both[a], roomsWith[a] = make([]int, n), map[string]bool{}
	}
	for _, s := range p.scenes {
		held, room := p.held(s), s.RoomID()
		rooms[room] = true
		for _, a := range held {
			p.count[a]++
			roomsWith[a][room] = true
			for _, b := range held {
				p.both[a][b]++
			}
		}
	}
	least := max(3, min(stats.MinRooms, len(rooms)/10))
	for a := range n {
		p.telling[a] = len(roomsWith[a]) >= least
	}
	return p
}

func (p *priors) nameClasses(d *scene.Dataset) {
	for i := range d.Scenes {
		for j := range d.Scenes[i].Objects {
			p.kinds[d.Scenes[i].Objects[j].Label] = nil
		}
	}
	for label := range p.kinds {
		if p.lexicon.Nameable(label) {
			p.names = append(p.names, p.lexicon.Class(label))
		}
	}
	slices.Sort(p.names)
	p.names = slices.Compact(p.names)
	for label := range p.kinds {
		p.kinds[label] = lo.FilterMap(p.names, func(class string, c int) (int, bool) { return c, p.lexicon.IsA(label, class) })
	}
}

// held returns the classes of a scan, in order.
func (p *priors) held(s *scene.Scene) []int {
	classes := lo.FlatMap(s.Objects, func(o scene.Object, _ int) []int { return p.kinds[o.Label] })
	slices.Sort(classes)
	return slices.Compact(classes)
}

// frequency is P(B).
func (p *priors) frequency(b int) float64 { return share(p.count[b], len(p.scenes)) }

// conditional is P(B|A).
func (p *priors) conditional(b, a int) float64 { return share(p.both[a][b], p.count[a]) }

// cue is how strongly a scan's classes suggest B: the highest P(B|A) among them, and at least P(B).
func (p *priors) cue(b int, held []int) float64 {
	cue := p.frequency(b)
	for _, a := range held {
		if p.telling[a] {
			cue = max(cue, p.conditional(b, a))
		}
	}
	return cue
}

// share is part over whole, and 0 of nothing.
func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }
