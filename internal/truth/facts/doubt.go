package facts

import (
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// doubt is one reason that facts could not be judged, with the first such fact.
type doubt struct {
	reason, example string
	line, facts     int
}

type doubts []doubt

// add notes a fact that is Unknown. The graph is nil for a scene that was not read.
func (ds *doubts) add(line int, g *relations.Graph, f scene.Fact) {
	reason, example := explain(g, f)
	if at := slices.IndexFunc(*ds, func(d doubt) bool { return d.reason == reason }); at >= 0 {
		(*ds)[at].facts++
	} else {
		*ds = append(*ds, doubt{reason, example, line, 1})
	}
}

func (ds *doubts) warnings(path string) (warnings []string) {
	for _, d := range *ds {
		warnings = append(warnings, fileio.Errorf(path, d.line, "%s; null for %s %s", d.example, table.Plural(d.facts, "fact"), d.reason).Error())
	}
	return warnings
}

func explain(g *relations.Graph, f scene.Fact) (reason, example string) {
	if g == nil {
		return "about a scene that was not read: check --scenes and --split", fmt.Sprintf("no scene %q", f.SceneID)
	}
	for _, id := range append([]int{f.Subject}, f.Anchors...) {
		if g.Scene().Object(id) == nil {
			return `about an unknown object: "sceneprobe show" lists the ids`, fmt.Sprintf("%s has no object %d", f.SceneID, id)
		}
	}
	r, n := relations.Relation(f.Relation), len(f.Anchors)
	side := slices.Contains([]relations.Relation{relations.Left, relations.Right, relations.Front, relations.Behind}, r)
	switch {
	case g.Scene().Picture != nil:
		return "that a picture's annotation does not state", fmt.Sprintf("the %q fact about object %d is not annotated", r, f.Subject)
	case !slices.Contains(relations.Spatial(), r):
		return "about an attribute that cannot be told", fmt.Sprintf("the %q fact about object %d cannot be told", r, f.Subject)
	case side && n == 1:
		return "about a side of an object with no known front: give two anchors for a viewer's frame",
			fmt.Sprintf("object %d of %s has no front", f.Anchors[0], f.SceneID)
	case side && n == 2:
		return "without a bearing", fmt.Sprintf("the subject or the object faced is too near object %d", f.Anchors[0])
	case (r == relations.Closest || r == relations.Farthest) && n == 1:
		return "about the closest or farthest in an incomplete scene", f.SceneID + " lists only some of its objects"
	}
	return "with the wrong number of anchors: between takes two, a side one or two, the rest one",
		fmt.Sprintf("%q has %s", r, table.Plural(n, "anchor"))
}
