package spatial

import (
	"cmp"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/generate/match"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	// mostUnlike is the greatest [match.Distance] between the rooms of a matched pair.
	mostUnlike = 0.8
	// mostUnlikeSides is that limit for "left or right?". A room and its mirror image have one context.
	mostUnlikeSides = 1.3
	// mostPartners is how many rooms are weighed for each question. It keeps the search linear.
	mostPartners = 64
)

// A setting is what a guesser may know of a scene.
type setting struct {
	match.Context
	room   string
	counts map[string]int  // by name
	lone   map[string]bool // "nearest table" and so on, where "the table" would do
}

// MatchedPairs is [Pairs] for rooms that context cannot tell apart. Each pair is one question in two rooms
// of one type with much the same classes, and either answer is possible in both. They are scarce, so a limit of 0 takes all.
func MatchedPairs(sheets []*Sheet, lexicon *scene.Lexicon, limit int, seed uint64) []Pair {
	c, m, pool := newCatalog(sheets), roomMatcher{matcher{lexicon, seed}, map[*scene.Scene]*setting{}}, pool{}
	for _, s := range sheets {
		if s.Len() == 0 {
			continue
		}
		counts := map[string]int{}
		for i := range s.scene.Objects {
			counts[lexicon.Name(s.scene.Objects[i].Label)]++
		}
		lone := map[string]bool{}
		for name, n := range counts {
			lone[nearestPrefix+name] = n == 1 && refer.Exact(lexicon, s.scene, name)
		}
		m.settings[s.scene] = &setting{match.ContextOf(s.scene, lexicon), s.scene.RoomID(), counts, lone}
	}
	for _, e := range c.keys {
		if e.varied {
			pool.add(m.alikeRooms(c.questions(e)))
		}
	}
	return c.complete(pool.draw(cmp.Or(limit, math.MaxInt), seed))
}

type roomMatcher struct {
	matcher
	settings map[*scene.Scene]*setting
}

// A candidate is two questions that could be paired.
type candidate struct {
	a, b     *Question
	distance float64
}

// alikeRooms pairs the questions of one key, the most alike rooms first.
//
// Sight sets each reply against every scene that had the same text. Where the answer is open, context does
// tell one pair's rooms from another's, so each such pair has a template to itself.
func (m roomMatcher) alikeRooms(questions []*Question) (bundles []bundle) {
	f := questions[0].family
	uses := map[*Question]int{}
	for _, c := range m.candidates(questions) {
		a, b := c.a, c.b
		if b.Answers[0] < a.Answers[0] {
			a, b = b, a
		}
		if uses[a] >= mostUses || uses[b] >= mostUses {
			continue
		}
		uses[a]++
		uses[b]++
		bundles = append(bundles, bundle{{Original: a, Variant: b}})
	}
	if f.reply.closed() || len(bundles) == 0 {
		return bundles
	}
	templates := seeded.Rand(m.seed, "template", questions[0].String()).Perm(len(f.wordings[0]) / 2)
	bundles = bundles[:min(len(bundles), len(templates))]
	for i, b := range bundles {
		b[0].template = templates[i] + 1
	}
	return bundles
}

// candidates returns the possible pairs of one key's questions, the most alike first.
func (m roomMatcher) candidates(questions []*Question) (found []candidate) {
	most := mostUnlike
	if f := questions[0].family; f == viewerSide || f == frontSide {
		most = mostUnlikeSides
	}
	questions = shuffled(questions, m.seed, "matched", questions[0].String())
	slices.SortStableFunc(questions, func(a, b *Question) int { return cmp.Compare(m.settings[a.Scene].Type, m.settings[b.Scene].Type) })
	for i, a := range questions {
		x := m.settings[a.Scene]
		for _, b := range questions[i+1 : min(len(questions), i+1+mostPartners)] {
			y := m.settings[b.Scene]
			if x.Type != y.Type {
				break
			}
			if x.room == y.room || a.Answers[0] == b.Answers[0] || !evenOdds(a, b, x, y) {
				continue
			}
			if slices.ContainsFunc(a.classes[:], func(name string) bool { return x.lone[name] && y.lone[name] }) {
				continue // it would repeat the pair that has the plain name
			}
			if d := match.Distance(x.Context, y.Context); d <= most && m.differ(a, b) {
				found = append(found, candidate{a, b, d})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	return found
}

// evenOdds reports whether the two rooms have about as many of each class that the questions name or that
// answers one. An answer that the other room lacks is given away by the list of classes, and a room of
// ten chairs is likelier to have one near the door than a room of one.
func evenOdds(a, b *Question, x, y *setting) bool {
	if a.family == howMany {
		return true // the number is what is asked
	}
	unequal := func(class string) bool {
		n, m := x.counts[class], y.counts[class]
		return 2*max(n, m) > 3*min(n, m)
	}
	return !slices.ContainsFunc(a.classes[:], unequal) &&
		(a.family.reply != anyClass || !slices.ContainsFunc(a.Answers, unequal) && !slices.ContainsFunc(b.Answers, unequal))
}
