package probes

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/truth/answer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The reasons why a question gives no verified pair, besides those of the parser and the graph.
var (
	errNoScan      = errors.New("the question's scan is not among the scenes")
	errNoReference = errors.New("the question has no answer to check the graph's against")
	errSituated    = errors.New("the question has a situation or choices")
	errDisagree    = errors.New("the graph's answer is not the person's")
	errNoOtherScan = errors.New("the question has a verified answer in no other room")
	errAllAlike    = errors.New("no other room's answer clearly differs")
	errElusive     = errors.New("the answer is of a class that another scan's annotation may miss")
	errShared      = errors.New("the two sides could share an answer")
)

// VerifiedOptions adjust [VerifiedRandomScene] and [VerifiedOpposite]. The latter draws nothing, and
// reads only Lexicon.
type VerifiedOptions struct {
	Seed    uint64
	Pool    Pool           // nil for what [PoolFor] gives
	Lexicon *scene.Lexicon // nil for the default
}

// VerifiedOpposite builds the pairs of [Opposite] in which the scene graph answers both questions, no
// answer fits both, and the graph agrees with one of the original's answers.
func VerifiedOpposite(questions []record.Probe, d *scene.Dataset, o VerifiedOptions) Set {
	v := newVerifier(d, o.Lexicon)
	var set Set
	for _, q := range set.invertible(questions) {
		pair, err := v.opposite(q)
		if err != nil {
			set.skip(err.Error())
		}
		set.Probes = append(set.Probes, pair...)
	}
	return set
}

// A verifier answers questions from scene graphs, which it builds when they are first needed.
type verifier struct {
	lexicon *scene.Lexicon
	scenes  map[string]*scene.Scene
	rooms   map[string]*answer.Room
}

func newVerifier(d *scene.Dataset, lexicon *scene.Lexicon) *verifier {
	v := &verifier{cmp.Or(lexicon, scene.DefaultLexicon()), map[string]*scene.Scene{}, map[string]*answer.Room{}}
	for i := range d.Scenes {
		v.scenes[d.Scenes[i].ID] = &d.Scenes[i]
	}
	return v
}

func (v *verifier) room(id string) *answer.Room {
	if v.rooms[id] == nil {
		v.rooms[id] = answer.NewRoom(v.scenes[id], v.lexicon)
	}
	return v.rooms[id]
}

// confirm answers a question in its own scan, and checks the answer against the question's own.
func (v *verifier) confirm(q record.Probe) (query answer.Query, given answer.Answer, err error) {
	switch {
	case v.scenes[q.SceneID] == nil:
		return query, given, errNoScan
	case len(q.Answers) == 0:
		return query, given, errNoReference
	case q.Context != "" || len(q.Choices) > 0:
		return query, given, errSituated
	}
	if query, err = answer.Parse(q.Question); err != nil {
		return query, given, err
	}
	if given, err = v.room(q.SceneID).Answer(query, answer.Answered); err != nil {
		return query, given, err
	}
	given, agreed := given.Confirm(q.Answers)
	if !agreed {
		err = errDisagree
	}
	return query, given, err
}

func (v *verifier) opposite(q spatialQuestion) ([]record.Probe, error) {
	original, variant := q.asked(), q.inverse().asked()
	_, own, err := v.confirm(original)
	if err != nil {
		return nil, err
	}
	query, err := answer.Parse(variant.Question)
	if err != nil {
		return nil, err
	}
	other, err := v.room(variant.SceneID).Answer(query, answer.Vouched) // the same words for the same object
	if err != nil {
		return nil, fmt.Errorf("for the opposite, %w", err)
	}
	if !own.Excludes(other) {
		return nil, errShared
	}
	return []record.Probe{
		v.side(original, record.Opposite, record.Original, own),
		v.side(variant, record.Opposite, record.Variant, other),
	}, nil
}

// side returns one side of a verified pair. Its id differs from that of the unverified probe.
func (v *verifier) side(q record.Probe, kind record.Kind, role record.Role, a answer.Answer) record.Probe {
	p := derive(q, kind, role)
	p.Group += "-verified"
	p.ID = p.Group + "/" + string(role)
	p.Room = cmp.Or(p.Room, v.scenes[p.SceneID].Room)
	p.Answers, p.Facts, p.Objects, p.ObjectNames = a.Texts, a.Facts, a.Objects, a.Labels
	p.Tags[record.PairTag] = record.ScenePair
	if kind == record.Opposite {
		p.Tags[record.PairTag] = record.OppositePair
	}
	return p
}
