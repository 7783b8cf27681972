package score

import (
	"fmt"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/stats"
)

// Verdict says whether a model looks at the scene.
type Verdict string

// The verdicts. "Shown" means by the 95% interval, over [stats.MinRooms] rooms or more.
// For pairs of views in fewer rooms, it is over as many classes, and holds for those rooms alone.
const (
	Looks   Verdict = "looks"   // sight is shown to be above 0, and above the context guesser's where there are scenes
	Guesses Verdict = "guesses" // else it is shown to be under 5, or under the context guesser's
	Unknown Verdict = "unknown"
)

// negligible is the sight under which a model is said to guess.
const negligible = 5

// Judgement is what a model's sight shows. It is empty where no question with a truth is about a scene or a picture.
type Judgement struct {
	Verdict Verdict `json:"verdict,omitempty"`
	// Finding is one sentence on what was ruled out and what was not, or on what would settle it.
	Finding string `json:"finding,omitempty"`
	// Context is set where Options.Scenes let sight be held against the context guesser's.
	Context *OverContext `json:"context,omitempty"`
}

// judgementOf judges the runs of one model, whose mean has the given metrics.
func judgementOf(runs []*Result, m Metrics) Judgement {
	r := runs[0].run
	if !slices.ContainsFunc(r.items, func(it *item) bool { return it.showsSomething() && it.graded() }) {
		return Judgement{}
	}
	sight, ok := m[Sight]
	if !ok {
		return Judgement{Verdict: Unknown, Finding: withoutSight(m[SceneGain], len(r.items))}
	}
	j := Judgement{Context: overContext(runs)}
	figure := measured(Sight, sight, len(r.items))
	if r.classesInRooms >= stats.MinRooms {
		figure += fmt.Sprintf(" (in %s only, with the interval taken over the %d classes there)", table.Plural(sight.Rooms, "room"), r.classesInRooms)
		sight.Rooms = r.classesInRooms
	}
	j.Verdict, j.Finding = decide(sight, j.Context, figure)
	return j
}

const cannotTell = "Whether the model looks is unknown: "

// decide applies the rule of the verdicts. Context is nil where there are no scenes.
func decide(sight Metric, context *OverContext, figure string) (Verdict, string) {
	looks, guesses := "The model looks: ", "The model guesses: "
	if sight.Rooms < stats.MinRooms || math.IsNaN(sight.Low) {
		return Unknown, fmt.Sprintf("%s%s, but that rests on %s, too few to rule anything out; a test needs %d or more.",
			cannotTell, figure, table.Plural(sight.Rooms, "room"), stats.MinRooms)
	}
	if sight.Low > 0 && sight.High < negligible {
		looks = "The model looks, though barely: "
	}
	switch {
	case sight.Low > 0 && context == nil:
		return Looks, looks + figure + ", which rules out guessing from the question alone, but not from the kind of room; give the scenes to test that."
	case sight.Low > 0 && context.Difference.Low > 0:
		return Looks, fmt.Sprintf("%s%s, which rules out guessing from the question alone and beats %s; a better guesser is not ruled out.", looks, figure, context)
	case sight.High < negligible:
		return Guesses, fmt.Sprintf("%s%s, which rules out a sight of %d or more on these questions, though not on others.", guesses, figure, negligible)
	case context != nil && context.Difference.High < 0:
		return Guesses, fmt.Sprintf("%s%s, less than %s, so context could explain all of it; that it sees a little is not ruled out.", guesses, figure, context)
	case sight.Low > 0:
		return Unknown, fmt.Sprintf("%s%s, which rules out guessing from the question alone but cannot be told from %s; "+
			"pairs of one room with and without an edit, where context earns nothing, would settle it.", cannotTell, figure, context)
	}
	return Unknown, fmt.Sprintf("%s%s, which rules out neither guessing nor a sight of %d; if that figure holds, "+
		"about %s times as many such items and rooms would settle it.", cannotTell, figure, negligible, table.Count(timesMore(sight)))
}

// timesMore is how much larger a set must be for the interval to clear 0 or [negligible], as it shrinks with the root of the size.
func timesMore(sight Metric) int {
	ratio := min((sight.Value-sight.Low)/max(sight.Value, 0), (sight.High-sight.Value)/max(negligible-sight.Value, 0))
	return max(2, int(math.Ceil(ratio*ratio)))
}

// withoutSight words a set that has scene_gain alone, or neither metric.
func withoutSight(gain Metric, items int) string {
	const cure = "pairs that put one question to two scenes with different answers would settle it."
	switch {
	case gain.N == 0:
		return cannotTell + "no question here is put to two scenes, so nothing rules out guessing; " + cure
	case gain.Low > 0 && gain.Rooms >= stats.MinRooms:
		return cannotTell + measured(SceneGain, gain, items) + ", which rules out guessing from the question alone, " +
			"but sight needs the other scenes' answers too; " + cure
	}
	return cannotTell + measured(SceneGain, gain, items) + ", which does not rule out guessing, and sight needs scenes whose answers are known to differ; " + cure
}

// measured words a metric with its interval and the items that it covers.
func measured(key string, m Metric, items int) string {
	interval := ""
	if !math.IsNaN(m.Low) {
		interval = fmt.Sprintf(" (%.1f to %.1f)", m.Low, m.High)
	}
	return fmt.Sprintf("its %s is %.1f%s on %s of %s", key, m.Value, interval, table.Count(m.N), table.Plural(items, "item"))
}
