package benchmark

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func describe(q *Questions, err error) string {
	if err != nil {
		return "error: " + err.Error()
	}
	out := q.Format
	for _, p := range q.Probes {
		out += fmt.Sprintf(" <%s|%s%s|%s|%s|%q|%v>", p.ID, p.SceneID, p.Image, p.Context, p.Question, p.Answers, p.Tags)
	}
	return out + " " + strings.Join(q.Warnings, " ")
}

const problems = `{"1":{"question":"Heavier?","choices":["Tin","tin"],"answer":1,"hint":"Weigh.","image":"image.png","split":"test"},
"2":{"question":"Older?","choices":["oak","elm"],"answer":0,"hint":"","image":null,"split":"val"}}`

func TestQuestionFormats(t *testing.T) {
	for name, c := range map[string]struct{ file, want string }{
		"beacon3d":          {`[{"question_id":"a","scene_id":"s","question":"Q?","answers":["x"],"tag":"class"}]`, `scanqa <a|s||Q?|["x"]|map[tag:class]>`},
		"no truth":          {`[{"question_id":"a","scene_id":"s","question":"Q?"}]`, `<a|s||Q?|[]|`},
		"unknown as answer": {`[{"answers":["unknown"],"question_id":"a","scene_id":"s","question":"Q?"}]`, `["unknown"]`},
		"3d-pope": {`[{"id":"a","scene_id":"s","conversations":[{"value":"A harp?\n<image>"}],"ground_truth_answer":"no","question_type":"popular","template":"t"}]`,
			`3d-pope <a|s||A harp?|["no"]|map[sampler:popular template:t]>`},
		"pope":            {`{"question_id":1,"image":"i.jpg","text":"A harp?","label":"no"}`, `pope <1|i.jpg||A harp?|["no"]|`},
		"scienceqa":       {problems, `scienceqa <1|1/image.png|Weigh.|Heavier?|["tin"]|map[split:test]> `},
		"scienceqa range": {`{"id":"1","question":"Q?","choices":["a","b"],"answer":2,"hint":""}`, `count them from 0`},
		"no ids":          {"Question,Answer,Level\nQ?,NA,easy\nR?,,hard\n", `table <row-1|||Q?|["NA"]|map[level:easy]> <row-2|||R?|[]|`},
		"letters":         {"id,question,A,B,C,answer\na,Q?,None,NA,,b\n", `<a|||Q?|["NA"]|map[]>`},
		"python list":     {"question,choices,answer\nQ?,\"['oak', 'elm']\",Elm\n", `["elm"]`},
		"letter or text":  {"question,A,B,answer\nQ?,B,A,A\n", `may mean ["A"] or ["B"]`},
		"from 0 or 1":     {"question,A,B,answer\nQ?,oak,elm,1\n", `may mean ["elm"] or ["oak"]`},
		"from 0":          {"question,A,B,answer\nQ?,oak,elm,1\nR?,oak,elm,0\n", `Q?|["elm"]`},
		"not a choice":    {"question,A,B,answer\nQ?,oak,elm,ash\n", `:2: record 1: the answer ["ash"] does not name`},
		"repeated option": {"question,A,B,answer\nQ?,oak,oak,B\n", `list an option twice`},
		"answers":         {`{"id":"a","answer":"x"}`, `holds answers`},
	} {
		if got := describe(ReadQuestions(testenv.File(t, "file", c.file))); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestAnotherSplitCanBeChosen(t *testing.T) {
	q, err := ReadQuestions(testenv.File(t, "problems.json", problems))
	if err != nil || len(q.Warnings) != 1 {
		t.Fatal(describe(q, err))
	}
	if err := q.UseSplit("val"); err != nil || len(q.Probes) != 1 || q.Probes[0].ID != "2" || len(q.Warnings) > 0 {
		t.Error(describe(q, err))
	}
	if q.UseSplit("dev") == nil {
		t.Error("an unknown split was taken")
	}
}

func TestSQA3DFindsItsOtherHalf(t *testing.T) {
	const notes = `{"annotations":[{"question_id":7,"answers":[{"answer":"left"}]}]}`
	const want = `sqa3d <7|s|I sit.|What's near?|["left"]|map[type:What]> `
	questions := testenv.File(t, "q.json", `{"questions":[{"question_id":7,"scene_id":"s","situation":"I sit.","question":"What's near?"}]}`)
	if got := describe(ReadQuestions(questions)); !strings.Contains(got, "the truth is unknown") {
		t.Errorf("alone: %s", got)
	}
	if got := describe(ReadQuestions(testenv.File(t, "a.json", notes), questions)); got != want {
		t.Errorf("both named: %s", got)
	}
	beside := filepath.Join(filepath.Dir(questions), "notes.json")
	if err := os.WriteFile(beside, []byte(notes), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{questions, beside} {
		if got := describe(ReadQuestions(path)); got != want {
			t.Errorf("%s: %s", path, got)
		}
	}
}

func TestAnExportsPlaceholderIsNoTruth(t *testing.T) {
	for format := range loaderFields {
		path := filepath.Join(t.TempDir(), "export.json")
		written, err := Export(path, twinnedProbes(), ExportOptions{Format: format})
		if err != nil {
			t.Fatal(err)
		}
		q, err := ReadQuestions(path)
		got := describe(q, err)
		if err != nil || q.Format != format || strings.Count(got, "|[]|") != written[0].Placeholders || !strings.Contains(got, "|scene0000_00||What is on the desk|") {
			t.Errorf("%s: %.400s", format, got)
		}
	}
}
