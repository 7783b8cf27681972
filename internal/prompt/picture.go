package prompt

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/scene"
)

// pictureText is [graphText] for a picture: what its annotators wrote, and nothing computed. Left
// and right are the first to be cut, since the boxes give them.
func pictureText(s *scene.Scene, size int) string {
	head := "A picture"
	if p := s.Picture; min(p.Width, p.Height) > 0 {
		head += fmt.Sprintf(" of %d by %d pixels", p.Width, p.Height)
	}
	head += ". Its objects, each with its box (left, top, right, bottom), attributes and relations:\n"
	space := budget{left: size - len(head) - len(cutNote)}
	names, _ := nameObjects(s)
	lines := map[int]string{}
	for _, o := range s.Objects {
		line := fmt.Sprintf("%s: (%.0f, %.0f, %.0f, %.0f)", names[o.ID], o.Min[0], o.Min[1], o.Max[0], o.Max[1])
		if line = oneLine(strings.Join(append([]string{line}, o.Attributes...), ", ")); space.take(line + "\n") {
			lines[o.ID] = line
		}
	}
	for _, sideways := range []bool{false, true} {
		said := map[int]string{} // the last relation on each line
		for _, f := range s.Facts {
			subject, anchor := s.Object(f.Subject), s.Object(f.Anchors[0])
			if subject == nil || anchor == nil || sideways != (f.Relation == "to the left of" || f.Relation == "to the right of") {
				continue
			}
			piece := "; " + oneLine(f.Relation) + " " + names[anchor.ID]
			if said[subject.ID] == f.Relation {
				piece = ", " + names[anchor.ID]
			}
			if space.take(piece) {
				lines[subject.ID] += piece
				said[subject.ID] = f.Relation
			}
		}
	}
	text := head + strings.Join(slices.Sorted(maps.Values(lines)), "\n")
	if space.spent {
		text += "\n" + cutNote
	}
	return strings.TrimSuffix(text, "\n")
}
