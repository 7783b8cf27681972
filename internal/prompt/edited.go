package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
)

// checkPictureDialogues makes sure that a dialogue about an edited picture shows the edit, as a
// picture or as a graph, unless the model is meant to guess. The images are those that were found.
func checkPictureDialogues(probes []record.Probe, images map[string]string, form Form, guess bool) error {
	last := map[string]*record.Probe{} // each dialogue's turn about the original
	for i := range probes {
		if p := &probes[i]; p.Kind == record.Dialogue && p.Image != "" {
			if len(images) == 0 && !guess && (form != Graph || p.SceneID == "") {
				return fmt.Errorf("%s is about an edited picture, which the model would not be shown; give Choices.Images for the folders of the "+
					"source and the edited pictures, or Choices.Form none if it is meant to guess", p.ID)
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
