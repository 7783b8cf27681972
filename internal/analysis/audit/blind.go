package audit

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

const folds = 10

// truths returns a probe's distinct answers in normal form.
func truths(p *record.Probe) []string {
	return lo.UniqMap(p.Answers, func(answer string, _ int) string { return reply.Normalize(answer) })
}

// wording is what a blind learner sees of a probe.
func wording(p *record.Probe) string {
	return reply.Normalize(p.Question) + "\n" + strings.Join(slices.Sorted(slices.Values(p.Choices)), "\n")
}

// crossValidate returns a guess for each probe, in normal form, learnt from other rooms only. A question
// that other rooms ask too gets their commonest answer. Any other goes to the blind model.
func crossValidate(probes []record.Probe, answers [][]string) []string {
	asking := lo.GroupBy(lo.Range(len(probes)), func(i int) string { return wording(&probes[i]) })
	guesses := make([]string, len(probes))
	var unseen []int
	for _, same := range asking {
		votes, rooms := map[string]int{}, lo.GroupBy(same, func(i int) string { return probes[i].RoomID() })
		vote := func(voters []int, weight int) {
			for _, i := range voters {
				for _, answer := range answers[i] {
					votes[answer] += weight
				}
			}
		}
		if len(rooms) == 1 {
			unseen = append(unseen, same...)
			continue
		}
		vote(same, 1)
		for _, held := range rooms {
			vote(held, -1)
			guess := commonest(votes)
			vote(held, 1)
			for _, i := range held {
				guesses[i] = guess
			}
		}
	}
	guessUnseen(probes, unseen, guesses)
	return guesses
}

// guessUnseen deals the rooms into folds, and asks each fold of a blind model trained on the rest.
func guessUnseen(probes []record.Probe, unseen []int, guesses []string) {
	foldOf := lo.SliceToMap(probes, func(p record.Probe) (string, int) { return p.RoomID(), 0 })
	for i, room := range slices.Sorted(maps.Keys(foldOf)) {
		foldOf[room] = i % folds
	}
	held := lo.GroupBy(unseen, func(i int) int { return foldOf[probes[i].RoomID()] })
	parallel.For(folds, func(fold int) {
		if len(held[fold]) == 0 {
			return
		}
		blind := model.NewBlind(slices.DeleteFunc(slices.Clone(probes), func(p record.Probe) bool { return foldOf[p.RoomID()] == fold }))
		for _, i := range held[fold] {
			guesses[i] = reply.Normalize(blind.Guess(probes[i].Question, probes[i].Choices))
		}
	})
}

// commonest breaks ties by the alphabet, so "no" wins against "yes".
func commonest(votes map[string]int) string {
	return slices.MinFunc(slices.Collect(maps.Keys(votes)), func(a, b string) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), cmp.Compare(a, b))
	})
}

// bestConstant returns the one reply that is right most often, which may be an option's position,
// and where it is right.
func bestConstant(probes []record.Probe, answers [][]string) (reply string, right []bool) {
	replies := make([][]string, len(probes))
	for i := range probes {
		replies[i] = slices.Clone(answers[i])
		if at := slices.Index(probes[i].Choices, probes[i].Answers[0]); at >= 0 {
			replies[i] = append(replies[i], "option "+strconv.Itoa(at+1))
		}
	}
	reply = commonest(lo.CountValues(slices.Concat(replies...)))
	return reply, lists.Map(replies, func(accepted []string) bool { return slices.Contains(accepted, reply) })
}
