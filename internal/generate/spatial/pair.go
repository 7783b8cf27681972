package spatial

import (
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Pair is two questions that share no answer: one key in two rooms, opposite keys in one scene, or one
// key before and after an edit.
type Pair struct {
	Original, Variant *Question
	Edit              edit.Op // what made the variant's scene of the original's, if anything
	template          int     // counted from 1, where the pair must have one template; else 0
}

// Differs returns the pair's value of [record.PairTag].
func (p Pair) Differs() string {
	if p.Edit != "" {
		return record.EditPair
	}
	if p.Original.Key == p.Variant.Key {
		return record.ScenePair
	}
	return record.OppositePair
}

// Wording returns the pair's wording, given one that was drawn at random.
func (p Pair) Wording(drawn Wording) Wording {
	if p.template == 0 {
		return drawn
	}
	return Wording(2*(p.template-1)) + drawn%2 //nolint:gosec // a family has a handful
}

// A bundle is pairs that balance each other, and so are kept or dropped together.
type bundle []Pair

// Pairs returns balanced pairs of the sheets' questions. There are at most limit of them, spread evenly
// over the types. With a limit of 0 there are as many as leave no type with more than its share; see [quotas].
func Pairs(sheets []*Sheet, lexicon *scene.Lexicon, limit int, seed uint64) []Pair {
	c, m, pool := newCatalog(sheets), matcher{lexicon, seed}, pool{}
	found := make([][][]bundle, len(c.keys)/2)
	parallel.For(len(found), func(i int) { found[i] = m.bothPoles(c, c.keys[2*i:2*i+2]) })
	for _, ofKey := range found {
		for _, bundles := range ofKey {
			pool.add(bundles)
		}
	}
	return c.complete(pool.draw(limit, seed))
}

// bothPoles pairs the questions of a key and of its opposite: each across rooms, and then with each other.
func (m matcher) bothPoles(c *catalog, key []entry) (found [][]bundle) {
	opposed := key[0].count > 0 && key[1].count > 0 && (key[0].varied || !key[0].closed)
	var questions [2][]*Question
	for pole, e := range key {
		if e.varied || opposed {
			questions[pole] = c.questions(e)
			found = append(found, m.acrossRooms(questions[pole], mostUses))
		}
	}
	if opposed {
		found = append(found, m.opposites(questions[0], questions[1]))
	}
	return found
}

type matcher struct {
	lexicon *scene.Lexicon
	seed    uint64
}

// mostUses is the most scene pairs that one question may be in.
const mostUses = 3

// acrossRooms pairs the questions of one key, in so many rounds. In the first, both sides are new. In
// later ones, a question still left over may take a partner that was used before.
func (m matcher) acrossRooms(questions []*Question, rounds int) []bundle {
	if !varied(questions) {
		return nil
	}
	var bundles []bundle
	questions = shuffled(questions, m.seed, record.ScenePair, questions[0].String())
	room, uses := newAllowance(questions), make([]int, len(questions))
	for round, most := 1, room.most; round <= rounds; round++ {
		room.most = most * round
		// Within a round, a partner that is unfit for some answers stays so. This keeps the search linear.
		firstFit := map[string]int{}
		for i, a := range questions {
			if uses[i] > 0 || !room.admits(a) {
				continue
			}
			fits := func(j int) bool { return uses[j] < round && m.differ(a, questions[j]) && room.admits(questions[j]) }
			answers := strings.Join(a.Answers, "\n") + "\x00" + strings.Join(a.borderline, "\n")
			j := firstFit[answers]
			for j < len(questions) && !fits(j) {
				j++
			}
			for firstFit[answers] = j; j < len(questions); j++ {
				b := questions[j]
				if a.Scene.Dataset != b.Scene.Dataset || !fits(j) || a.Scene.RoomID() == b.Scene.RoomID() {
					continue
				}
				room.spend(a, b)
				uses[i]++
				uses[j]++
				if b.Answers[0] < a.Answers[0] {
					a, b = b, a
				}
				bundles = append(bundles, bundle{{Original: a, Variant: b}})
				break
			}
		}
	}
	return bundles
}

// opposites pairs each question with its opposite in the same scene. Where a coin could answer, a
// pair is kept only together with one from another room that has its answers the other way round.
func (m matcher) opposites(questions, opposites []*Question) []bundle {
	if len(opposites) == 0 {
		return nil
	}
	inScene := make(map[*scene.Scene]*Question, len(opposites))
	for _, q := range opposites {
		inScene[q.Scene] = q
	}
	questions = slices.DeleteFunc(slices.Clone(questions), func(q *Question) bool {
		// Anyone knows that a bed stands on the floor, which would leave only one side to be guessed.
		other := inScene[q.Scene]
		return other == nil || m.lexicon.Shell(other.Answers[0]) || !m.differ(q, other)
	})
	if len(questions) == 0 {
		return nil
	}
	var bundles []bundle
	if questions[0].family.reply.closed() {
		for _, rooms := range m.acrossRooms(questions, 1) {
			a, b := rooms[0].Original, rooms[0].Variant
			bundles = append(bundles, bundle{{Original: a, Variant: inScene[a.Scene]}, {Original: b, Variant: inScene[b.Scene]}})
		}
		return bundles
	}
	first, second := newAllowance(questions), newAllowance(opposites)
	for _, a := range shuffled(questions, m.seed, record.OppositePair, questions[0].String()) {
		if b := inScene[a.Scene]; first.admits(a) && second.admits(b) {
			first.spend(a)
			second.spend(b)
			bundles = append(bundles, bundle{{Original: a, Variant: b}})
		}
	}
	return bundles
}

// differ reports whether no reply can pass for an answer to both questions.
func (m matcher) differ(a, b *Question) bool {
	return !m.overlap(a, a.Answers, b.Answers) &&
		!m.overlap(a, a.Answers, b.borderline) && !m.overlap(a, a.borderline, b.Answers)
}

func (m matcher) overlap(q *Question, xs, ys []string) bool {
	return lists.AnyPair(xs, ys, func(x, y string) bool {
		return x == y || q.family.reply == anyClass && m.akin(x, y) || q.family.reply == anyValue && vocab.Strict.Near(x, y)
	})
}

// akin reports whether one everyday word names both classes, as "chair" does an armchair and an office chair.
func (m matcher) akin(x, y string) bool {
	head := func(name string) string { return name[strings.LastIndexByte(name, ' ')+1:] }
	return m.lexicon.Related(x, y) || m.lexicon.IsA(x, head(y)) || m.lexicon.IsA(y, head(x))
}

// varied reports whether the questions have more than one list of answers.
func varied(questions []*Question) bool {
	return slices.ContainsFunc(questions, func(q *Question) bool { return !slices.Equal(q.Answers, questions[0].Answers) })
}

func shuffled[T any](items []T, seed uint64, names ...string) []T {
	return seeded.Shuffled(seeded.Rand(seed, names...), items)
}

// An allowance lets no answer to one key be used more often than its third commonest occurs, or its
// second commonest where it has only two.
type allowance struct {
	most int
	used map[string]int
}

func newAllowance(questions []*Question) allowance {
	counts := map[string]int{}
	for _, q := range questions {
		for _, answer := range q.Answers {
			counts[answer]++
		}
	}
	ranked := slices.Sorted(maps.Values(counts))
	most := 1
	if len(ranked) > 1 {
		most = ranked[max(0, len(ranked)-3)]
	}
	clear(counts)
	return allowance{most, counts}
}

func (a allowance) admits(q *Question) bool {
	return !slices.ContainsFunc(q.Answers, func(answer string) bool { return a.used[answer] >= a.most })
}

func (a allowance) spend(questions ...*Question) {
	for _, q := range questions {
		for _, answer := range q.Answers {
			a.used[answer]++
		}
	}
}
