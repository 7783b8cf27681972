package present

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/record"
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

// checkPictureDialogues makes sure that a dialogue about an edited picture shows the edit, as a
// picture or as a graph, unless the model is meant to guess. The images are those that were found.
func checkPictureDialogues(probes []record.Probe, o *options, images map[string]string) error {
	last := map[string]*record.Probe{} // each dialogue's turn about the original
	for i := range probes {
		if p := &probes[i]; p.Kind == record.Dialogue && p.Image != "" {
			if len(images) == 0 && !o.Guess && (o.Form != Graph || p.SceneID == "") {
				return fmt.Errorf("%s is about an edited picture, which the model would not be shown; give --images for the folders of the "+
					"source and the edited pictures, or --scene-as none if it is meant to guess", p.ID)
			}
			if p.Turn == originalTurn {
				last[p.Group] = p
			}
		}
	}
	sources := map[string]string{} // by edited picture
	for i := range probes {
		if p := &probes[i]; last[p.Group] != nil && p.Turn < originalTurn && images[p.Image] != "" {
			sources[images[p.Image]] = images[last[p.Group].Image]
		}
	}
	edited := slices.Sorted(maps.Keys(sources))
	problems := make([]error, len(edited))
	parallel.For(len(edited), func(i int) {
		if err := imagefile.CheckEdited(edited[i], sources[edited[i]]); err != nil {
			problems[i] = fmt.Errorf("%s: %w", edited[i], err)
		}
	})
	if first := cmp.Or(problems...); first != nil {
		unfit := len(slices.DeleteFunc(problems, func(err error) bool { return err == nil }))
		return fmt.Errorf("%w (unfit: %s of %s); edit them again, or leave their dialogues out", first, table.Count(unfit), table.Plural(len(edited), "edited picture"))
	}
	return nil
}

// originalTurn is the turn of a dialogue that shows the scene as it was.
const originalTurn = 5
