package guess

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// Constant returns the one reply that is right most often, which may be an option's position, and what it
// comes to for each probe. Ties go by the alphabet, so "no" wins against "yes".
func Constant(probes []record.Probe) (name string, guesses []string) {
	votes, spelling, positions := map[string]int{}, map[string]string{}, map[string]int{}
	for i := range probes {
		p := &probes[i]
		if p.Role == record.Repeat || len(p.Answers) == 0 {
			continue
		}
		for _, answer := range lo.UniqBy(p.Answers, reply.Normalize) {
			normal := lo.Ternary(p.Form == record.NumberForm, answer, reply.Normalize(answer)) // which would take 2.5 for 25
			votes[normal]++
			spelling[normal] = cmp.Or(spelling[normal], answer)
		}
		if at := slices.Index(p.Choices, p.Answers[0]); at >= 0 {
			position := "option " + strconv.Itoa(at+1)
			votes[position]++
			positions[position] = at
		}
	}
	if len(votes) == 0 {
		return "", Learner(probes)
	}
	name = slices.MinFunc(slices.Collect(maps.Keys(votes)), func(a, b string) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b))
	})
	return name, lists.Map(probes, func(p record.Probe) string {
		if at, isPosition := positions[name]; isPosition && at < len(p.Choices) {
			return p.Choices[at]
		}
		return cmp.Or(spelling[name], name)
	})
}

// Right reports whether a guess is one of the probe's answers in normal form, or the very text of its right option.
// A number is right where it earns full credit.
func Right(p *record.Probe, guess string) bool {
	if p.Form == record.NumberForm {
		return Credit(p, guess) == 1
	}
	if exact := slices.Contains(p.Answers, guess); exact || slices.Contains(p.Choices, guess) {
		return exact
	}
	guess = reply.Normalize(guess)
	return slices.ContainsFunc(p.Answers, func(answer string) bool { return reply.Normalize(answer) == guess })
}

// Credit is what a guess earns, from 0 to 1: its relative accuracy where a number is asked for, and else 1 if it is [Right].
func Credit(p *record.Probe, guess string) float64 {
	if p.Form != record.NumberForm {
		return lo.Ternary(Right(p, guess), 1.0, 0)
	}
	value, err := strconv.ParseFloat(guess, 64)
	if err != nil {
		return 0
	}
	return numberCredit(value, p.Numbers())
}

// Best returns the guesses of the guesser that earns the most, repeats aside. The first wins a tie.
func Best(probes []record.Probe, guessers ...[]string) (best []string) {
	most := -1.0
	for _, guesses := range guessers {
		earned := 0.0
		for i := range probes {
			if probes[i].Role != record.Repeat {
				earned += Credit(&probes[i], guesses[i])
			}
		}
		if earned > most {
			best, most = guesses, earned
		}
	}
	return best
}
