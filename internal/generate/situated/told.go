package situated

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// toldLeeway is how far, in metres, the true place may be from a standpoint that someone else told.
const toldLeeway = 0.5

var (
	errDisagree = errors.New("the situation's words disagree with its pose")
	errVague    = errors.New("the situation puts no object that is alone in its class ahead, behind, left or right")
	errLying    = errors.New("the situation is of someone who lies down, and cannot turn on the spot")
	errNoTarget = errors.New("no object that the situation leaves unnamed is plainly on one side")
)

var reclining = english.NewSet("lying laying lie lay sleeping napping")

// A Told standpoint is one that a question of someone else's comes with, and what we can ask from it.
type Told struct {
	source    *record.Probe
	questions []*Question
}

// From returns what can be asked from the viewpoint of a question whose context tells it. The error says why nothing can.
func (r *Room) From(source *record.Probe) (Told, error) {
	s := relations.Standpoint{At: [2]float64(source.Viewpoint.Position[:2]), Heading: source.Viewpoint.Heading}
	agree, disagree := r.Agreement(source.Context, s)
	switch {
	case disagree > 0:
		return Told{}, errDisagree
	case agree == 0:
		return Told{}, errVague
	case slices.ContainsFunc(english.Words(source.Context), func(w string) bool { return reclining[w] }):
		return Told{}, errLying
	}
	told := Told{source: source}
	var named []*scene.Object
	for _, m := range r.lexicon.Find(source.Context) {
		if !r.lexicon.Shell(m.Class) {
			named = append(named, refer.Objects(r.lexicon, r.scene, m.Class, refer.Possible)...)
		}
	}
	hinted := func(word string) bool { return strings.Contains(strings.ToLower(source.Context), word) } // "trash bag" places the trash can
	for _, t := range r.things {
		side, ok := r.plainSide(s, t)
		if ok && !slices.ContainsFunc(english.Words(t.Name), hinted) &&
			!slices.ContainsFunc(named, func(o *scene.Object) bool { return stacked(t.plan, o.Plan()) }) &&
			!slices.ContainsFunc(around(s.At, toldLeeway), func(at point) bool {
				return !t.onSide(relations.Standpoint{At: at, Heading: s.Heading}, side)
			}) {
			told.questions = append(told.questions, &Question{room: r, form: toldForm, target: t, stand: s, side: side})
		}
	}
	if len(told.questions) == 0 {
		return Told{}, errNoTarget
	}
	return told, nil
}

// ToldProbes asks one question from each of at most limit standpoints, so that each side is the first answer equally often.
// The situation stays as it was written, and a sentence after it tells the turn.
func ToldProbes(all []Told, limit int, seed *uint64) (probes []record.Probe) {
	rng := seeded.Rand(*seed, "told")
	all = seeded.Shuffled(rng, all)
	slices.SortStableFunc(all, func(a, b Told) int { return len(a.questions) - len(b.questions) }) // those with a choice fill the gaps
	type choice struct {
		source *record.Probe
		*Question
	}
	var bySide [record.Headings][]choice
	for _, t := range all {
		q := slices.MinFunc(seeded.Shuffled(rng, t.questions), func(a, b *Question) int { return len(bySide[a.side]) - len(bySide[b.side]) })
		bySide[q.side] = append(bySide[q.side], choice{t.source, q})
	}
	for i := range min(limit/record.Headings, len(bySide[0]), len(bySide[1]), len(bySide[2]), len(bySide[3])) {
		for _, side := range rng.Perm(record.Headings) {
			c := bySide[side][i]
			probes = append(probes, c.toldProbes(c.source, seeded.Pick(rng, questions...), seed)...)
		}
	}
	return probes
}

func (q *Question) toldProbes(source *record.Probe, question string, seed *uint64) []record.Probe {
	situation := strings.TrimSpace(source.Context)
	if !strings.ContainsAny(situation[len(situation)-1:], ".!?") {
		situation += "."
	}
	question = strings.ReplaceAll(question, "{target}", nameOf(q.target))
	four := q.probes(func(turn int) string { return situation + turns[turn] }, question, seed)
	for turn := range four {
		p := &four[turn]
		p.SourceID, p.Viewpoint.Estimated = source.ID, source.Viewpoint.Estimated
		if pose := source.SourcePose; pose != nil {
			sin, cos := math.Sincos(math.Atan2(pose.Rotation[2], pose.Rotation[3]) + float64(turn)*math.Pi/4)
			p.SourcePose = &record.Pose{Position: pose.Position, Rotation: [4]float64{2: mgl64.Round(sin, 8), 3: mgl64.Round(cos, 8)}}
		}
	}
	return four
}
