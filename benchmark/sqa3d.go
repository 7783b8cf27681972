package benchmark

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// sqa3D reads SQA3D from either of its two files, or from both.
var sqa3D = benchmark{
	reader: formats.QuestionFormat{
		Name: "sqa3d", Certain: true,
		Fits: func(document *fileio.Record) bool { return sqa3DPart(document) != "" },
		Join: func(f *formats.QuestionFormat, path string, records []fileio.Record, named []string) (*formats.Questions, string, error) {
			if half := sqa3DHalfOf(path, records); half != nil {
				return half.read(f, named)
			}
			return nil, "", fileio.Errorf(path, records[1].Line, "more follows SQA3D's one JSON object; keep each in a file of its own")
		},
		Read: func(r *fileio.Record) (record.Probe, error) {
			question := r.Text("question")
			return record.Probe{
				ID: r.ID("question_id"), SceneID: r.ID("scene_id"), Context: r.Text("situation"), Question: question,
				Tags: map[string]string{record.TypeTag: sqa3DType(question)},
			}, nil
		},
	},
	metrics: []score.Custom{situatedOverall},
	tag:     groupTurns,
	export:  exportSQA3D,
	holds:   func(p *record.Probe) bool { return p.SourcePose != nil || p.Viewpoint != nil },
}

// sqa3DType is the type that SQA3D's tables use: how the question starts, so "Isn't" is of the type Is.
func sqa3DType(question string) string {
	question = strings.ToLower(strings.TrimSpace(question))
	for _, name := range []string{"What", "Is", "How", "Can", "Which"} {
		if strings.HasPrefix(question, strings.ToLower(name)) {
			return name
		}
	}
	return "Other"
}

// An sqa3DHalf is one of SQA3D's two files: the questions, or the annotations that answer them.
type sqa3DHalf struct {
	path    string
	part    string // "questions" or "annotations"
	records []fileio.Record
}

// sqa3DPart returns which of the two a document is, or "".
func sqa3DPart(document *fileio.Record) string {
	for _, half := range [][2]string{{"questions", "situation"}, {"annotations", "answers"}} {
		list := document.Get(half[0])
		if first := fileio.NewRecord(0, list.Get("0")); list.IsArray() && first.Has("question_id") && first.Has(half[1]) {
			return half[0]
		}
	}
	return ""
}

// sqa3DHalfOf returns nil for any other file.
func sqa3DHalfOf(path string, records []fileio.Record) *sqa3DHalf {
	if len(records) != 1 || sqa3DPart(&records[0]) == "" {
		return nil
	}
	half := &sqa3DHalf{path: path, part: sqa3DPart(&records[0])}
	_, half.records = records[0].Children(records[0].Get(half.part))
	return half
}

// read joins the file to its other half, which it looks for among the named files and then beside it.
func (h *sqa3DHalf) read(f *formats.QuestionFormat, named []string) (q *formats.Questions, partner string, err error) {
	other, err := h.otherHalf(named)
	if err != nil {
		return nil, "", err
	}
	questions, annotations := h, other
	if h.part == "annotations" {
		questions, annotations = other, h
	}
	if questions == nil {
		return nil, "", fileio.Errorf(h.path, 0, "holds SQA3D's annotations without its questions; put v1_balanced_questions_*.json of the same split beside it")
	}
	if q, err = f.ReadAll(questions.path, questions.records); err != nil {
		return nil, "", err
	}
	if other == nil {
		q.Warnings = append(q.Warnings, h.path+": SQA3D's annotations are not beside it, so the truth is unknown; "+
			"put v1_balanced_sqa_annotations_*.json of the same split there")
		return q, "", nil
	}
	annotations.answer(q)
	if err := estimateViewpoints(q.Probes, filepath.Dir(annotations.path)); err != nil {
		q.Warnings = append(q.Warnings, err.Error()+"; the questions get no viewpoint from it")
	}
	return q, other.path, nil
}

func (h *sqa3DHalf) answer(q *formats.Questions) {
	byID := make(map[string]*fileio.Record, len(h.records))
	for i := range h.records {
		byID[h.records[i].ID("question_id")] = &h.records[i]
	}
	unknown := 0
	for i := range q.Probes {
		p := &q.Probes[i]
		if r := byID[p.ID]; r != nil {
			p.Answers, p.SourcePose = formats.Truths(r, "answers"), sqa3DPose(r)
		}
		if len(p.Answers) == 0 {
			unknown++
		}
	}
	if unknown > 0 {
		q.Warnings = append(q.Warnings, fileio.Errorf(h.path, 0, "has no answer for %d of the %d questions, so their truth is unknown", unknown, len(q.Probes)).Error())
	}
}

// otherHalf tries the named files, then the name that the release gives it, then the folder's JSON files.
func (h *sqa3DHalf) otherHalf(named []string) (*sqa3DHalf, error) {
	folder, name := filepath.Split(h.path)
	usual := filepath.Join(folder, strings.NewReplacer("sqa_annotations", "questions", "questions", "sqa_annotations").Replace(name))
	for _, path := range append(named[:len(named):len(named)], usual) {
		other, err := h.pairedWith(path)
		if _, absent := os.Stat(path); other != nil || err != nil && absent == nil {
			return other, err
		}
	}
	const largest = 64 << 20                               // several times the release's largest file
	entries, _ := os.ReadDir(filepath.Clean(folder + ".")) // a folder that cannot be listed offers no file
	var found *sqa3DHalf
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest || !strings.Contains(entry.Name(), ".json") {
			continue
		}
		other, _ := h.pairedWith(path) // a neighbour that cannot be read is not ours to report
		if other != nil && found != nil {
			return nil, fileio.Errorf(h.path, 0, "both %s and %s hold its %s; move one away", found.path, path, other.part)
		}
		if other != nil {
			found = other
		}
	}
	return found, nil
}

// pairedWith returns the file at path if it is the other part and shares a question.
func (h *sqa3DHalf) pairedWith(path string) (*sqa3DHalf, error) {
	if path == filepath.Clean(h.path) {
		return nil, nil
	}
	records, err := fileio.ReadRecords(path)
	other := sqa3DHalfOf(path, records)
	if other == nil || other.part == h.part {
		return nil, err
	}
	ids := make(map[string]bool, len(h.records))
	for i := range h.records {
		ids[h.records[i].ID("question_id")] = true
	}
	for i := range other.records {
		if ids[other.records[i].ID("question_id")] {
			return other, nil
		}
	}
	return nil, nil
}
