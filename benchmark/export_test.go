package benchmark

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

const chatSceneSuffix = " Answer the question using a single word or phrase."

type row = map[string]any

// twinnedProbes asks few questions of few scans, so that many draws repeat a (scene, question).
// Ids are numbers, and one question starts another.
func twinnedProbes() []record.Probe {
	var questions []record.Probe
	for i := range 36 {
		questions = append(questions, record.Probe{
			ID: fmt.Sprint(i), SceneID: fmt.Sprintf("scene%04d_00", i/3), Objects: []int{i + 1}, ObjectNames: []string{"lamp"},
			Question: []string{"What is on the desk", "What is on the desk by the door?", fmt.Sprintf("Where is the %d-inch TV?", i)}[i%3],
			Answers:  []string{"lamp", "red lamp"},
		})
	}
	return probes.WithRepeats(probes.RandomScene(questions, probes.RandomSceneOptions{Seed: 1}).Probes)
}

func exportRows(t *testing.T, set []record.Probe, o ExportOptions) (files [][]row) {
	t.Helper()
	written, err := Export(filepath.Join(t.TempDir(), "ScanQA_v1.0_val.json"), set, o)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range written {
		var rows []row
		data, _ := os.ReadFile(f.Path)
		if err := json.Unmarshal(data, &rows); err != nil {
			t.Fatal(err)
		}
		files = append(files, rows)
	}
	return files
}

// loaderFields names, for each format, the fields that its loaders read.
var loaderFields = map[string]struct{ id, scene, question, answers, objects string }{
	"scanqa":     {"question_id", "scene_id", "question", "answers", "object_ids"},
	"llava3d":    {"question_id", "video", "text", "answers", ""},
	"chat-scene": {"qid", "scene_id", "prompt", "ref_captions", "obj_id"},
}

func TestExportsMeetTheLoaders(t *testing.T) {
	set := twinnedProbes()
	for format := range loaderFields {
		t.Run(format, func(t *testing.T) { checkExport(t, set, format) })
	}
}

func checkExport(t *testing.T, set []record.Probe, format string) {
	f := loaderFields[format]
	files := exportRows(t, set, ExportOptions{Format: format})
	if len(files) != 2 || len(files[0]) >= 72 || len(files[1]) != 36 {
		t.Fatalf("want a main file without twins, and 36 repeats in a second")
	}
	asked, objects, placeholders := map[string]bool{}, map[string]bool{}, 0
	for _, r := range files[0] {
		if id, ok := r[f.id].(string); !ok || id == "" {
			t.Errorf("the id is not a string: %v", r)
		}
		answers, _ := r[f.answers].([]any)
		if len(answers) == 0 {
			t.Fatalf("no answers: %v", r)
		}
		if answers[0] == formats.Placeholder {
			placeholders++
		}
		scan := r[f.scene].(string)
		if strings.HasPrefix(scan, "scannet/") != (format == "llava3d") || scan[len(scan)-7:] > "0011_00" {
			t.Errorf("the scene is misnamed, or outside the questions' split: %v", r)
		}
		asked[scan+r[f.question].(string)], objects[fmt.Sprint(r[f.objects])] = true, true
	}
	if len(asked) != len(files[0]) || placeholders != len(asked)-36 {
		t.Errorf("%d rows, %d distinct, %d placeholders", len(files[0]), len(asked), placeholders)
	}
	if f.objects == "" {
		return
	}
	if len(objects) != 1 || !objects["[0]"] && !objects["0"] {
		t.Errorf("object ids are not constant: %v", objects)
	}
	first := exportRows(t, set, ExportOptions{Format: format, TrueObjects: true})[0][0]
	if got := strings.Trim(fmt.Sprint(first[f.objects]), "[]"); got != "1" {
		t.Errorf("with true objects: %v", first)
	}
}

// loops mimic how each code base saves its replies to an export.
var loops = map[string]struct {
	format string
	save   func(r row, reply string) row
}{
	"leo": {"scanqa", func(r row, reply string) row {
		return row{"scene_id": r["scene_id"], "instruction": fmt.Sprint("USER: ", r["question"], " ASSISTANT:"), "response_pred": reply}
	}},
	"ll3da": {"scanqa", func(r row, reply string) row {
		return row{fmt.Sprint(r["question_id"], "-", r["question"]): []string{reply}}
	}},
	"chat-scene's own preparation": {"scanqa", func(r row, reply string) row {
		return row{"scene_id": r["scene_id"], "qid": 0, "prompt": fmt.Sprint(r["question"], chatSceneSuffix), "pred": reply}
	}},
	"chat-scene": {"chat-scene", func(r row, reply string) row {
		return row{"scene_id": r["scene_id"], "qid": r["qid"], "prompt": r["prompt"], "pred": reply}
	}},
	"llava-3d": {"llava3d", func(r row, reply string) row {
		return row{"question_id": r["question_id"], "prompt": r["text"], "text": reply}
	}},
}

