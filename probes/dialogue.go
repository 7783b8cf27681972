package probes

import (
	"cmp"
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/generate/dialogue"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// EditMix names the shares of removals, recolourings and swaps among dialogues.
type EditMix string

// The mixes.
const (
	EvenMix  EditMix = "even"  // a third each
	PaperMix EditMix = "paper" // as in VisDiaHalBench: 20.5%, 79% and 0.4%
)

var editMixes = map[EditMix]map[edit.Op]float64{
	EvenMix:  {edit.Remove: 1.0 / 3, edit.Recolor: 1.0 / 3, edit.Swap: 1.0 / 3},
	PaperMix: {edit.Remove: 0.2054, edit.Recolor: 0.7904, edit.Swap: 0.0042},
}

// The most dialogues in all, which is VisDiaHalBench's number, and from one scene, where neither is given.
const defaultDialogues, defaultPerScene = 5000, 30

// DialogueOptions say which dialogues [Dialogue] draws.
type DialogueOptions struct {
	Seed uint64
	// Dialogues is the most to draw in all, and PerScene the most from one scene. Either may be 0 for
	// no limit. If both are, they are 5,000 and 30.
	Dialogues, PerScene int
	// Controls is the share, from 0 to 1, of dialogues whose every turn can be answered. Without any,
	// a model can score by refusing turns 3 and 4 unseen; 0.5 is a good value.
	Controls float64
	// Mix is the share of each edit. Empty means [EvenMix].
	Mix EditMix
	// Lexicon names the objects. Nil means the default.
	Lexicon *scene.Lexicon
	// Nearest ranks words by their likeness to one, nearest first. Nil ranks them by the company
	// that they keep in the scenes.
	Nearest func(word string, among []string) ([]string, error)
	// Dir is the folder that takes the edited scenes. If it is empty, nothing is written.
	Dir string
	// Locate gives the folder of a scene's raw scan, whose mesh is then edited and written to Dir.
	// Other scenes, and all if it is nil, are edited as boxes.
	Locate func(sceneID string) (scanDir string, ok bool)
}

// Validate reports options that make no sense.
func (o DialogueOptions) Validate() error {
	switch {
	case o.Dialogues < 0 || o.PerScene < 0:
		return fmt.Errorf("cannot make %d dialogues; ask for a positive number", min(o.Dialogues, o.PerScene))
	case !(o.Controls >= 0 && o.Controls <= 1):
		return fmt.Errorf("the share of controls is %g; give one from 0 to 1", o.Controls)
	case editMixes[cmp.Or(o.Mix, EvenMix)] == nil:
		return suggest.Unknown("edit mix", string(o.Mix), []string{string(EvenMix), string(PaperMix)})
	}
	return nil
}

// DialogueSet is the turns of some dialogues, and the edited scenes that they are about.
type DialogueSet struct {
	Set
	Edited []scene.Scene
	// PictureEdits are still to be made by an image editor: only the pictures' graphs have been edited.
	PictureEdits []PictureEdit
}

// PictureEdit is one edit to one picture.
type PictureEdit struct {
	Image    string         // the source's file name
	Output   string         // the file name by which the probes know the result
	Box      pointcloud.Box // in pixels, with y down
	Op       string         // "remove", "recolor" or "swap"
	Old, New string         // the colours of a recolouring, else the names
	Object   string         // the name of what is in the box
}

// Dialogue removes, recolours or swaps an object of a room or a picture, and asks five turns about it:
// one about the edit, a follow-up, one that presupposes the object as it was, a follow-up of that,
// and the first again, of the unedited scene. Each dialogue is a group. Turns 3 and 4 have the answer
// "unanswerable", except in a control, where the edit is to another object than the one asked about.
func Dialogue(d *scene.Dataset, o DialogueOptions) (DialogueSet, error) {
	if err := o.Validate(); err != nil {
		return DialogueSet{}, err
	}
	if o.Dialogues == 0 && o.PerScene == 0 {
		o.Dialogues, o.PerScene = defaultDialogues, defaultPerScene
	}
	r, err := dialogue.Sample(d, dialogue.Options{
		Seed: o.Seed, Total: o.Dialogues, PerScene: o.PerScene, Controls: o.Controls, Mix: editMixes[cmp.Or(o.Mix, EvenMix)],
		Nearest: o.Nearest, Studio: edit.Options{Dir: o.Dir, Lexicon: cmp.Or(o.Lexicon, scene.DefaultLexicon()), Locate: o.Locate},
	})
	if err != nil {
		return DialogueSet{}, err
	}
	set := DialogueSet{Set: Set{Probes: r.Probes, Skipped: r.Dropped}, Edited: r.Edited}
	for _, p := range r.Plans {
		set.PictureEdits = append(set.PictureEdits, PictureEdit(p))
	}
	return set, nil
}
