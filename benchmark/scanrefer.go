package benchmark

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

const scanReferName = "scanrefer"

// scanRefer reads ScanRefer with its own fields, and as zero-shot code bases keep it. Each description has one target.
var scanRefer = benchmark{
	reader: formats.QuestionFormat{
		Name: scanReferName,
		Fits: func(r *fileio.Record) bool { return describesTarget(r) && r.Has("object_id", "target_id") },
		Read: func(r *fileio.Record) (record.Probe, error) {
			p, err := readGrounding(r, "object_id", "target_id")
			if err == nil && len(p.Objects) != 1 {
				err = errors.New(`the description needs the id of one object; give it, or for none or several use "object_ids"`)
			}
			if kind := r.ID("eval_type", "unique_multiple"); kind == unique || kind == multiple {
				formats.SetTag(&p.Tags, record.TypeTag, kind)
			}
			return p, err
		},
		Finish: nameByAnnotation(func(p *record.Probe) string { return p.SceneID + "_" + strconv.Itoa(p.Objects[0]) }),
	},
	metrics:     []score.Custom{scanReferOverall()},
	tagByScenes: tagUnique,
}

// describesTarget reports whether a record is a description in a scan, and neither a question nor a model's reply.
func describesTarget(r *fileio.Record) bool {
	return r.Has("scene_id", "scan_id") && r.Has("description", "caption") && !r.Has("question") && !formats.HasBox(r)
}

// readGrounding reads a description whose targets' ids are in one of the fields.
func readGrounding(r *fileio.Record, fields ...string) (record.Probe, error) {
	targets, err := r.Ints(fields...)
	if err == nil && slices.ContainsFunc(targets, func(id int) bool { return id < 0 }) {
		err = errors.New("an object's id is negative; give the ids of the scan's annotation")
	}
	p := record.Probe{
		ID: r.ID("id", "question_id"), SceneID: r.ID("scene_id", "scan_id"), Question: r.Text("description", "caption"),
		Form: record.BoxForm, Objects: targets, Answers: []string{record.Pointing(targets)},
	}
	if name := strings.ReplaceAll(r.ID("object_name"), "_", " "); name != "" {
		p.ObjectNames = slices.Repeat([]string{name}, len(targets))
	}
	return p, err
}

// nameByAnnotation gives descriptions without ids their published keys, a prefix and the "ann_id", where those are all distinct.
func nameByAnnotation(prefix func(*record.Probe) string) func(*formats.QuestionFile) error {
	return func(f *formats.QuestionFile) error {
		ids := make([]string, len(f.Probes))
		for i := range f.Probes {
			r := &f.Records[i]
			if r.ID("id", "question_id") != "" || r.ID("ann_id") == "" {
				return nil
			}
			ids[i] = prefix(&f.Probes[i]) + "_" + r.ID("ann_id")
		}
		if len(lo.Uniq(ids)) == len(ids) {
			for i, id := range ids {
				f.Probes[i].ID, f.Probes[i].Group = id, id
			}
		}
		return nil
	}
}

// overallAs is a benchmark's headline, where that is one of our metrics that is a mean over the items.
func overallAs(key string) score.Custom {
	d := new(score.Result).Describe(key)
	return score.Custom{
		Descriptor: score.Descriptor{Key: "overall", Label: "Overall", Better: d.Better, Range: d.Range},
		Judge: func(it score.Item) []float64 {
			if value, ok := it.Metrics[key]; ok {
				return []float64{value / 100}
			}
			return nil
		},
	}
}

const unique, multiple = "unique", "multiple"

func scanReferOverall() score.Custom {
	overall := overallAs("acc_50")
	overall.Warn = func(items []score.Item) []string {
		if kind := items[0].Probe.Tags[record.TypeTag]; kind != unique && kind != multiple {
			return []string{"no breakdown into unique and multiple: it needs ScanNet's label table; put scannetv2-labels.combined.tsv beside Options.Scenes"}
		}
		// The whole benchmark describes an object about five times.
		if len(items) < 3*len(lo.UniqBy(items, func(it score.Item) string { return objectKey(it.Probe) })) {
			return []string{"a target is unique where no other described object of its scan has its class, so in a sample of the descriptions too many may be"}
		}
		return nil
	}
	return overall
}

// objectKey names a probe's one target as Scan2Cap's corpus does.
func objectKey(p *record.Probe) string {
	if len(p.Objects) == 0 {
		return p.SceneID
	}
	return p.SceneID + "|" + strconv.Itoa(p.Objects[0])
}

// scanReferClasses are the NYU40 classes that ScanRefer tells apart. All the others are one.
var scanReferClasses = []string{
	"cabinet", "bed", "chair", "sofa", "table", "door", "window", "bookshelf", "picture", "counter", "desk", "curtain",
	"refrigerator", "shower curtain", "toilet", "sink", "bathtub",
}

// tagUnique calls a target unique where no other described object of its scan has its class. A file's own word stands.
func tagUnique(probes, whole []record.Probe, scenes *scene.Dataset) {
	const nyu40 = "nyu40"
	translators := map[string]func(string) (string, bool){}
	classOf, members := map[string]string{}, map[string]int{}
	for i := range whole {
		p := &whole[i]
		s := scenes.Scene(p.SceneID)
		if s == nil || len(p.Objects) != 1 || s.Object(p.Objects[0]) == nil || classOf[objectKey(p)] != "" {
			continue
		}
		label, from := s.Object(p.Objects[0]).Label, cmp.Or(s.Vocabulary, scene.Raw)
		if scenes.Labels[nyu40] == nil && from != nyu40 {
			return
		} else if len(p.ObjectNames) > 0 && scenes.Labels[nyu40] != nil {
			label, from = p.ObjectNames[0], scene.Raw
		}
		if translators[from] == nil {
			translators[from] = scenes.Labels.Translator(from, nyu40)
		}
		class, known := translators[from](label)
		class = p.SceneID + " " + lo.Ternary(known && slices.Contains(scanReferClasses, class), class, "others")
		classOf[objectKey(p)] = class
		members[class]++
	}
	for i := range probes {
		p := &probes[i]
		if kind, class := p.Tags[record.TypeTag], classOf[objectKey(p)]; kind != unique && kind != multiple && class != "" {
			formats.SetTag(&p.Tags, record.TypeTag, lo.Ternary(members[class] == 1, unique, multiple))
		}
	}
}
