package diagnose

import (
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/analysis/audit"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// A chance is one case: a class that a scan lacks, and whether the model claimed it.
type chance struct {
	scan              *scan
	class             int
	cue               float64
	claimed, doubtful bool
	// spoken marks a class that the model was asked about, or names in some description, rightly or not.
	// Hundreds of rare labels are in no model's vocabulary, and would make any model follow frequency.
	spoken bool
}

type scan struct {
	scene   *scene.Scene
	room    string
	held    []int
	doubted []bool
}

// gatherer turns items into cases.
type gatherer struct {
	*priors
	counts *Counts
	index  *absence.Index
	scans  map[*scene.Scene]*scan
	could  map[string][]int // the classes that an object could be, by its label
	spoken map[string]bool
	cases  []chance
}

func gather(items []score.Item, d *scene.Dataset, p *priors, counts *Counts) []chance {
	g := gatherer{
		priors: p, counts: counts, index: absence.New(d.Scenes, p.lexicon),
		scans: map[*scene.Scene]*scan{}, could: map[string][]int{}, spoken: map[string]bool{},
	}
	for _, item := range items {
		probe := item.Probe
		if probe.Role == record.Repeat || probe.Turn > 0 { // a dialogue may be about an edited scene
			continue
		}
		if probe.Kind == record.Describe {
			g.description(d.Scene(probe.SceneID), item.Answer)
		} else if noun, label := audit.AskedToExist(probe); noun != "" {
			g.question(d.Scene(probe.SceneID), p.lexicon.Class(noun), label, reply.Normalize(item.Answer))
		}
	}
	rooms := map[string]bool{}
	for i := range g.cases {
		c := &g.cases[i]
		c.spoken, c.doubtful = g.spoken[p.names[c.class]], g.doubted(c.scan)[c.class]
		rooms[c.scan.room] = true
	}
	counts.Hallucinated = lo.CountBy(g.cases, func(c chance) bool { return c.claimed })
	counts.Doubtful = lo.CountBy(g.cases, func(c chance) bool { return c.doubtful })
	counts.Cases, counts.Rooms = len(g.cases), len(rooms)
	return g.cases
}

func (g *gatherer) description(s *scene.Scene, text string) {
	g.counts.Descriptions++
	if !showsAbsence(s) {
		g.counts.NoScene++
		return
	}
	named, scan := map[string]bool{}, g.scan(s)
	for _, name := range check.Check(relations.New(s, relations.Options{Lexicon: g.lexicon}), text).Named {
		named[name], g.spoken[name] = true, true
	}
	for class, name := range g.names {
		if !slices.Contains(scan.held, class) {
			g.add(scan, class, named[name])
		}
	}
}

func (g *gatherer) question(s *scene.Scene, name, label, answer string) {
	g.counts.Questions++
	class, annotated := slices.BinarySearch(g.names, name)
	switch {
	case label == "yes":
	case !showsAbsence(s):
		g.counts.NoScene++
	case !annotated:
		g.counts.NoClass++
	case slices.Contains(g.scan(s).held, class):
		if label == "no" {
			g.counts.Contradicted++
		}
	case answer != "yes" && answer != "no":
		g.counts.Unparsed++
	default:
		g.spoken[name] = true
		g.add(g.scan(s), class, answer == "yes")
	}
}

func (g *gatherer) add(s *scan, class int, claimed bool) {
	g.cases = append(g.cases, chance{scan: s, class: class, cue: g.cue(class, s.held), claimed: claimed})
}

func (g *gatherer) scan(s *scene.Scene) *scan {
	if g.scans[s] == nil {
		g.scans[s] = &scan{scene: s, room: s.RoomID(), held: g.held(s)}
	}
	return g.scans[s]
}

// doubted marks the spoken classes that some object in the scan's room could be.
func (g *gatherer) doubted(s *scan) []bool {
	if s.doubted == nil {
		s.doubted = make([]bool, len(g.names))
		for _, other := range g.index.Scans(s.scene) {
			for i := range other.Objects {
				for _, class := range g.couldBe(other.Objects[i].Label) {
					s.doubted[class] = true
				}
			}
		}
	}
	return s.doubted
}

func (g *gatherer) couldBe(label string) []int {
	classes, known := g.could[label]
	if !known {
		classes = lo.FilterMap(g.names, func(name string, class int) (int, bool) { return class, g.spoken[name] && g.index.CouldBe(label, name) })
		g.could[label] = classes
	}
	return classes
}
