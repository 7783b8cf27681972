package check

import (
	"fmt"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/relations"
)

func sentence(clause string) string { return english.Capitalize(clause) + "." }

// predicate words a claim without its subject.
func predicate(c claims.Claim, anchors []string) string {
	return strings.TrimSpace(wording.Predicate(relations.Relation(c.Value)) + " " + strings.Join(anchors, " and "))
}

// statement words a claim as made of some objects: its subject, then its anchors.
func (r *room) statement(c claims.Claim, ids []int) string {
	return r.name(ids[0]) + " " + predicate(c, lists.Map(ids[1:], r.name))
}

func (r *room) holds(c claims.Claim, ids []int) string { return sentence(r.statement(c, ids)) }

func (r *room) fails(c claims.Claim, t trial) string {
	anchors := lists.Map(c.Anchors, func(class string) string { return "any " + r.lexicon.Name(class) })
	return fmt.Sprintf("No %s %s: %s.", r.lexicon.Name(c.Subject), predicate(c, anchors), r.measured(c, t.nearest))
}

// measured says what the scan shows of some objects, in the respect that a claim is about.
func (r *room) measured(c claims.Claim, ids []int) string {
	o, name, a := r.scene.Object(ids[0]), r.name(ids[0]), r.Attributes(ids[0])
	switch {
	case r.scene.Picture != nil:
		return name + " is not annotated so"
	case c.Kind == claims.Color:
		return name + " looks " + a.Color.Value
	case c.Kind == claims.Shape && a.Shape.Value != "":
		return name + " looks " + a.Shape.Value
	case len(ids) == 1:
		size := o.Dimensions()
		return fmt.Sprintf("%s measures %.2f by %.2f by %.2f m", name, size[0], size[1], size[2])
	}
	var parts []string
	for _, anchor := range ids[1:] {
		if d := r.Distance(ids[0], anchor); d >= 0.005 {
			parts = append(parts, fmt.Sprintf("is %.2f m from %s", d, r.name(anchor)))
		} else {
			parts = append(parts, "meets "+r.name(anchor))
		}
	}
	clause := name + " " + strings.Join(parts, " and ")
	if _, vertical := loosely[relations.Relation(c.Value)]; vertical {
		anchor, ground := r.scene.Object(ids[1]), r.scene.Ground()
		clause += fmt.Sprintf(", at heights of %s to %s m against %s to %s m",
			height(o.Min[2]-ground), height(o.Max[2]-ground), height(anchor.Min[2]-ground), height(anchor.Max[2]-ground))
	}
	return clause
}

// height writes metres to two decimals, with no sign on a value that rounds to zero.
func height(metres float64) string {
	if text := fmt.Sprintf("%.2f", metres); text != "-0.00" {
		return text
	}
	return "0.00"
}

// unknown says why a claim cannot be tested.
func unknown(c claims.Claim) string {
	if c.Kind != claims.Relation {
		return fmt.Sprintf("The scan does not give the %s of every such object.", strings.Replace(string(c.Kind), "color", "colour", 1))
	}
	switch relations.Relation(c.Value) {
	case relations.Left, relations.Right, relations.Front, relations.Behind:
		return "The scan does not say which way the anchor faces."
	default:
		return "The scan lists no two objects on which to test that relation."
	}
}