// replyTo is a model whose reply follows from its input, and differs on the second asking.
func replyTo(scene, question string, repeat bool) string {
	rng := seeded.Rand(0, strings.TrimPrefix(scene, "scannet/"), strings.TrimSuffix(question, chatSceneSuffix), fmt.Sprint(repeat))
	return []string{"lamp", "red lamp", "a box"}[rng.IntN(3)]
}

// runLoop answers an export in shuffled order, and pads it with rows whose replies differ.
func runLoop(t *testing.T, name string, rows []row, repeat bool) string {
	t.Helper()
	loop := loops[name]
	f := loaderFields[loop.format]
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	var saved []row
	for _, r := range rows {
		saved = append(saved, loop.save(r, replyTo(r[f.scene].(string), r[f.question].(string), repeat)))
	}
	for _, r := range rows[:3] {
		saved = append(saved, loop.save(r, "padding"))
	}
	text, _ := json.Marshal(saved)
	if name == "ll3da" { // one object, not a list
		text = []byte(strings.ReplaceAll(string(text[1:len(text)-1]), "},{", ","))
	}
	return testenv.File(t, "answers.json", string(text))
}

func TestAnswersToAnExportScoreAsADirectRun(t *testing.T) {
	set := twinnedProbes()
	var direct []record.Answer
	for _, p := range set {
		direct = append(direct, record.Answer{ID: p.ID, Answer: replyTo(p.SceneID, p.Question, p.Role == record.Repeat)})
	}
	want, err := score.Score(set, direct, score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, loop := range loops {
		t.Run(name, func(t *testing.T) {
			files := exportRows(t, set, ExportOptions{Format: loop.format})
			answers, err := readers().ReadAnswers(&formats.Questions{Probes: set}, runLoop(t, name, files[1], true), runLoop(t, name, files[0], false))
			if err != nil {
				t.Fatal(err)
			}
			got, err := score.Score(set, answers.Answers, score.Options{Malformed: answers.Malformed})
			if err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(got.Metrics, want.Metrics) || got.Counts.Duplicate != 6 || len(answers.Warnings) != 1 || !strings.Contains(answers.Warnings[0], "duplicate replies differ") {
				t.Errorf("got %v, %v, %v\nwant %v", got.Metrics, got.Counts, answers.Warnings, want.Metrics)
			}
		})
	}
}

func TestADirectRunsGapsStayGaps(t *testing.T) {
	twin := record.Probe{SceneID: "s", Question: "What?"}
	set := []record.Probe{twin, twin}
	set[0].ID, set[1].ID = "a", "b"
	answers, err := readers().ReadAnswers(&formats.Questions{Probes: set}, testenv.File(t, "a.jsonl", `{"id":"a","answer":"x","probes_hash":"1"}`))
	if err != nil || slices.ContainsFunc(answers.Answers, func(a record.Answer) bool { return a.ID == "b" }) {
		t.Errorf("got %+v", cmp.Or[any](err, answers))
	}
}

func TestExportedInstructionsFollowTheForm(t *testing.T) {
	for _, c := range []struct {
		probe record.Probe
		brief bool
	}{
		{record.Probe{Question: "What is on the desk?"}, true},
		{record.Probe{Question: "Is there a desk?", Form: record.YesNoForm}, true},
		{record.Probe{Question: "What is in this room?", Kind: record.Describe}, false},
		{record.Probe{Question: "Tell me about the room.", Form: record.DescriptionForm}, false},
		{record.Probe{Question: "Describe the room in detail."}, false},
		{record.Probe{Question: "Where is the desk?", Form: record.BoxForm}, false},
		{record.Probe{Question: "Why is it dark? Answer in a sentence."}, false},
		{record.Probe{Question: "Which side?", Choices: []string{"left", "right"}}, false},
	} {
		c.probe.ID, c.probe.SceneID = "q", "scene0000_00"
		for format, fields := range loaderFields {
			want := c.probe.Prompt()
			if c.brief && format == "chat-scene" {
				want += chatSceneSuffix
			}
			if got := exportRows(t, []record.Probe{c.probe}, ExportOptions{Format: format})[0][0][fields.question]; got != want {
				t.Errorf("%s asks %q, want %q", format, got, want)
			}
		}
	}
}
