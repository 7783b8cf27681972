package scene

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Fitness says how well a class serves a use.
type Fitness int

// The degrees of fitness, with a class that has each for the use "sit on".
const (
	Unfit     Fitness = iota // a lamp
	Makeshift                // a desk: it could serve, or the label does not rule that out
	Fit                      // a chair: it is made for that
)

// Uses returns what the lexicon's classes are made for, each as the words that complete "something to ...".
func (l *Lexicon) Uses() []string { return slices.Clone(l.uses) }

// Serves says how well the label's class serves one of [Lexicon.Uses]. The nearest class of its lineage that
// states the use decides. Failing that it is a [Makeshift] if people take it for a class that is [Fit], or if
// the label is vague or unknown, and so could name anything.
func (l *Lexicon) Serves(label, use string) Fitness {
	c := l.lookup(label).class
	if stated := c.stated(use); stated != Unfit {
		return stated
	}
	if !l.Knows(label) || c.traits&vague != 0 || slices.ContainsFunc(c.alike, func(other *class) bool { return other.stated(use) == Fit }) {
		return Makeshift
	}
	return Unfit
}

func (c *class) stated(use string) Fitness {
	for _, ancestor := range c.lineage {
		if fitness, ok := ancestor.uses[use]; ok {
			return fitness
		}
	}
	return Unfit
}

// defineUses adds an entry's uses to its class. A later line overrules an earlier one.
func (l *Lexicon) defineUses(c *class, e entry) {
	for i, use := range slices.Concat(e.uses, e.makeshifts) {
		if c.uses == nil {
			c.uses = map[string]Fitness{}
		}
		use = strings.ToLower(use)
		if c.uses[use] = Makeshift; i < len(e.uses) {
			c.uses[use], l.uses = Fit, lists.AddNew(l.uses, use)
		}
	}
}
