package dialogue

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/vectors"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A near miss is among a word's nearest, but not so near as to be its synonym: ranks 6 to 10.
const firstMiss, lastMiss = 5, 10

// lastLike is the last rank from which a class may be taken to keep the set in balance.
const lastLike = 40

// Nearest ranks words by their likeness to one, nearest first.
type Nearest func(word string, among []string) ([]string, error)

// A donor is an object that can take another's place.
type donor struct {
	scene  *scene.Scene
	object *scene.Object
	build
}

// A build is the diagonal of an object's box and the height of its bottom over the floor, in metres.
type build struct{ size, bottom float64 }

func buildOf(o *scene.Object, ground float64) build {
	return build{o.Diagonal(), o.Min[2] - ground}
}

// usualBuild returns the medians of a class.
func usualBuild(members []donor) build {
	sizes, bottoms := make([]float64, len(members)), make([]float64, len(members))
	for i, d := range members {
		sizes[i], bottoms[i] = d.size, d.bottom
	}
	slices.Sort(sizes)
	slices.Sort(bottoms)
	return build{sizes[len(sizes)/2], bottoms[len(bottoms)/2]}
}

// suits reports whether two things are of about one size, and both on the floor or both off it.
func (b build) suits(other build) bool {
	const ratio, raised = 1.5, 0.3
	return b.size < ratio*other.size && other.size < ratio*b.size && b.bottom < raised == (other.bottom < raised)
}

// A vocabulary holds the words of a dataset, and finds near misses among them.
type vocabulary struct {
	nearest Nearest
	lists   map[string][]string // the words of each list
	donors  map[[2]string][]donor
	builds  map[string]build // of the classes of rooms
	names   *refer.Names
	ranked  map[[2]string][]string // by list and word
	err     error                  // the first failure of nearest
}

const (
	roomList     = "rooms"
	colorList    = "colors"
	relationList = "relations"
)

// nounList names the list of the classes that may be edited in scenes like s.
func nounList(s *scene.Scene) string {
	if s.Picture != nil {
		return "pictures"
	}
	return roomList
}

// newVocabulary reads the words off the scenes. Without nearest, words are alike as they occur together.
func newVocabulary(stocks []*stock, n *refer.Names, nearest Nearest) *vocabulary {
	w := &vocabulary{nearest: nearest, names: n, lists: map[string][]string{}, donors: map[[2]string][]donor{}, ranked: map[[2]string][]string{}}
	const relationScenes = 50 // enough to rank nine words
	var groups [][]string
	colors := map[string]bool{}
	for i, v := range stocks {
		var nouns, seen []string
		ground := v.scene.Ground()
		for _, t := range v.with(editable) {
			key := [2]string{nounList(v.scene), t.Name}
			if w.donors[key] == nil {
				w.lists[key[0]] = append(w.lists[key[0]], t.Name)
			}
			w.donors[key], nouns = append(w.donors[key], donor{v.scene, t.Object, buildOf(t.Object, ground)}), append(nouns, t.Name)
			if t.color != "" {
				colors[t.color], seen = true, append(seen, t.color)
			}
			if i%(len(stocks)/relationScenes+1) == 0 {
				groups = append(groups, v.relationWords(t))
			}
		}
		groups = append(groups, nouns, seen)
	}
	w.builds = map[string]build{}
	for _, name := range w.lists[roomList] {
		w.builds[name] = usualBuild(w.donors[[2]string{roomList, name}])
	}
	w.lists[colorList] = slices.Sorted(maps.Keys(colors))
	w.lists[relationList] = lists.Map(placements, func(r *relation) string { return r.words })
	if nearest == nil {
		w.nearest = vectors.Cooccurrence(groups).Nearest
	}
	return w
}

// relationWords lists the relations in which t plainly stands to something.
func (v *view) relationWords(t *thing) (words []string) {
	for _, r := range placements {
		if slices.ContainsFunc(v.things, func(anchor *thing) bool { return v.place(t, r, anchor) == relations.Yes }) {
			words = append(words, r.words)
		}
	}
	return words
}

// misses returns a word's near misses in random order, and the rest of its list, nearest first.
func misses(rng *rand.Rand, ranked []string) (near, rest []string) {
	start, end := missRanks(len(ranked))
	return seeded.Shuffled(rng, ranked[start:end]), slices.Concat(ranked[:start], ranked[end:])
}

