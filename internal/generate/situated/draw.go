package situated

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/generate/match"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

// Twins are the same words in two rooms, where the answers differ at every heading. A question that no
// other room matches stands alone.
type Twins []*Question

// anyContext is a [match.Distance] that no two rooms of one type exceed.
const anyContext = 2

// A round lists the first answers of some twins, among which each side that their form has is equally common.
type round struct {
	form  string
	sides [][]int
}

// What one stands next to is mostly against a wall, so little is behind; and nothing is beyond what one stands in front of.
var (
	pairedRounds = []round{
		{frontForm, [][]int{{1, 2}, {2, 3}, {1, 3}}},
		{nextToForm, [][]int{{0, 1}, {0, 3}, {1, 3}}},
		{middleForm, [][]int{{0, 2}, {1, 3}}},
		{middleForm, [][]int{{0, 1}, {2, 3}}},
		{middleForm, [][]int{{0, 3}, {1, 2}}},
		{betweenForm, [][]int{{0, 2}, {1, 3}}},
		{betweenForm, [][]int{{0, 1}, {2, 3}}},
		{betweenForm, [][]int{{0, 3}, {1, 2}}},
	}
	loneRounds = []round{
		{frontForm, [][]int{{1}, {2}, {3}}},
		{nextToForm, [][]int{{0}, {1}, {3}}},
		{middleForm, [][]int{{0}, {1}, {2}, {3}}},
		{betweenForm, [][]int{{0}, {1}, {2}, {3}}},
	}
)

// Draw picks at most limit questions, those with a twin first. It takes them in rounds, so that within a form no
// answer is commoner than another. The words of a question serve once in a room. Twins are scarce, so they alone may
// ask about several things from one standpoint.
func Draw(questions []*Question, limit int, seed uint64) (drawn []Twins) {
	s := stock{offersOf(questions, seed), map[part]bool{}}
	for _, rounds := range [...][]round{pairedRounds, loneRounds} {
		for before := -1; before < len(drawn); {
			before = len(drawn)
			for _, r := range rounds {
				if size := len(r.sides) * len(r.sides[0]); size <= limit {
					if taken := s.take(r); taken != nil {
						drawn, limit = append(drawn, taken...), limit-size
					}
				}
			}
		}
	}
	return drawn
}

// A shelf holds the offers of one form that have the same answers, a bit for each side.
type shelf struct {
	form  string
	sides int
}

func shelfOf(form string, sides ...int) shelf {
	return shelf{form, lo.SumBy(sides, func(side int) int { return 1 << side })}
}

func offersOf(questions []*Question, seed uint64) map[shelf][]Twins {
	offers, supply := map[shelf][]Twins{}, map[*Room]int{}
	setting, differ := func(q *Question) *match.Setting { return &q.room.setting }, func(a, b *Question) bool { return a.side != b.side }
	questions = seeded.Shuffled(seeded.Rand(seed, "situated draw"), questions)
	for _, q := range questions {
		s := shelfOf(q.form, q.side)
		offers[s] = append(offers[s], Twins{q})
		supply[q.room]++
	}
	for _, cases := range lo.PartitionBy(questions, (*Question).key) {
		for _, p := range match.Alike(cases, setting, anyContext, differ) {
			s := shelfOf(p[0].form, p[0].side, p[1].side)
			offers[s] = append(offers[s], p[:])
		}
	}
	plenty := func(twins Twins) int { return lo.SumBy(twins, func(q *Question) int { return supply[q.room] }) }
	for _, shelved := range offers { // scans with few questions come first, so that a small set still has many rooms
		slices.SortStableFunc(shelved, func(a, b Twins) int { return cmp.Compare(plenty(a), plenty(b)) })
	}
	return offers
}

// A part is what a question uses up: a standpoint of a scan, or some words in a room.
type part struct {
	where string
	key   key
}

func (twins Twins) parts() (parts []part) {
	for _, q := range twins {
		k := q.key()
		if q.form == betweenForm {
			k.by, k.facing = min(k.by, k.facing), max(k.by, k.facing)
		}
		parts = append(parts, part{q.room.setting.Room, k}, part{q.room.scene.ID, key{k.form, k.by, k.facing, ""}})
	}
	return parts
}

type stock struct {
	offers map[shelf][]Twins
	used   map[part]bool
}

// take returns a whole round, or nil.
func (s *stock) take(r round) (taken []Twins) {
	var parts []part
	spent := func(t Twins) bool {
		return slices.ContainsFunc(t.parts(), func(p part) bool { return s.used[p] && (len(t) == 1 || p.key.target != "") })
	}
	for _, sides := range r.sides {
		from := shelfOf(r.form, sides...)
		for len(s.offers[from]) > 0 && spent(s.offers[from][0]) {
			s.offers[from] = s.offers[from][1:]
		}
		i := slices.IndexFunc(s.offers[from], func(t Twins) bool { return !spent(t) && !lo.Some(parts, t.parts()) })
		if i < 0 {
			return nil
		}
		taken, parts = append(taken, s.offers[from][i]), append(parts, s.offers[from][i].parts()...)
	}
	for _, p := range parts {
		s.used[p] = true
	}
	return taken
}
