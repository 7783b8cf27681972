// Package dialogue edits a scene and draws five turns of questions about it, after VisDiaHalBench.
//
// One sampler serves rooms and pictures: a [judge] grades what may be said of either, and all else
// is built on its verdicts. A question is a value that can be put to any scene, so the same one is
// answered before and after an edit.
package dialogue

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// attempts is the most times that a dialogue of one design is drawn in one scene.
const attempts = 40

// tries is the most colours or classes with which a dialogue about one object is composed.
const tries = 3

// Options say which dialogues to draw.
type Options struct {
	Seed     uint64
	Total    int                 // the most dialogues in all; 0 is no limit
	PerScene int                 // the most from one scene; 0 is no limit
	Controls float64             // the share of controls
	Mix      map[edit.Op]float64 // the share of each edit
	Nearest  Nearest             // nil ranks words by co-occurrence
	Studio   edit.Options        // its Lexicon must be set
}

// Result is what [Sample] drew.
type Result struct {
	Probes  []record.Probe
	Edited  []scene.Scene  // each edited scene, once
	Plans   []Plan         // for the edited scenes that are pictures
	Dropped map[string]int // dialogues that could not be completed, by reason
}

// A sampler draws dialogues one after another, since each is weighted by those before it.
type sampler struct {
	Result
	seed   uint64
	names  *refer.Names
	words  *vocabulary
	usual  customs
	ledger *ledger
	quota  *quota
	studio *edit.Studio // keeps the edits
	sketch *edit.Studio // edits boxes only, to find out cheaply what is worth editing
	kept   map[string]bool
}

// A stock is what one scene has left to give.
type stock struct {
	*view
	subjects map[design][]*thing // those that may yet give a dialogue
	uses     map[use]int
	misses   map[use]int
}

type use struct {
	design
	*thing
}

// mostUses is the most dialogues of one design about one object. It can be removed in only one way.
const mostUses = 6

// mostMisses is the most rounds in which an object may find no room in the ledger before it is given up.
const mostMisses = 6

// Why a dialogue could not be composed. The ledger may have room for these another time.
const (
	noSequel  = "no question follows on from turn 1"
	noPremise = "no two questions presuppose the object as it was"
)

// Sample draws dialogues from the scenes in turn, and keeps the edited scenes in the studio's folder.
func Sample(d *scene.Dataset, o Options) (Result, error) {
	s := &sampler{
		Result: Result{Dropped: map[string]int{}}, seed: o.Seed, names: refer.NewNames(o.Studio.Lexicon), kept: map[string]bool{},
		ledger: &ledger{kinds: map[kind]int{}, leads: map[form]int{}},
		quota:  &quota{ops: o.Mix, controls: o.Controls, made: map[design]int{}},
		studio: edit.NewStudio(d, o.Studio), sketch: edit.NewStudio(d, edit.Options{Lexicon: o.Studio.Lexicon}),
	}
	stocks := s.read(d)
	s.words = newVocabulary(stocks, s.names, o.Nearest)
	s.usual = newCustoms(stocks)
	stocks = seeded.Shuffled(seeded.Rand(o.Seed, "dialogue"), stocks)
	// What can be removed from a scene depends on no other, so all the cores can find that out first.
	parallel.For(min(len(stocks), cmp.Or(o.Total, len(stocks))), func(i int) { s.subjects(stocks[i].view, edit.Remove) })
	err := s.run(stocks, o)
	if err = cmp.Or(err, s.studio.Close()); err != nil { // Close lists the scans that were written, even after an error
		return Result{}, err
	}
	return s.Result, writeGraphs(o.Studio.Dir, s.Edited)
}

// read returns a stock for each scene that is complete and, if a picture, of a known size.
func (s *sampler) read(d *scene.Dataset) []*stock {
	var complete []*scene.Scene
	for i := range d.Scenes {
		source := &d.Scenes[i]
		if source.Incomplete || len(source.Classes) > 0 {
			s.Dropped["the scene lists only some of its objects"]++
			continue
		}
		if p := source.Picture; p != nil && min(p.Width, p.Height) <= 0 {
			s.Dropped[`the picture has no "width" or no "height"`]++
			continue
		}
		complete = append(complete, source)
		for k := range source.Objects {
			s.names.Of(source.Objects[k].Label, source) // so that the views only look their nouns up
		}
	}
	stocks := make([]*stock, len(complete))
	parallel.For(len(stocks), func(i int) {
		stocks[i] = &stock{newView(complete[i], s.names, nil), map[design][]*thing{}, map[use]int{}, map[use]int{}}
	})
	return stocks
}

// run gives each scene one dialogue a round, so that a small set is spread over many scenes.
func (s *sampler) run(stocks []*stock, o Options) error {
	for round := 0; o.PerScene == 0 || round < o.PerScene; round++ {
		before := s.quota.total
		for _, st := range stocks {
			if o.Total > 0 && s.quota.total == o.Total {
				return nil
			}
			rng := seeded.Rand(s.seed, "dialogue", st.scene.ID, strconv.Itoa(round))
			if err := cmp.Or(s.next(rng, st), s.words.err); err != nil {
				return err
			}
			if round == o.PerScene-1 {
				*st = stock{} // frees what was measured of it
			}
		}
		if s.quota.total == before {
			break
		}
	}
	return nil
}