// missRanks says where the near misses are among n words. Where n is under 10, they are the last five.
func missRanks(n int) (start, end int) {
	end = min(lastMiss, n)
	return max(0, end-(lastMiss-firstMiss)), end
}

// rank returns the other words of a list, nearest first.
func (w *vocabulary) rank(list, word string) []string {
	key := [2]string{list, word}
	ranked, known := w.ranked[key]
	if !known && w.err == nil {
		among := slices.DeleteFunc(slices.Clone(w.lists[list]), func(other string) bool { return other == word })
		if len(among) > 0 {
			ranked, w.err = w.nearest(word, among)
		}
		w.ranked[key] = ranked
	}
	return ranked
}

// nouns returns the near misses of t's class among the classes that could be in its place, but for
// those that could mean the same.
func (w *vocabulary) nouns(rng *rand.Rand, t *thing, s *scene.Scene) []*noun {
	return seeded.Shuffled(rng, w.standIns(t, s).near)
}

// likes is a wider choice than [vocabulary.nouns], nearest first. The caller must not change it.
func (w *vocabulary) likes(t *thing, s *scene.Scene) []*noun { return w.standIns(t, s).likes }

// standIns are the classes that could be in a thing's place.
type standIns struct{ near, likes []*noun }

func (w *vocabulary) standIns(t *thing, s *scene.Scene) *standIns {
	if t.others == nil {
		names := w.fitting(t, s, lastLike)
		start, end := missRanks(len(names))
		t.others = &standIns{w.among(t, s, names[start:end]), w.among(t, s, names)}
	}
	return t.others
}

// fitting returns the nearest classes to t's that could be in its place.
func (w *vocabulary) fitting(t *thing, s *scene.Scene, most int) (names []string) {
	own := buildOf(t.Object, s.Ground())
	for _, name := range w.rank(nounList(s), t.Name) {
		if s.Picture != nil || w.builds[name].suits(own) {
			if names = append(names, name); len(names) == most {
				break
			}
		}
	}
	return names
}

// among returns the nouns of the names that could not mean t.
func (w *vocabulary) among(t *thing, s *scene.Scene, names []string) (found []*noun) {
	for _, name := range names {
		if miss := w.names.Of(name, s); !w.names.Confusable(t.noun, miss) {
			found = append(found, miss)
		}
	}
	return found
}

// colors returns the other colours, near misses first. The rest serve where no near miss is plainly
// false, or where one more "no" would give the answer to that colour away.
func (w *vocabulary) colors(rng *rand.Rand, color string) []string {
	near, rest := misses(rng, w.rank(colorList, color))
	return append(near, rest...)
}

// relations is [vocabulary.colors] for relations.
func (w *vocabulary) relations(rng *rand.Rand, r *relation) (found []*relation) {
	near, rest := misses(rng, w.rank(relationList, r.words))
	for _, words := range append(near, rest...) {
		if i := slices.IndexFunc(placements, func(r *relation) bool { return r.words == words }); i >= 0 {
			found = append(found, placements[i])
		}
	}
	return found
}

// donor returns, of a few objects of the class, the one whose size is most like t's. If fit is
// not nil, it says which scenes may give one.
func (w *vocabulary) donor(rng *rand.Rand, n *noun, t *thing, s *scene.Scene, fit func(*scene.Scene) bool) (d donor, ok bool) {
	const tried = 8
	all := w.donors[[2]string{nounList(s), n.Name}]
	if fit != nil {
		all = slices.DeleteFunc(slices.Clone(all), func(d donor) bool { return !fit(d.scene) })
	}
	if len(all) == 0 {
		return d, false
	}
	few := make([]donor, tried)
	for i := range few {
		few[i] = seeded.Pick(rng, all...)
	}
	want := buildOf(t.Object, s.Ground())
	unlike := func(d donor) float64 {
		return math.Abs(math.Log(d.size/want.size)) + math.Abs(d.bottom-want.bottom)
	}
	return slices.MinFunc(few, func(a, b donor) int { return cmp.Compare(unlike(a), unlike(b)) }), true
}
