package benchmark

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

const scan2CapName = "scan2cap"

// scan2Cap reads the corpus that code bases make of ScanRefer: each object's descriptions, under "scan|id".
// ScanRefer's own file serves too; see [Questions.suit].
var scan2Cap = benchmark{
	reader: formats.QuestionFormat{
		Name: scan2CapName, Certain: true,
		Unwrap: corpusEntries,
		Fits:   func(r *fileio.Record) bool { return r.Has(corpusField) },
		Read:   readCorpusEntry,
	},
	metrics: []score.Custom{overallAs("cider_50")},
	rules:   map[string]runRules{"": {settle: missUncaptioned}, "chat-scene": {settle: lastCaptionCounts}},
}

const corpusField = "corpus_key"

var corpusKey = regexp.MustCompile(`^([^|]+)\|(\d{1,9})(?:\|.*)?$`)

func corpusEntries(document *fileio.Record) []fileio.Record {
	if len(document.Fields) == 0 || !corpusKey.MatchString(document.Fields[0].Name) {
		return nil
	}
	return lists.Map(document.Fields, func(f fileio.Field) fileio.Record {
		return fileio.Record{Line: document.Line, Fields: []fileio.Field{
			{Name: corpusField, Value: gjson.Result{Type: gjson.String, Str: f.Name}}, {Name: "captions", Value: f.Value},
		}}
	})
}

func readCorpusEntry(r *fileio.Record) (record.Probe, error) {
	key, captions := corpusKey.FindStringSubmatch(r.ID(corpusField)), formats.Truths(r, "captions")
	if key == nil || len(captions) == 0 {
		return record.Probe{}, fmt.Errorf(`%.60q must be a scan and an object's id, as in "scene0011_00|5", and hold that object's descriptions`, r.ID(corpusField))
	}
	id, err := strconv.Atoi(key[2])
	p := captionProbe(key[1], id)
	p.Answers = lists.Map(captions, func(caption string) string { return strings.TrimSuffix(strings.TrimPrefix(caption, "sos "), " eos") })
	return p, err
}

func captionProbe(scan string, id int) record.Probe {
	p := record.Probe{
		Kind: record.QA, Role: record.Original, SceneID: scan, Objects: []int{id}, Form: record.CaptionForm, Benchmark: scan2CapName,
		Question: fmt.Sprintf("Describe object %d and where it is.", id),
	}
	p.ID = objectKey(&p)
	p.Group = p.ID
	return p
}

// suit returns the questions that an answer file is for. ScanRefer's descriptions are also Scan2Cap's references,
// so only the answers tell which of the two is meant.
func (q *Questions) suit(models ...Model) *Questions {
	if len(models) == 0 || len(models[0].Runs) == 0 || len(models[0].Runs[0]) == 0 || len(q.Probes) == 0 ||
		slices.ContainsFunc(q.Probes, func(p record.Probe) bool { return p.Benchmark != scanReferName || len(p.Objects) != 1 }) ||
		!formats.HoldsCaptions(models[0].Runs[0][0]) {
		return q
	}
	captions := *q
	captions.Format, captions.Probes, captions.whole = scan2CapName, byObject(q.Probes), byObject(q.whole)
	return &captions
}

// byObject makes each object's descriptions the references of one caption.
func byObject(descriptions []record.Probe) (captions []record.Probe) {
	at := map[string]int{}
	for i := range descriptions {
		p := &descriptions[i]
		if p.Role != record.Original || len(p.Objects) != 1 {
			continue
		}
		k, seen := at[objectKey(p)]
		if !seen {
			k, at[objectKey(p)], captions = len(captions), len(captions), append(captions, captionProbe(p.SceneID, p.Objects[0]))
		}
		captions[k].Answers = append(captions[k].Answers, p.Question)
	}
	return captions
}

// missUncaptioned is how the benchmark counts an object that the model did not find: as a miss, and not as a gap in the run.
func missUncaptioned(r *run, _ bool) error {
	known := idSet(r.items)
	if !slices.ContainsFunc(r.Answers, func(a record.Answer) bool { return known[a.ID] && a.Box != "" }) {
		return nil
	}
	answered := lo.SliceToMap(r.Answers, func(a record.Answer) (string, bool) { return a.ID, true })
	found, missed := lo.FilterReject(r.items, func(p record.Probe, _ int) bool { return answered[p.ID] })
	if len(missed) == 0 {
		return nil
	}
	for i := range missed {
		a := r.Answers[0] // for what it says of the run
		r.Answers = append(r.Answers, record.Answer{ID: missed[i].ID, Answer: reply.Nowhere, Box: reply.Nowhere, Model: a.Model})
	}
	warning := fmt.Sprintf("%s of %s without a caption, counted as missed, such as %q", table.Count(len(missed)), table.Plural(len(r.items), "object"), missed[0].ID)
	scans := func(probes []record.Probe) []string {
		return lo.UniqMap(probes, func(p record.Probe, _ int) string { return p.SceneID })
	}
	if bare := lo.Without(scans(missed), scans(found)...); len(bare) > 0 {
		warning += fmt.Sprintf("; %s without any, so a shard may be missing", table.Plural(len(bare), "scan"))
	}
	r.Warnings = append(r.Warnings, warning)
	return nil
}

// lastCaptionCounts follows Chat-Scene, where an object's later caption replaces an earlier one.
func lastCaptionCounts(r *run, partial bool) error {
	first := lo.UniqBy(r.Answers, func(a record.Answer) string { return a.ID })
	slices.Reverse(r.Answers)
	last := lo.KeyBy(lo.UniqBy(r.Answers, func(a record.Answer) string { return a.ID }), func(a record.Answer) string { return a.ID })
	if n := lo.CountBy(first, func(a record.Answer) bool { return a.Answer != last[a.ID].Answer || a.Box != last[a.ID].Box }); n > 0 {
		r.Warnings = slices.DeleteFunc(r.Warnings, func(w string) bool { return strings.Contains(w, formats.FirstCounts) })
		r.Warnings = append(r.Warnings, "protocol chat-scene: of an object's several captions the last counts. That changed "+table.Plural(n, "item"))
	}
	return missUncaptioned(r, partial)
}
