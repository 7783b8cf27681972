package probes

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The limits of Choices: the orders of one question, which are 7!, and the probes of one set.
const (
	maxOrders       = 5040
	maxChoiceProbes = 1_000_000
)

// ErrTooManyOrders is returned by [Choices] for over 5,040 orders of a question or 1,000,000 probes in all.
var ErrTooManyOrders = errors.New("too many orders")

// ChoicesOptions say which probes [Choices] builds. The zero value gives every order of every question.
type ChoicesOptions struct {
	Orders Orders
	// Sample is the number of orders of a question with SampledOrders, the source's included. 0 means 6.
	Sample int
	// MaxChoices leaves out the questions with more options. 0 means no limit.
	MaxChoices int
	Seed       uint64

	// With Scenes, an open question about a color, a count, a place or an object gets so many Choices (0 means 4).
	// The wrong ones are drawn from its scene's graph, to be as plausible as the right one by the answers of all the questions.
	Scenes  *scene.Dataset
	Choices int
	Lexicon *scene.Lexicon // nil for the default
}

// Choices asks each multiple-choice question with its options in several orders. The original has the
// source's order. A question with an option such as "all of the above", whose meaning changes with
// the order, is left out.
func Choices(questions []record.Probe, o ChoicesOptions) (Set, error) {
	if err := o.Validate(); err != nil {
		return Set{}, err
	}
	o = o.withDefaults()
	var set Set
	var usable []record.Probe
	total := 0
	if questions = originals(questions); o.Scenes != nil {
		questions = set.withOptions(questions, o)
	}
	for _, q := range questions {
		if reason := o.unusable(q); reason != "" {
			set.skip(reason)
			continue
		}
		n := o.count(len(q.Choices))
		if n > maxOrders {
			return Set{}, fmt.Errorf("%w: question %s has %d options, which give more than the limit of %s orders",
				ErrTooManyOrders, q.ID, len(q.Choices), table.Count(maxOrders))
		}
		usable, total = append(usable, q), total+n
	}
	if total > maxChoiceProbes {
		return Set{}, fmt.Errorf("%w: the questions give %s probes, and the limit is %s",
			ErrTooManyOrders, table.Count(total), table.Count(maxChoiceProbes))
	}
	set.Probes = make([]record.Probe, 0, total)
	for _, q := range usable {
		for _, order := range o.orders(q) {
			set.Probes = append(set.Probes, o.reordered(q, order))
		}
	}
	return set, nil
}

func (o ChoicesOptions) withDefaults() ChoicesOptions {
	o.Orders, o.Sample, o.Choices = cmp.Or(o.Orders, AllOrders), cmp.Or(o.Sample, 6), cmp.Or(o.Choices, 4)
	return o
}

// Validate reports options that make no sense.
func (o ChoicesOptions) Validate() error {
	o = o.withDefaults()
	switch known := []string{string(AllOrders), string(RotatedOrders), string(SampledOrders)}; {
	case !slices.Contains(known, string(o.Orders)):
		return suggest.Unknown("orders", string(o.Orders), known)
	case o.Sample < 2 || o.Sample > maxOrders:
		return fmt.Errorf("a sample holds 2 to %s orders, not %d", table.Count(maxOrders), o.Sample)
	case o.Choices < 2 || o.Choices > 26:
		return fmt.Errorf("a question has 2 to 26 choices, not %d", o.Choices)
	case o.MaxChoices < 0 || o.MaxChoices == 1:
		return fmt.Errorf("a question has at least 2 choices, so a limit of %d leaves none", o.MaxChoices)
	}
	return nil
}

// positional matches an option that names others by their place or letter.
var positional = regexp.MustCompile(`(?i:\b(?:all|none|both|neither|either|any|each)(?: of)? (?:the )?(?:(?:options|answers|choices) )?(?:above|below|preceding)\W*$)` +
	`|^(?i:both |neither |either |only |options? |answers? |choices? )*\(?[A-E]\)?(?:, \(?[A-E]\)?)*,? (?:and|or|nor|&) \(?[A-E]\)?(?i: only| are (?:both )?(?:correct|true))?\.?$`)

// unusable returns why a question's options cannot be reordered, or "".
func (o ChoicesOptions) unusable(q record.Probe) string {
	switch {
	case len(q.Choices) == 0:
		return "the question has no choices, and no scenes were given to draw some from"
	case len(q.Choices) == 1:
		return "the question has only one choice"
	case o.MaxChoices > 0 && len(q.Choices) > o.MaxChoices:
		return fmt.Sprintf("the question has more than %d choices", o.MaxChoices)
	}
	// Where every option is made of letters, they label parts of a figure, not options.
	if slices.ContainsFunc(q.Choices, positional.MatchString) &&
		slices.ContainsFunc(q.Choices, func(c string) bool { return len(c) > 1 && !positional.MatchString(c) }) {
		return `an option refers to others by position, like "all of the above"`
	}
	return ""
}

func (o ChoicesOptions) reordered(q record.Probe, order []int) record.Probe {
	p := derive(q, record.Choices, record.Original)
	if !slices.IsSorted(order) {
		p.ID, p.Role = p.Group+"/"+orderName(order), record.Variant
	}
	p.Order, p.Choices = order, lists.Map(order, func(at int) string { return q.Choices[at] })
	p.Tags[record.OrdersTag] = string(o.Orders)
	if o.Orders == SampledOrders {
		p.Seed = &o.Seed
	}
	return p
}
