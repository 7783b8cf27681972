package explorer

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scoring/meaning"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// A kind is a way to fail, as the page names it. One group may fail in several.
type kind string

const (
	sameAnswer    kind = "same answer"
	inconsistent  kind = "inconsistent"
	unstable      kind = "changed on repeat"
	wrongAnswer   kind = "wrong answer"
	failedTurn    kind = "failed turn"
	missedRefusal kind = "false premise accepted"
	overRefusal   kind = "needless refusal"
	falseClaim    kind = "false claim"
)

// A verdict says how one reply fared. It is empty where the truth is not known.
type verdict string

const (
	right verdict = "right"
	wrong verdict = "wrong"
)

// judge follows the item's accuracy or exact match. Free text that fails only by its wording, as "It is
// a sofa." does for "couch", is right.
func judge(it score.Item, lexicon *scene.Lexicon) verdict {
	value, graded := it.Metrics["accuracy"]
	if !graded {
		value, graded = it.Metrics["em"]
		if graded && value == 0 && it.Probe.Kind != record.Dialogue &&
			meaning.NewReader(lexicon, it.Probe.Question, it.Probe.Answers).Right(it.Answer, it.Probe.Answers) {
			return right
		}
	}
	switch {
	case !graded:
		return ""
	case value > 0:
		return right
	}
	return wrong
}

// groupKinds reads the failures of a whole group from the metrics of one of its items.
func groupKinds(metrics map[string]float64) []kind {
	var kinds []kind
	same, verified := metrics["hr_verified"]
	if !verified {
		same = metrics["hr_random"] + metrics["hr_opposite"]
	}
	if same > 0 {
		kinds = append(kinds, sameAnswer)
	}
	if isZero(metrics, "cacv") || isZero(metrics, "caqv") {
		kinds = append(kinds, inconsistent)
	}
	if isZero(metrics, "repeat_agreement") {
		kinds = append(kinds, unstable)
	}
	return kinds
}

// wrongKind names the way in which a wrong reply is wrong.
func wrongKind(it score.Item) kind {
	switch {
	case it.Probe.Kind == record.Describe:
		return falseClaim
	case it.Probe.Kind != record.Dialogue:
		return wrongAnswer
	case isZero(it.Metrics, "refusal_rate"):
		return missedRefusal
	case it.Metrics["over_refusal_rate"] > 0:
		return overRefusal
	}
	return failedTurn
}

// kindsOf lists the ways in which a group failed, given each item's reply.
func kindsOf(group []score.Item, replies []reply) []kind {
	var kinds []kind
	for _, it := range group {
		kinds = append(kinds, groupKinds(it.Metrics)...)
	}
	for i, it := range group {
		if replies[i].Verdict == wrong {
			kinds = append(kinds, wrongKind(it))
		}
	}
	var distinct []kind
	for _, k := range kinds {
		if !slices.Contains(distinct, k) {
			distinct = append(distinct, k)
		}
	}
	return distinct
}

func isZero(metrics map[string]float64, key string) bool {
	value, ok := metrics[key]
	return ok && value == 0
}
