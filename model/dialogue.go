package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/record"
)

// DialogueInstruction ends the default prompt of every turn of a dialogue. Its words never vary, so
// they tell neither which turns are unanswerable nor at which one the scene changes.
const DialogueInstruction = `Answer in a word or a short phrase, about the scene as it is now: it may have changed. ` +
	`If the question takes for granted something that is not there, answer "unanswerable".`

// DialogueOptions say how the probes that have a Turn are asked. The zero value asks them in order,
// each with the model's replies so far. Any other value adds to the model's name in the answers.
type DialogueOptions struct {
	Order   TurnOrder
	History History
	Method  Method
}

// History is what a turn is told of the earlier ones.
type History int

// The kinds of history.
const (
	OwnReplies History = iota // the earlier questions, and the model's replies to them
	NoHistory                 // nothing: each turn is a question of its own
)

// Method is the way in which one turn is asked.
type Method int

// The methods.
const (
	Direct Method = iota
	// QProbing has the model write three related questions, then answer with those in its prompt
	// (Cao et al., VisDiaHalBench, ACL 2024).
	QProbing
)

// TurnOrder lists the turns of a dialogue as they are asked. If empty, it stands for 1, 2, 3 and so on.
type TurnOrder []int

// ParseTurnOrder reads an order such as "34125". Commas or spaces may part the digits.
func ParseTurnOrder(text string) (TurnOrder, error) {
	var order TurnOrder
	for _, c := range text {
		if c != ',' && c != ' ' {
			order = append(order, int(c-'0'))
		}
	}
	if len(order) == 0 || len(order) > 9 || !order.covers(len(order)) {
		return nil, fmt.Errorf("%q is no order of turns; name each turn once, as in 34125", text)
	}
	return order, nil
}

// covers reports whether the order is a permutation of 1 to n.
func (o TurnOrder) covers(n int) bool {
	return len(o) == n && lo.Every(o, lo.RangeFrom(1, n))
}

// String returns the order as its digits.
func (o TurnOrder) String() (digits string) {
	for _, turn := range o {
		digits += strconv.Itoa(turn)
	}
	return digits
}

// place returns when a turn is asked, from 1.
func (o TurnOrder) place(turn int) int {
	if len(o) == 0 {
		return turn
	}
	return slices.Index(o, turn) + 1
}

// Validate returns an error if the options do not fit the probes. [Run] calls it too.
func (o DialogueOptions) Validate(probes []record.Probe) error {
	turns := 0
	for i := range probes {
		turns = max(turns, probes[i].Turn)
	}
	switch {
	case turns == 0 && (len(o.Order) > 0 || o.settings() != ""):
		return errors.New("the probes hold no dialogue; DialogueOptions.Order, DialogueOptions.History and DialogueOptions.Method are for dialogues alone")
	case len(o.Order) > 0 && !o.Order.covers(turns):
		return fmt.Errorf("the order %s does not fit the dialogues; name each of the turns 1 to %d once", o.Order, turns)
	}
	return nil
}

// settings returns what the options add to a model's name, each with a space before it.
func (o DialogueOptions) settings() (text string) {
	if !slices.IsSorted(o.Order) {
		text += " order=" + o.Order.String()
	}
	if o.History == NoHistory {
		text += " no-history"
	}
	if o.Method == QProbing {
		text += " q-probing"
	}
	return text
}

// warning names the follow-ups that the options part from the turn that their pronoun points to.
func (o DialogueOptions) warning() string {
	var parted []string
	for _, turn := range []int{2, 4} {
		if at := o.Order.place(turn); at > 0 && (o.History == NoHistory || at != o.Order.place(turn-1)+1) {
			parted = append(parted, fmt.Sprintf("turn %d no longer follows turn %d", turn, turn-1))
		}
	}
	if len(parted) == 0 {
		return ""
	}
	return strings.Join(parted, " and ") + "; a follow-up points back by a pronoun, so its score says little in this run"
}
