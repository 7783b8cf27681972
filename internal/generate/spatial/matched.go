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
)

// A setting is what a guesser may know of a scene.
type setting struct {
	match.Setting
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
		m.settings[s.scene] = &setting{match.Setting{Room: s.scene.RoomID(), Context: match.ContextOf(s.scene, lexicon)}, counts, lone}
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

// alikeRooms pairs the questions of one key, the most alike rooms first.
//
// Sight sets each reply against every scene that had the same text. Where the answer is open, context does
// tell one pair's rooms from another's, so each such pair has a template to itself.
func (m roomMatcher) alikeRooms(questions []*Question) (bundles []bundle) {
	f := questions[0].family
	uses := map[*Question]int{}
	for _, c := range m.candidates(questions) {
		a, b := c[0], c[1]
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
	templates := seeded.Rand(m.seed, "template", questions[0].String()).Perm(len(f.wordings()[0]) / 2)
	bundles = bundles[:min(len(bundles), len(templates))]
	for i, b := range bundles {
		b[0].template = templates[i] + 1
	}
	return bundles
}

// candidates returns the possible pairs of one key's questions, the most alike first.
func (m roomMatcher) candidates(questions []*Question) [][2]*Question {
	most := mostUnlike
	if f := questions[0].family; f == viewerSide || f == frontSide {
		most = mostUnlikeSides
	}
	questions = shuffled(questions, m.seed, "matched", questions[0].String())
	return match.Alike(questions, func(q *Question) *match.Setting { return &m.settings[q.Scene].Setting }, most, func(a, b *Question) bool {
		x, y := m.settings[a.Scene], m.settings[b.Scene]
		// Where both rooms have one of a name, the pair would repeat the one that has the plain name.
		repeats := func(name string) bool { return x.lone[name] && y.lone[name] }
		return a.Answers[0] != b.Answers[0] && evenOdds(a, b, x, y) && !slices.ContainsFunc(a.classes[:], repeats) && m.differ(a, b)
	})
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
