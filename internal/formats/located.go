package formats

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// The fields of a reply that says where something is.
var (
	boxColumns      = []string{"box", "boxes", "pred_box", "pred_boxes", "pred_bbox", "bbox", "aabb"}
	proposalColumns = []string{"pred_ids", "pred_id"}
	targetColumns   = []string{"gt_id", "object_id", "target_id"}
	saidColumns     = slices.Concat(replyColumns, []string{"pred_response"})
	captionColumns  = slices.Concat(saidColumns, []string{"pred_caption", "caption"})
)

// HasBox reports whether a record holds a box, or the id of a proposal, in a field of its own.
func HasBox(r *fileio.Record) bool { return r.Has(boxColumns...) || r.Has(proposalColumns...) }

// HoldsCaptions reports whether an answer file gives each object words and a box, and not just a box. Chat-Scene writes
// a "pred_id" for every task, so most of its texts must be sentences and no references may be ids.
func HoldsCaptions(path string) bool {
	records := peek(path, Columns{})
	records = records[:min(len(records), 5*sampled)]
	return 2*lo.CountBy(records, func(r fileio.Record) bool {
		caption := r.Text(captionColumns...)
		if !r.Has(saidColumns...) && !r.Has("pred_caption") && r.Has("ann_id") { // "caption" repeats the question
			return false
		}
		_, _, isPlace := (&record.Probe{Form: record.BoxForm, Answers: []string{caption}}).Targets()
		return HasBox(&r) && !isPlace && len(strings.Fields(caption)) > 1 && !strings.Contains(r.Text("ref_captions"), "<OBJ")
	}) > len(records)
}

// locatedFormat returns the format of replies to questions for boxes or captions, or nil where the file
// has ids and plain texts, as any other format does.
func (a *answerReader) locatedFormat(path string, records []fileio.Record) *answerFormat {
	said, captions := saidColumns, len(a.probes) > 0 && a.probes[0].Form == record.CaptionForm
	if captions {
		said = captionColumns
	}
	if named := a.questions.Named.Reply; named != "" {
		said = []string{named}
	}
	fits := func(r *fileio.Record) bool { return r.Has(said...) || r.Has("error") || !captions && HasBox(r) }
	if !slices.ContainsFunc(a.probes, func(p record.Probe) bool { return p.Locates() }) || !slices.ContainsFunc(records, func(r fileio.Record) bool {
		return fits(&r) && !r.Has("probes_hash") && (HasBox(&r) || r.Get(said...).Type == gjson.JSON || !r.Has(idColumns...) || r.Has("gt_id"))
	}) {
		return nil
	}
	if a.places == nil {
		a.places = &placer{lookup: a.lookup, taken: make([]bool, len(a.probes))}
	}
	scan := scanInPath.FindString(filepath.Base(path)) // Multi3DRefer's scorer reads a file for each scan
	return &answerFormat{name: "boxes", fits: fits, read: func(r *fileio.Record) (out reply, err error) {
		out.scene, out.Model, out.Finish = cmp.Or(r.ID(sceneColumns...), r.ID(sceneNameColumns...)), r.Text("model"), r.ID("finish")
		switch text := r.Nested(said...); {
		case r.Get("error").Type == gjson.String && r.ID("error") != "":
			out.Error = r.ID("error")
		case captions:
			out.Answer.Answer, err = replyText(r, said...)
			out.Box = boxText(r)
		case !text.Exists():
			out.Answer.Answer = boxText(r)
		case text.IsArray() && len(text.Array()) == 1 && text.Get("0").Type == gjson.String:
			out.Answer.Answer = text.Get("0").Str
		default:
			out.Answer.Answer = listText(text)
		}
		if err == nil {
			err = a.places.place(r, cmp.Or(out.scene, scan), &out)
		}
		return out, err
	}}
}

// boxText returns a record's boxes, or else its proposals, as a reply would give them.
func boxText(r *fileio.Record) string {
	if r.Has(boxColumns...) {
		return listText(r.Nested(boxColumns...))
	}
	if ids, err := r.Ints(proposalColumns...); err == nil && r.Has(proposalColumns...) && !slices.ContainsFunc(ids, func(id int) bool { return id < 0 }) {
		return record.Pointing(ids)
	}
	return r.Text(proposalColumns...)
}

// listText is a value as text, where an empty list says that nothing fits.
func listText(v gjson.Result) string {
	if v.IsArray() && len(v.Array()) == 0 {
		return record.Pointing(nil)
	}
	return fileio.Text(v)
}

