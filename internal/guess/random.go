package guess

import (
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
)

// Random draws a guess afresh for each probe: one of its options, yes or no, or one of the answers that an
// "or" in the question offers. Any other question gets the answer to a question of its kind, drawn from train
// or, if that is empty, from the probes. One prompt has the same odds in every scene.
func Random(probes, train []record.Probe, seed uint64) []string {
	if len(train) == 0 {
		train = probes
	}
	byKind, spelling := map[string][]string{}, map[string]string{}
	for i := range train {
		if p := &train[i]; len(p.Answers) > 0 && p.Role != record.Repeat {
			kind := formedKind(p)
			byKind[kind] = append(byKind[kind], p.Answers[0])
			spelling[reply.Normalize(p.Answers[0])] = p.Answers[0]
		}
	}
	guesses, forms := make([]string, len(probes)), NewFitter(probes)
	for i := range probes {
		p := &probes[i]
		kind, offered := formedKind(p), alternatives(p.Question, spelling)
		pool := []string{fixedGuesses[kind]}
		switch {
		case len(p.Choices) > 0:
			pool = p.Choices
		case kind == yesNoKind || p.Kind == record.Exist:
			pool = []string{"no", "yes"}
		case len(offered) > 1 && p.Kind != record.Situated: // whose four answers are not all beside the "or"
			pool = offered
		case len(byKind[kind]) > 0:
			pool = byKind[kind]
		}
		guesses[i] = forms.Fit(p.ID, pool[seeded.Rand(seed, "random", p.ID).IntN(len(pool))])
	}
	return guesses
}

// alternatives returns the known answers that stand nearest to a question's last "or", one on each side.
func alternatives(asked string, spelling map[string]string) []string {
	const longestAnswer = 4 // words
	words := strings.Fields(reply.Normalize(asked))
	or := len(words) - 1
	for or >= 0 && words[or] != "or" {
		or--
	}
	found := map[string]bool{}
	take := func(from, to int) bool {
		answer, known := spelling[strings.Join(words[from:to], " ")]
		if known {
			found[answer] = true
		}
		return known
	}
before:
	for end := or; end > 0; end-- {
		for start := max(0, end-longestAnswer); start < end; start++ {
			if take(start, end) {
				break before
			}
		}
	}
after:
	for start := or + 1; or >= 0 && start < len(words); start++ {
		for end := min(len(words), start+longestAnswer); end > start; end-- {
			if take(start, end) {
				break after
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}
