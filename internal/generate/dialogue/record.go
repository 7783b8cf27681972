package dialogue

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// hallucinations names what a model that answers turn 3 makes up, after the paper's table 14.
var hallucinations = map[edit.Op]string{
	edit.Remove: "remove_none_exist", edit.Recolor: "modify_attr_none_exist", edit.Swap: "modify_obj_none_exist",
}

// keep adds a finished dialogue and its edited scene to the result.
func (s *sampler) keep(c *composer) error {
	edited := c.shown.view.scene
	if c.shown.draft != nil {
		if _, err := s.studio.Keep(c.shown.draft); err != nil {
			return err
		}
	}
	if !s.kept[edited.ID] {
		s.kept[edited.ID], s.Edited = true, append(s.Edited, *edited)
		if edited.Picture != nil {
			plan := c.shown.picturePlan(c.source.scene)
			plan.Output = edited.Picture.File
			s.Plans = append(s.Plans, plan)
		}
	}
	s.ledger.enter(&c.draft)
	s.quota.enter(design{c.shown.Op, c.control})
	s.Probes = append(s.Probes, c.probes()...)
	return nil
}

// probes returns the five turns. The group is a digest of what is asked where, so that an id gives
// nothing away, and answers to one set never pass for answers to another.
func (c *composer) probes() []record.Probe {
	asked := []string{c.shown.view.scene.ID, strconv.FormatBool(c.control), strconv.Itoa(c.about.Object)}
	for _, t := range c.turns {
		asked = append(asked, t.text)
	}
	group := fmt.Sprintf("%016x/%s", seeded.Rand(c.seed, asked...).Uint64(), record.Dialogue)
	probes := make([]record.Probe, len(c.turns))
	for i, t := range c.turns {
		s := c.shown.view.scene
		if i == len(c.turns)-1 {
			s = c.source.scene
		}
		p := record.Probe{
			ID: group + "/" + strconv.Itoa(i+1), Group: group, Kind: record.Dialogue, Role: record.Original, Turn: i + 1,
			SceneID: s.ID, Question: t.text, Answers: t.truth.answers, Objects: t.truth.objects,
			Facts: inScene(t.truth.facts, s.ID), Seed: new(c.seed),
			Tags: map[string]string{
				record.TypeTag: string(t.kind), record.AnswerTypeTag: t.kind.answerType(), record.EditTag: string(c.shown.Op),
				record.HallucinationTag: c.hallucination(i + 1), record.ControlTag: strconv.FormatBool(c.control),
			},
		}
		if room := c.source.scene.RoomID(); s.Picture != nil || room != scene.RoomOf(s.ID) {
			p.Room = room
		}
		if s.Picture != nil {
			p.Image = s.Picture.File
		}
		probes[i] = p
	}
	return probes
}

func (c *composer) hallucination(turn int) string {
	switch {
	case !c.control && turn == 3:
		return hallucinations[c.shown.Op]
	case !c.control && turn == 4:
		return "refer_none_exist"
	}
	return "none"
}

// writeGraphs adds the graphs of the edited pictures to the folder's table of edited scenes.
func writeGraphs(dir string, edited []scene.Scene) error {
	edited = slices.DeleteFunc(slices.Clone(edited), func(s scene.Scene) bool { return s.Picture == nil })
	if dir == "" || len(edited) == 0 {
		return nil
	}
	path := filepath.Join(dir, files.EditedTable)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		found, err := dataset.Load([]string{path}, dataset.Options{})
		if err != nil {
			return err
		}
		edited = append(edited, found.Scenes...)
	}
	slices.SortStableFunc(edited, func(a, b scene.Scene) int { return strings.Compare(a.ID, b.ID) })
	edited = slices.CompactFunc(edited, func(a, b scene.Scene) bool { return a.ID == b.ID })
	return fileio.UpdateFile(path, func(w io.Writer) error { return fileio.EncodeLines(w, edited) })
}
