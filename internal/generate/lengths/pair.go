package lengths

import (
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/generate/match"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
)

const (
	// leastRatio is that of a pair's truths. An estimate earns credit within 50% of the truth, so the ranges of two
	// truths meet up to a ratio of 3.
	leastRatio = 3.05
	// mostUnlike is the greatest [match.Distance] between a pair's rooms.
	mostUnlike = 1.5
	// mostUses is how many pairs one measure of one scan may serve in.
	mostUses = 6
	// mostMeetings is how many pairs of one question two rooms may make, by way of their rescans.
	mostMeetings = 3
	// rescanRatio is how much larger another scan of the room may find an object before this one counts as partial.
	rescanRatio = 1.25
)

// A Pair is one question in two rooms.
type Pair struct {
	sides   [2]*Question
	wording int
}

// Pairs pairs the questions, at most limit times, taking the forms in turn and the most alike rooms first.
//
// Sight sets each reply against every scene that had the same text, and context does tell one pair's rooms from
// another's. So each pair of one question has a wording to itself.
func Pairs(questions []*Question, limit int, seed uint64) []Pair {
	rng, byForm := seeded.Rand(seed, "measure pairs"), map[string][][]Pair{}
	for _, cases := range lo.PartitionBy(seeded.Shuffled(rng, questions), func(q *Question) key { return q.key }) {
		form := cases[0].form
		wordings, uses, met := rng.Perm(wordingsOf(form)), map[*Question]int{}, map[[2]string]int{}
		var pairs []Pair
		for _, p := range match.Alike(withoutPartial(cases), func(q *Question) *match.Setting { return q.setting }, mostUnlike, differ) {
			rooms := [2]string{min(p[0].setting.Room, p[1].setting.Room), max(p[0].setting.Room, p[1].setting.Room)}
			if len(pairs) == len(wordings) || met[rooms] == mostMeetings || uses[p[0]] == mostUses || uses[p[1]] == mostUses {
				continue
			}
			uses[p[0]]++
			uses[p[1]]++
			met[rooms]++
			seeded.Shuffle(rng, p[:])
			pairs = append(pairs, Pair{p, wordings[len(pairs)]})
		}
		byForm[form] = append(byForm[form], pairs)
	}
	var inTurn [][]Pair
	for _, form := range [...]string{distanceForm, longForm, wideForm, tallForm} {
		inTurn = append(inTurn, lo.Interleave(byForm[form]...))
	}
	all := lo.Interleave(inTurn...)
	return all[:min(len(all), limit)]
}

// differ reports whether the truths are far enough apart, in rooms with about as many of each named class.
// A room of ten chairs is likelier to have one near the door than a room of one.
func differ(a, b *Question) bool {
	for i := range a.names {
		if n, m := len(a.names[i].Members), len(b.names[i].Members); max(n, m) > 3*min(n, m) {
			return false
		}
	}
	return max(a.metres, b.metres) >= leastRatio*min(a.metres, b.metres)
}

// withoutPartial drops a size that another scan of the same room shows to be that of a part.
func withoutPartial(cases []*Question) []*Question {
	largest := map[string]float64{}
	for _, q := range cases {
		largest[q.setting.Room] = max(largest[q.setting.Room], q.metres)
	}
	return slices.DeleteFunc(cases, func(q *Question) bool {
		return q.form != distanceForm && largest[q.setting.Room] > rescanRatio*q.metres
	})
}
