package audit

import (
	"fmt"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// frameCounts are the numbers of frames that models are commonly shown.
var frameCounts = []int{8, 16, 32}

// Unseen says how much of a benchmark cannot be answered from some evenly spaced frames of each scan.
type Unseen struct {
	Frames       int `json:"frames"`
	Unanswerable int `json:"unanswerable"`
	// Share is of the questions that could be checked: those that rest on annotated objects of a scan with frames.
	Share score.Metric `json:"share"`
}

// CheckFrames sets Unseen, for the usual numbers of frames and for another, unless that is 0.
// A question that names its own frames is not checked.
func (r *Result) CheckFrames(source view.Source, another int, scenes *scene.Dataset, lexicon *scene.Lexicon) error {
	counts, byScene := lists.Distinct(lo.Compact(append([]int{another}, frameCounts...))), map[string][]*Item{}
	for i := range r.Items {
		if item := &r.Items[i]; item.hasScene && item.probe.Image == "" && len(item.probe.Frames) == 0 {
			byScene[item.SceneID] = append(byScene[item.SceneID], item)
		}
	}
	samples, failed, filmed, checked := make([]stats.Sample, len(counts)), make([]int, len(counts)), 0, 0
	err := source.Each(lists.Map(slices.Sorted(maps.Keys(byScene)), scenes.Scene), counts, func(s *scene.Scene, w *view.Walk) {
		shown := lists.Map(counts, w.Shown)
		filmed++
		for _, item := range byScene[s.ID] {
			needs := view.NeedsOf(item.probe, s, lexicon)
			if len(needs) == 0 {
				continue
			}
			checked++
			for i, frames := range shown {
				met := needs.MetBy(frames)
				if samples[i].Add(item.probe.RoomID(), lo.Ternary(met, 0, 1.0), 1); !met {
					failed[i], item.UnanswerableAt = failed[i]+1, append(item.UnanswerableAt, counts[i])
				}
			}
		}
	})
	if err != nil {
		return err
	}
	for i, n := range counts {
		r.Unseen = append(r.Unseen, Unseen{n, failed[i], share(&samples[i])})
	}
	if filmed < len(byScene) {
		r.Warnings = append(r.Warnings, fmt.Sprintf("no frames were found of %s of %s, whose questions are not held against frames",
			table.Count(len(byScene)-filmed), table.Plural(len(byScene), "scan")))
	}
	if checked == 0 {
		r.Warnings = append(r.Warnings, "no question was held against frames: each names its own, or rests on no annotated object")
	}
	return nil
}

func (r *Result) unseenTables() []table.Table {
	if len(r.Unseen) == 0 || r.Unseen[0].Share.N == 0 {
		return nil
	}
	t := table.Table{Title: "Questions that evenly spaced frames cannot answer", Header: []string{"frames", "questions", "share (95% interval)"}}
	for _, u := range r.Unseen {
		t.Add(u.Frames, table.Count(u.Unanswerable), summary.WithInterval(u.Share))
	}
	checked := r.Unseen[0].Share
	t.Notes = []string{fmt.Sprintf("of %s in %s whose scan has frames and whose answer rests on annotated objects",
		table.Plural(checked.N, "question"), table.Plural(checked.Rooms, "room"))}
	return []table.Table{t}
}
