package probes

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// FrameOptions say where the scans' frames are, and how many of them a model is shown.
type FrameOptions struct {
	Dirs []string // each as a [dataset.FrameSource]'s Path; the first that has a scan is used
	Max  int
	// Scans are the paths at which the scans' meshes and alignments are sought, and Frame is that of their files.
	// What a frame shows of a scan without a mesh is told from its depth picture and the boxes.
	Scans []string
	Frame scene.Frame
	Warn  func(string) // may be nil
}

func (o FrameOptions) validate() error {
	switch {
	case len(o.Dirs) == 0:
		return errors.New("missing FrameOptions.Dirs, the folder of the scans' frames")
	case o.Max < 0:
		return errors.New("FrameOptions.Max must not be negative")
	}
	return nil
}

func (o FrameOptions) source() view.Source {
	return view.Source{Dirs: o.Dirs, Scans: o.Scans, Frame: o.Frame, Warn: o.Warn}
}

const noFrames = "no frames of the scan were found"

// DropUnseen gives each probe about a scan o.Max evenly spaced frames, by default [dataset.DefaultShown], and leaves
// out each group with a question that its frames cannot answer. A probe that already names its frames stays as it is.
// A nil lexicon is the default. After an error the set is unchanged.
//
// The frames must show every object that a probe lists, one of each class that its question or answer names, and all of
// a class that it counts. Existence probes that stand alone are then balanced again, with as many yes as no for each question.
func (s *Set) DropUnseen(d *scene.Dataset, o FrameOptions, lexicon *scene.Lexicon) error {
	if err := o.validate(); err != nil {
		return err
	}
	lexicon, n := cmp.Or(lexicon, scene.DefaultLexicon()), cmp.Or(o.Max, dataset.DefaultShown)
	all, byScene := slices.Clone(s.Probes), map[string][]*record.Probe{}
	var open []*record.Probe
	for i := range all {
		if p := &all[i]; p.SceneID != "" && p.Image == "" && len(p.Frames) == 0 {
			byScene[p.SceneID], open = append(byScene[p.SceneID], p), append(open, p)
		}
	}
	scans := lo.Compact(lists.Map(slices.Sorted(maps.Keys(byScene)), d.Scene))
	reasons, bare := map[string]string{}, 0 // the reasons are by group
	err := o.source().Each(scans, []int{n}, func(in *scene.Scene, w *view.Walk) {
		if !w.Photographed {
			bare++
		}
		frames := w.Shown(n)
		names := view.Names(frames)
		for _, p := range byScene[in.ID] {
			if p.Frames = names; !view.NeedsOf(p, in, lexicon).MetBy(frames) {
				reasons[p.Group] = "the frames do not show all that the answer rests on"
			}
		}
	})
	// Where edits were drawn along a generated walk, the set is of use even if no scan has frames of its own.
	drawn := slices.ContainsFunc(s.Probes, func(p record.Probe) bool { return len(p.Frames) > 0 })
	if err != nil && (!drawn || !errors.Is(err, dataset.ErrNoFrames)) {
		return err
	}
	if bare > 0 && o.Warn != nil {
		o.Warn("the frames of " + table.Plural(bare, "scan") + " have poses but no pictures, which a model will need")
	}
	for _, p := range open {
		if d.Scene(p.SceneID) == nil {
			reasons[p.Group] = "the scan is not among the scenes, so what its frames show is not known"
		} else if len(p.Frames) == 0 {
			reasons[p.Group] = noFrames
		}
	}
	rebalance(open, reasons)
	for _, reason := range reasons {
		s.skip(reason)
	}
	s.Probes = slices.DeleteFunc(all, func(p record.Probe) bool { return reasons[p.Group] != "" })
	return nil
}

// rebalance gives a reason to leave out each lone existence probe that has lost its counterpart with the other answer.
func rebalance(probes []*record.Probe, reasons map[string]string) {
	alone := lists.Filter(probes, func(p *record.Probe) bool {
		return p.Kind == record.Exist && p.Role == record.Original && p.Tags[record.SamplerTag] != "" && p.Tags[record.PairTag] == "" && reasons[p.Group] == ""
	})
	for _, same := range lo.GroupBy(alone, func(p *record.Probe) string { return p.Question }) {
		yes, no := lo.FilterReject(same, func(p *record.Probe, _ int) bool { return slices.Contains(p.Answers, "yes") })
		even := min(len(yes), len(no))
		for _, p := range slices.Concat(yes[even:], no[even:]) {
			reasons[p.Group] = "the probe that balanced its answer was left out"
		}
	}
}
