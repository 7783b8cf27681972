package guess

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

const (
	folds      = 5
	maxLessons = 3000 // of each kind, which is plenty for so few weights
)

// sample returns the queries that the weights are fitted on, in an order that owes nothing to the file's.
func sample(taught []*query) (lessons []*query) {
	taken := map[string]int{}
	for _, i := range seeded.Rand(0, "lessons").Perm(len(taught)) {
		if q := taught[i]; taken[q.kind] < maxLessons {
			taken[q.kind]++
			lessons = append(lessons, q)
		}
	}
	return lessons
}

// A ranker picks among candidates. Each kind of question has its own weights, fitted without the query's fold.
type ranker struct {
	lessons map[part][]*query
	weights map[part]*vector
	folds   map[string]int // by room
}

type part struct {
	kind string
	fold int
}

func newRanker(lessons []*query) *ranker {
	r := &ranker{map[part][]*query{}, map[part]*vector{}, map[string]int{}}
	for _, q := range lessons {
		for fold := range folds {
			if p := (part{q.kind, fold}); fold != r.foldOf(q) {
				r.lessons[p] = append(r.lessons[p], q)
			}
		}
	}
	return r
}

// foldOf keeps a group's queries in one fold.
func (r *ranker) foldOf(q *query) int {
	room := q.held[0]
	if _, dealt := r.folds[room]; !dealt {
		r.folds[room] = seeded.Rand(0, "fold", room).IntN(folds)
	}
	return r.folds[room]
}

func (r *ranker) best(q *query) Guess {
	if len(q.candidates) == 0 {
		return Guess{Text: fixedGuesses[q.kind]}
	}
	p := part{q.kind, r.foldOf(q)}
	if r.weights[p] == nil {
		r.weights[p] = fit(r.lessons[p])
	}
	best, top := 0, float32(math.Inf(-1))
	var all, right float64
	for i := range q.candidates {
		c := &q.candidates[i]
		score := r.weights[p].dot(&c.features)
		if score > top {
			best, top = i, score
		}
		odds := math.Exp(float64(score))
		if all += odds; slices.Contains(q.answers, c.answer) {
			right += odds
		}
	}
	return Guess{Text: q.candidates[best].text, Ease: right / all}
}

func (v *vector) dot(w *vector) (sum float32) {
	for i := range v {
		sum += float32(v[i] * w[i]) // the conversion forbids a fused multiply-add, which differs between processors
	}
	return sum
}

// untaught are the weights before any lesson.
var untaught = vector{byWording: 0.5, byWords: 0.5, byKind: 0.1, inRoom: 0.5, typeFavours: 0.3, classesFavour: 0.3}

// fit returns the weights of a softmax over candidates that make a right one likeliest, by AdaGrad.
//
// No weight may fall below zero. In a balanced set, holding a room out tips every count against that room's
// answers, and a negative weight would read the truth from it.
func fit(lessons []*query) *vector {
	const (
		passes = 4
		rate   = 0.15
	)
	weights, squares := untaught, vector{}
	for range passes {
		for _, q := range lessons {
			for i, g := range gradient(q, &weights) {
				if g != 0 {
					squares[i] += float32(g * g)
					weights[i] = max(0, weights[i]+rate*g/float32(math.Sqrt(float64(squares[i])+1)))
				}
			}
		}
	}
	return &weights
}

// gradient is that of the log probability of a right candidate. It is zero where there is none.
func gradient(q *query, weights *vector) (g vector) {
	var all, right float64
	odds := make([]float64, 0, shortlist)
	for i := range q.candidates {
		c := &q.candidates[i]
		odds = append(odds, math.Exp(float64(weights.dot(&c.features))))
		if all += odds[i]; slices.Contains(q.truths, c.answer) {
			right += odds[i]
		}
	}
	if right == 0 {
		return g
	}
	for i := range q.candidates {
		c := &q.candidates[i]
		pull := -odds[i] / all
		if slices.Contains(q.truths, c.answer) {
			pull += odds[i] / right
		}
		weight := float32(pull)
		for j, f := range &c.features {
			g[j] += float32(weight * f)
		}
	}
	return g
}