// A placer finds the questions of replies that have no id, by what they say of their scan, target and text.
type placer struct {
	*lookup
	taken  []bool
	inScan map[string][]int
	texts  []string // each question in loose form, without its closing sign
}

func (pl *placer) index() {
	pl.inScan, pl.texts = map[string][]int{}, make([]string, len(pl.probes))
	for i := range pl.probes {
		if p := &pl.probes[i]; p.Role != record.Repeat {
			pl.inScan[p.SceneID], pl.texts[i] = append(pl.inScan[p.SceneID], i), strings.TrimRight(looseForm(p.Question), " .,;:!?'\")")+" "
		}
	}
}

// place gives a reply the id of its question. Among questions that it fits alike, replies are taken in order.
func (pl *placer) place(r *fileio.Record, scan string, out *reply) error {
	// Chat-Scene's qid is a filler.
	if out.ID = r.ID(lo.Without(idColumns, "qid")...); out.ID == "" && !r.Has("gt_id") {
		out.ID = r.ID("qid")
	}
	if _, known := pl.find(out.ID); known || out.ID != "" && !r.Has(targetColumns...) && !r.Has("ann_id") {
		return nil
	}
	if scan == "" {
		return errors.New(`the reply has neither an "id" nor a "scene_id"`)
	}
	fitting, err := pl.fitting(r, scan)
	if err != nil || len(fitting) == 0 {
		out.ID = strings.Join(strings.Fields(fmt.Sprintf("%s %s %s (line %d)", scan, r.ID(targetColumns...), r.ID("ann_id"), r.Line)), " ")
		return err
	}
	at := fitting[max(0, slices.IndexFunc(fitting, func(i int) bool { return !pl.taken[i] }))]
	if slices.ContainsFunc(fitting, func(i int) bool {
		return !slices.Equal(pl.probes[i].Objects, pl.probes[at].Objects) && pl.texts[i] != pl.texts[at]
	}) {
		out.caveat = "fit several questions with other targets, and are joined in order within their scan; this holds only if the loop kept that order"
	}
	out.ID, pl.taken[at] = pl.probes[at].ID, true
	return nil
}

// fitting returns the questions of a scan that agree with all that a reply says of them.
func (pl *placer) fitting(r *fileio.Record, scan string) ([]int, error) {
	if pl.inScan == nil {
		pl.index()
	}
	target, err := r.Ints(targetColumns...)
	if err != nil {
		return nil, err
	}
	targets, notIDs := r.Ints("object_ids", "ref_captions")
	listed, annotation, kind := notIDs == nil && r.Has("object_ids", "ref_captions"), r.ID("ann_id"), r.ID("eval_type", "type_info")
	slices.Sort(targets)
	fitting := lists.Filter(pl.inScan[scan], func(i int) bool {
		p := &pl.probes[i]
		if p.Tags[record.TargetsTag] != "" { // where the one target is a filler
			return !listed || slices.Equal(targets, slices.Sorted(slices.Values(p.Objects)))
		}
		return len(target) == 0 || slices.Equal(target, p.Objects)
	})
	if len(fitting) == 0 || pl.probes[fitting[0]].Form == record.CaptionForm {
		if len(target) == 0 {
			return nil, lo.Ternary(len(fitting) > 0, errors.New(`the caption does not say which object it is for; add that object's "gt_id"`), nil)
		}
		return fitting, nil
	}
	if annotation != "" && strings.HasPrefix(pl.probes[fitting[0]].ID, scan+"_") {
		return lists.Filter(fitting, func(i int) bool { return strings.HasSuffix(pl.probes[i].ID, "_"+annotation) }), nil
	}
	fitting = pl.narrow(fitting, func(p *record.Probe) bool { return p.Tags[record.TypeTag] == kind })
	asked := looseForm(r.Text("prompt", "question", "description", "utterance", "caption"))
	likeness := lists.Map(fitting, func(i int) float64 { return pl.likeness(asked, i) })
	best := slices.Max(likeness)
	return lo.Filter(fitting, func(_, k int) bool { return likeness[k] == best }), nil
}

// likeness is the length of a question that a prompt holds whole. Otherwise it is the share of its words that the
// prompt has, since copies of a benchmark are tokenized and trimmed in different ways.
func (pl *placer) likeness(asked string, i int) float64 {
	if strings.Contains(asked, pl.texts[i]) {
		return float64(len(pl.texts[i]))
	}
	words := strings.Fields(pl.texts[i])
	return float64(lo.CountBy(words, func(w string) bool { return strings.Contains(asked, " "+w+" ") })) / float64(max(len(words), 1))
}
