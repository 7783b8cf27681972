package explorer

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/edit"
)

// A change is how an edited room differs from its source.
type change struct {
	Text    string  `json:"text"`
	Objects []int   `json:"objects,omitempty"` // the edited ones that are still there
	Gone    [][]any `json:"gone,omitempty"`    // where objects stood before, as rows of a room
}

// changeOf returns nil unless the scene is a known edit.
func (o Options) changeOf(id string) *change {
	made, ok := o.Edits[id]
	if !ok {
		return nil
	}
	c, source, result := &change{}, o.room(made.Source), o.room(id)
	var before []string
	after := "another object"
	for _, old := range made.Objects {
		if now, kept := made.IDs[old]; kept && result != nil && result.Object(now) != nil {
			c.Objects, after = append(c.Objects, now), "the "+result.Object(now).Label
		}
		if source == nil || source.Object(old) == nil {
			continue
		}
		before = append(before, source.Object(old).Label)
		if row := rowOf(source.Object(old), o.Lexicon); row != nil && (made.Op == edit.Remove || made.Op == edit.Move) {
			c.Gone = append(c.Gone, row)
		}
	}
	what := "an object was"
	if n := len(before); n > 1 {
		what = fmt.Sprintf("%d objects (%s) were", n, strings.Join(lo.Uniq(before), ", "))
	} else if n == 1 {
		what = "the " + before[0] + " was"
	}
	done := map[edit.Op]string{edit.Remove: "removed", edit.Move: "moved", edit.Recolor: "painted " + made.Color, edit.Swap: "replaced by " + after}
	c.Text = fmt.Sprintf("Edited from %s: %s %s.", made.Source, what, lo.ValueOr(done, made.Op, "changed"))
	return c
}