// next adds one dialogue from the scene, or counts why the last try gave none.
func (s *sampler) next(rng *rand.Rand, st *stock) error {
	dropped := ""
	for _, d := range s.quota.open(rng) {
		subjects, known := st.subjects[d]
		if !known {
			subjects = seeded.Shuffled(rng, s.subjects(st.view, d.op))
			if len(subjects) == 0 {
				dropped = cmp.Or(dropped, "the scene has no object that suits the edit")
			}
		}
		var later []*thing
		for try := 0; try < attempts && len(subjects) > 0; try++ {
			c := &composer{sampler: s, rng: rng, source: st.view, draft: draft{control: d.control}}
			failure, err := c.attempt(d.op, subjects[0])
			if err != nil {
				return err
			}
			clear(st.found)
			if subjects = subjects[1:]; failure == "" {
				if st.uses[use{d, c.about.thing}]++; d.op != edit.Remove && st.uses[use{d, c.about.thing}] < mostUses {
					subjects = append(subjects, c.about.thing)
				}
				st.subjects[d] = append(subjects, later...)
				return s.keep(c)
			}
			if dropped = failure; failure == noSequel || failure == noPremise {
				if st.misses[use{d, c.about.thing}]++; st.misses[use{d, c.about.thing}] < mostMisses {
					later = append(later, c.about.thing)
				}
			}
		}
		st.subjects[d] = append(subjects, later...)
	}
	if dropped != "" {
		s.Dropped[dropped]++
	}
	return nil
}

// subjects returns the things that an edit could be made to. What cannot be removed cannot be swapped.
func (s *sampler) subjects(v *view, op edit.Op) []*thing {
	if op == edit.Recolor {
		return slices.DeleteFunc(v.with(paintable), func(t *thing) bool { return t.color == "" })
	}
	if v.loose == nil {
		v.loose = slices.DeleteFunc(v.with(editable), func(t *thing) bool {
			if v.scene.Picture != nil {
				return slices.ContainsFunc(v.things, func(u *thing) bool { return t.covers(u) && !parts[u.Head] })
			}
			_, err := s.sketch.Try(v.scene, edit.Edit{Op: edit.Remove, Object: t.ID})
			return err != nil
		})
	}
	return v.loose
}

// attempt draws a dialogue about an edit of t, and returns why it could not, or "".
func (c *composer) attempt(op edit.Op, t *thing) (failure string, err error) {
	if op == edit.Swap && c.source.stuck[t] >= 3*tries {
		return "no object of a similar class can take its place", nil
	}
	if !c.presupposable(op, t) {
		return "no path picks out the edited object", nil
	}
	composed := 0
	for range 2 * tries {
		if c.about, err = c.sketched(op, t); err == nil {
			failure, err = c.stage()
			composed++
		}
		if err != nil {
			failure, err = refusal(err)
		}
		// Another colour or class seldom helps once turn 1 stands.
		if err != nil || failure == "" || failure == noSequel || failure == noPremise || op == edit.Remove || composed == tries {
			break
		}
	}
	return failure, err
}

// presupposable reports whether some path fits t alone, as turn 3 needs.
func (c *composer) presupposable(op edit.Op, t *thing) bool {
	color := ""
	if op == edit.Recolor {
		color = t.color
	}
	return len(c.source.paths(c.rng, t, color)) > 0
}

// sketched plans an edit and makes it on the boxes or the graph.
func (c *composer) sketched(op edit.Op, t *thing) (*change, error) {
	ch, err := c.plan(c.rng, c.source, op, t)
	if err != nil {
		return nil, err
	}
	if err = c.apply(c.sketch, c.source, ch); op == edit.Swap {
		if c.source.stuck[t]++; err == nil {
			c.source.stuck[t] = -mostUses * tries
		}
	}
	return ch, err
}

// stage chooses the edit to show and composes the dialogue. Only then is a mesh edited, and the
// dialogue composed again on the result.
func (c *composer) stage() (failure string, err error) {
	if c.shown = c.about; c.control {
		if c.shown, err = c.elsewhere(); err != nil {
			return "", err
		}
	}
	if failure = c.compose(); failure != "" || !c.studio.HasMesh(c.source.scene) {
		return failure, nil
	}
	if err := c.apply(c.studio, c.source, c.shown); err != nil {
		return "", err
	}
	return c.compose(), nil
}

// elsewhere makes the same kind of edit to another object, for a control.
func (c *composer) elsewhere() (*change, error) {
	for _, t := range seeded.Shuffled(c.rng, c.subjects(c.source, c.about.Op)) {
		if t == c.about.thing || c.source.stuck[t] >= 3*tries {
			continue
		}
		ch, err := c.sketched(c.about.Op, t)
		if reason, err := refusal(err); reason == "" {
			return ch, err
		}
	}
	return nil, edit.Refusal("a control needs a second object that suits the edit")
}
