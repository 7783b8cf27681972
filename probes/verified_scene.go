package probes

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/answer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// VerifiedRandomScene pairs each question with the same words in a scan of another room, where the
// scene graph answers it in both and no answer fits both. In the question's own scan the graph must
// agree with one of the question's answers. The other scan is drawn uniformly from those of the pool
// that qualify; a pool of over 2,000 scans is searched by 2,000 draws a question.
func VerifiedRandomScene(questions []record.Probe, d *scene.Dataset, o VerifiedOptions) Set {
	if o.Pool == nil {
		o.Pool, _ = PoolFor(questions, d)
	}
	v := newVerifier(d, o.Lexicon)
	others := v.searchIn(o.Pool.withRoomsOf(questions))
	var set Set
	for _, q := range originals(questions) {
		query, own, err := v.confirm(q)
		if err == nil && own.Elusive() {
			err = errElusive
		} else if err == nil && q.Image != "" {
			err = errImage
		}
		if err != nil {
			set.skip(err.Error())
			continue
		}
		q.Room, q.Seed = cmp.Or(others.pool[q.SceneID], q.Room), &o.Seed
		original := v.side(q, record.RandomScene, record.Original, own)
		id, other, err := others.draw(seeded.Rand(o.Seed, "random-scene", q.ID), original.RoomID(), query, own)
		if err != nil {
			set.skip(err.Error())
			continue
		}
		q.SceneID, q.Room = id, others.pool[id]
		set.Probes = append(set.Probes, original, v.side(q, record.RandomScene, record.Variant, other))
	}
	return set
}

// A sceneSearch looks through the scans of a pool for one that answers a question differently.
type sceneSearch struct {
	pool   Pool
	scans  []*scene.Scene // in order of id
	rooms  []*answer.Room // of scans
	census *answer.Census
}

func (v *verifier) searchIn(pool Pool) sceneSearch {
	s := sceneSearch{pool: pool}
	for _, id := range slices.Sorted(maps.Keys(pool)) {
		if v.scenes[id] != nil {
			s.scans, s.rooms = append(s.scans, v.scenes[id]), append(s.rooms, v.room(id))
		}
	}
	s.census = answer.NewCensus(s.rooms)
	return s
}

// draw returns a scan of another room whose proven answer excludes the question's own.
func (s sceneSearch) draw(rng *rand.Rand, ownRoom string, query answer.Query, own answer.Answer) (string, answer.Answer, error) {
	why, mayAnswer := errNoOtherScan, s.census.Sieve(query)
	for _, i := range searchOrder(rng, len(s.scans)) {
		if !mayAnswer(i) || cmp.Or(s.pool[s.scans[i].ID], s.scans[i].RoomID()) == ownRoom {
			continue
		}
		other, err := s.rooms[i].Answer(query, answer.Proven)
		if err != nil || !s.census.Credible(other) {
			continue
		}
		if own.Excludes(other) {
			return s.scans[i].ID, other, nil
		}
		why = errAllAlike
	}
	return "", answer.Answer{}, why
}

// maxSearched is more than ScanNet has. It keeps the time from growing as questions times scans.
const maxSearched = 2000

// searchOrder returns the positions of the scans to try, among n. Each is as likely as any other to come first.
func searchOrder(rng *rand.Rand, n int) []int {
	if n <= maxSearched {
		return rng.Perm(n)
	}
	order := make([]int, maxSearched)
	for i := range order {
		order[i] = rng.IntN(n)
	}
	return order
}
