package score

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
)

// Reading says how the replies were read. docs/replies.md describes each rule and wrapper.
type Reading struct {
	// Rules counts the replies by the rule that found the answer, or that says why there is none. They sum to Counts.Answered.
	Rules map[string]int `json:"rules"`
	// Wrappers counts the replies by what was removed from around the answer. One reply may have several.
	Wrappers map[string]int `json:"wrappers,omitempty"`
	// NoAnswer counts the replies without an answer, for whatever reason.
	NoAnswer int `json:"no_answer"`
	// Weak counts the answers that were inferred from a reply's wording, and not stated in it.
	Weak int `json:"weak"`
}

// The rules that hold for every form.
const (
	ruleWhole     = "whole"    // the text is the answer
	ruleSentence  = "sentence" // free text from which no short answer can be picked
	ruleEmpty     = "empty"
	ruleTruncated = "truncated"
	ruleAbstained = "abstained"
)

// weakShare is the share of replies read by weak rules above which the user is warned.
const weakShare = 0.1

// account counts how the items were read, and warns of those that a person should look at.
func (r *run) account() {
	r.reading = Reading{Rules: map[string]int{}, Wrappers: map[string]int{}}
	r.settings = append(r.settings, "reader:"+strconv.Itoa(reply.Version))
	var weak, unread, declined []*item
	adjusted := map[string]int{}
	for _, it := range r.items {
		r.reading.Rules[cmp.Or(it.rule, ruleWhole)]++
		for _, name := range it.wrappers.Names() {
			r.reading.Wrappers[name]++
		}
		if it.rule == ruleTruncated || it.reply.Finish == "length" {
			r.counts.Truncated++
		}
		if it.rule == ruleAbstained || it.form == turnForm && it.refused() {
			r.counts.Abstained++
		}
		if it.reply.Adjusted != "" {
			adjusted[it.reply.Adjusted]++
		}
		switch {
		case it.rule == ruleTruncated:
		case it.Locates() && r.protocol.Name == chatScene: // which reads replies itself, and warns of how
		case it.rule == ruleEmpty:
			r.counts.Empty++
		case it.rule == ruleAbstained && it.answer == "":
			declined = append(declined, it)
		case it.onlyWhole():
		case it.answer == "":
			unread = append(unread, it)
		case reply.Weak(it.rule):
			weak = append(weak, it)
		}
		if it.answer == "" {
			r.reading.NoAnswer++
		}
	}
	r.reading.Weak = len(weak)
	r.counts.Unparsed = len(unread) + len(declined)
	r.warnOfReading(weak, unread, declined)
	r.warnOfAdjusted(adjusted)
}

// warnOfAdjusted takes the number of answers with each note of how the server changed the request.
func (r *run) warnOfAdjusted(notes map[string]int) {
	if len(notes) == 0 {
		return
	}
	commonest := slices.MaxFunc(slices.Sorted(maps.Keys(notes)), func(a, b string) int { return notes[a] - notes[b] })
	r.warn(`%s marked "adjusted": the server did not take the request as the run's settings state it. For example: %q`,
		table.Plural(lo.Sum(lo.Values(notes)), "answer"), commonest)
}

func (r *run) warnOfReading(weak, unread, declined []*item) {
	if n := r.counts.Empty; n > 0 {
		r.warn("%s, counted as wrong", table.Plural(n, "empty answer"))
	}
	if n := r.counts.Truncated; n > 0 {
		r.warn("%s cut off; one that ends while still thinking or reasoning has no answer. Allow the model more tokens", table.Plural(n, "answer"))
	}
	closed, open := lo.FilterReject(unread, func(it *item, _ int) bool { return it.form.closed })
	if n := len(closed); n > 0 {
		r.warn("%s with no option, or neither yes nor no, counted as wrong; Result.WriteItems lists them. For example: %s",
			table.Plural(n, "answer"), examplesOf(closed))
	}
	numbers, open := lo.FilterReject(open, func(it *item, _ int) bool { return it.form == numberForm })
	if n := len(numbers); n > 0 {
		r.warn("%s with no single number, counted as wrong; Result.WriteItems lists them. For example: %s", table.Plural(n, "answer"), examplesOf(numbers))
	}
	unplaced, open := lo.FilterReject(open, func(it *item, _ int) bool { return it.form == boxForm })
	if n := len(unplaced); n > 0 {
		r.warn("%s with no box or id that can be read, or with several where one is asked for; Result.WriteItems lists them. For example: %s",
			table.Plural(n, "answer"), examplesOf(unplaced))
	}
	if n := len(open); n > 0 {
		r.warn("%s from which no single short answer could be picked, counted as wrong where meaning is judged; Result.WriteItems lists them. For example: %s",
			table.Plural(n, "answer"), examplesOf(open))
	}
	if n := len(declined); n > 0 {
		r.warn("%s refused or hedged, counted as wrong. For example: %s", table.Plural(n, "answer"), examplesOf(declined))
	}
	if n := len(weak); float64(n) > weakShare*float64(len(r.items)) {
		r.warn("%s of %s inferred from the wording, not stated; check them with Result.WriteItems, or ask the model for the answer alone. For example: %s",
			table.Count(n), table.Plural(len(r.items), "answer"), examplesOf(weak))
	}
}

// examplesOf quotes the first few different replies, each with its id and what was read in it.
func examplesOf(items []*item) string {
	const most, width = 3, 60
	var seen, examples []string
	for _, it := range items {
		if slices.Contains(seen, it.final) {
			continue
		}
		example := it.ID + " " + strconv.Quote(runewidth.Truncate(strings.Join(strings.Fields(it.final), " "), width, "..."))
		if it.answer != "" && it.answer != it.final {
			example += " as " + strconv.Quote(runewidth.Truncate(it.answer, width, "..."))
		}
		if seen, examples = append(seen, it.final), append(examples, example); len(examples) == most {
			break
		}
	}
	return strings.Join(examples, "; ")
}
