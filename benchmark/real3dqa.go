package benchmark

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// real3DQA reads the prediction files of Real-3DQA, which hold their truths: one for the debiased set,
// or four for the turned sets.
var real3DQA = benchmark{
	reader: formats.QuestionFormat{
		Name: "real-3dqa", Log: true, Fits: formats.IsReal3DQA, Join: joinTurnedSets,
		Read: func(r *fileio.Record) (record.Probe, error) {
			p := record.Probe{
				ID: r.ID("question_id"), SceneID: r.ID("scene_id", "scan_id"), Context: r.Text("situation"),
				Question: r.Text("question", "instruction"), Answers: formats.Truths(r, "response_gt"), Form: record.TextForm,
			}
			if p.Question == "" {
				p.Question = fmt.Sprintf("(question %s, whose text is not in the file)", p.ID)
			} else if r.Has("question") {
				p.Tags = map[string]string{record.TypeTag: sqa3DType(p.Question)}
			}
			return p, nil
		},
	},
	metrics: []score.Custom{situatedOverall},
	tag:     groupTurns,
}

// situatedOverall is the headline of SQA3D and Real-3DQA: vrs where questions are turned, and otherwise em.
var situatedOverall = score.Custom{
	Descriptor: score.Descriptor{Key: score.Overall, Label: "Overall", Better: score.Higher, Range: stats.Proportion},
	Reduce: func(group []score.Item) []float64 {
		key := map[record.Kind]string{record.QA: "em", record.Situated: "vrs"}[group[0].Probe.Kind]
		if value, ok := group[0].Metrics[key]; ok {
			return []float64{value / 100}
		}
		return nil
	},
}

// joinTurnedSets reads one file alone, or four as the sets at 0°, 90°, 180° and 270°.
func joinTurnedSets(f *formats.QuestionFormat, path string, records []fileio.Record, named []string) (*formats.Questions, string, error) {
	all, err := readPredictions(f, path, records)
	if err != nil {
		return nil, "", err
	}
	if !slices.ContainsFunc(all.Probes, func(p record.Probe) bool { return p.SceneID != "" }) {
		all.Warnings = append(all.Warnings, path+`: names no scans, so the intervals take each question for a room and are too narrow; save "scene_id" with each reply`)
	}
	if len(named) != record.Headings-1 {
		return all, "", nil
	}
	sets, ids := [][]record.Probe{all.Probes}, [][]string{idsOf(all.Probes)}
	for _, other := range named {
		records, err := fileio.ReadRecords(other)
		if err != nil {
			return nil, "", err
		}
		q, err := readPredictions(f, other, records)
		if err != nil {
			return nil, "", err
		}
		sets, ids = append(sets, q.Probes), append(ids, idsOf(q.Probes))
	}
	base := formats.BaseIDs(ids)
	if base == nil { // four shards of one set
		return all, "", nil
	}
	all.Probes, all.Partners = nil, named
	seen := map[string]bool{}
	for k, set := range sets {
		for i, p := range set {
			p.ID = formats.TurnedID(base[k][i], k)
			turn(&p, base[k][i], k, !seen[base[k][i]])
			all.Probes, seen[p.Group] = append(all.Probes, p), true
		}
	}
	return all, "", nil
}

func idsOf(probes []record.Probe) []string {
	return lists.Map(probes, func(p record.Probe) string { return p.ID })
}

// readPredictions takes a repeated id for a loader's padding.
func readPredictions(f *formats.QuestionFormat, path string, records []fileio.Record) (*formats.Questions, error) {
	for i := range records {
		if r := &records[i]; r.Err != nil || !f.Fits(r) {
			return nil, fileio.Errorf(path, r.Line, `is no prediction for Real-3DQA; give it "question_id", "response_gt" and "response_pred"`)
		}
	}
	row := 0
	return f.ReadAll(path, lo.UniqBy(records, func(r fileio.Record) string {
		row++
		return cmp.Or(r.ID("question_id"), fmt.Sprint("row-", row))
	}))
}

// turn makes a probe the k-th heading of a group.
func turn(p *record.Probe, group string, k int, first bool) {
	p.Kind, p.Group, p.Role = record.Situated, group, lo.Ternary(first, record.Original, record.Variant)
	p.Tags = lo.Assign(p.Tags, map[string]string{record.TurnedTag: strconv.Itoa(90 * k)})
}

// groupTurns finds the turned sets within one file, where a turned id is the base id with 01, 02 or 03 appended.
// Most questions must be in such fours, since ids that count up from 1 make a few by chance.
func groupTurns(probes []record.Probe) {
	byID := make(map[string]*record.Probe, len(probes))
	for i := range probes {
		if probes[i].Kind != record.QA {
			return
		}
		byID[probes[i].ID] = &probes[i]
	}
	var fours [][]*record.Probe
	for id, p := range byID {
		if four := []*record.Probe{p, byID[id+"01"], byID[id+"02"], byID[id+"03"]}; !slices.Contains(four, nil) {
			fours = append(fours, four)
		}
	}
	if 2*record.Headings*len(fours) <= len(probes) {
		return
	}
	slices.SortFunc(fours, func(a, b []*record.Probe) int { return cmp.Compare(a[0].ID, b[0].ID) })
	for _, four := range fours {
		for k, p := range four {
			turn(p, four[0].ID, k, k == 0)
		}
	}
	for i := range probes {
		probes[i].Kind = record.Situated // so the rest are reported as lacking a heading
	}
}
