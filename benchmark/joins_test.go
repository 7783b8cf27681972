package benchmark

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/score"
)

const (
	desk      = "id,scene_id,question,answer\nq1,s,What is on the desk?,lamp\nq2,t,What color is the sofa?,red\n"
	deskRight = "id,prediction\nq1,lamp\nq2,red\n"
	hatches   = "id,scene_id,question,answer\n900100,s,Is the hatch open?,open\n900101,t,Is the hatch open?,shut\n"
	kites     = `{"question_id":1,"image":"a.jpg","text":"Is there a kite?","label":"yes"}
{"question_id":2,"image":"b.jpg","text":"Is there a kite?","label":"no"}`
	yesNo = "id,answer\nq1,yes\nq2,no\n"
)

// deskWith is the question file with more columns, whose cells are the same in each row.
func deskWith(names, cells string) string {
	header, rows, _ := strings.Cut(desk, "\n")
	return header + "," + names + "\n" + strings.ReplaceAll(rows, "\n", ","+cells+"\n")
}

// scored gives a run's accuracy, or else its exact match, and its warnings; or the error.
func scored(t *testing.T, c Columns, questions, answers string) string {
	t.Helper()
	q, err := c.ReadQuestions(testenv.File(t, "q", questions))
	if err != nil {
		return err.Error()
	}
	result, err := q.Score(score.Options{}, testenv.File(t, "a", answers))
	if err != nil {
		return err.Error()
	}
	m, ok := result.Metrics["accuracy"]
	if !ok {
		m = result.Metrics["em"]
	}
	return fmt.Sprintf("=%v= %q", m.Value, result.Warnings)
}

func TestNoWrongNumberFromAJoin(t *testing.T) {
	for name, c := range map[string]struct {
		columns                  Columns
		questions, answers, want string // want holds parts set apart by "…"
	}{
		"truth as reply":   {Columns{}, desk, deskWith("model_response", "zzz"), "=0=…model_response"},
		"generated_text":   {Columns{}, desk, deskWith("generatedText,latency", "lamp,0.3"), "=50="},
		"truth in output":  {Columns{}, desk, "id,output,completion\nq1,lamp,zzz\nq2,red,zzz\n", "=0="},
		"unknown name":     {Columns{}, desk, deskWith("vicuna", "zzz"), `"vicuna"…Columns.Reply`},
		"two candidates":   {Columns{}, desk, deskWith("result,completion", "x,y"), "is the truth in every row…Columns.Reply"},
		"named reply":      {Columns{Reply: "vicuna"}, desk, deskWith("vicuna,pred", "lamp,zzz"), "=50="},
		"misnamed reply":   {Columns{Reply: "vicuna"}, desk, deskRight, `has no column "vicuna"`},
		"extracted answer": {Columns{}, desk, "id,answer,raw_response\nq1,lamp,zzz\nq2,blue,zzz\n", "=50="},
		"nested results":   {Columns{}, desk, `{"total":2,"results":[{"x":1},{"x":2}]}`, "not a known answer format"},
		"no ids":           {Columns{}, desk, "uid,completion\nq1,lamp\n", `"completion"…Columns.ID`},
		"its own answers":  {Columns{}, desk, desk, "holds questions"},
		"one file of both": {Columns{}, deskWith("completion", "red"), deskWith("completion", "red"), "=50="},
		"named id, truth":  {Columns{ID: "uid", Truth: "gold"}, "index,uid,question,label,gold\n0,q2,Q?,x,red\n1,q1,R?,y,lamp\n", deskRight, "=100="},
		"id of answers":    {Columns{ID: "uid"}, desk, "index,uid,pred\n0,q2,red\n1,q1,lamp\n", "=100="},
		"misnamed id":      {Columns{ID: "uid"}, desk, deskRight, `has no column "uid"`},
		"misnamed truth":   {Columns{Truth: "gold"}, desk, deskRight, `has no column "gold"`},

		"same id, other question": {Columns{}, kites, `{"question_id":1,"prompt":"Is there a drum?","text":"No"}
{"question_id":2,"prompt":"Is there a sled?","text":"Yes"}`, "the sets differ"},
		"other prompt":    {Columns{}, desk, "id,prompt,answer\nq1,What color is the sofa?,red\nq2,What is on the desk?,lamp\n", "the sets differ"},
		"other picture":   {Columns{}, kites, "id,image,pred\n1,x/b.jpg,yes\n2,x/a.jpg,no\n", "the sets differ"},
		"other situation": {Columns{}, situated, "id,situation,pred\na,I stand.,x\nb,I sit.,y\n", "the sets differ"},
		"wrapped prompt":  {Columns{}, desk, "id,prompt,answer\nq1,USER: what is on the desk? Be brief.,lamp\nq2,what color is the sofa,red\n", "=100="},
		"system prompt":   {Columns{}, desk, "id,prompt,answer\nq1,Be brief.,lamp\nq2,Be brief.,red\n", "=100="},
		"other split":     {Columns{}, desk, "id,prompt,pred\n700500,What is on the desk?,lamp\n700501,What color is the sofa?,red\n", "the sets differ"},
		"own numbering":   {Columns{}, desk, "id,prompt,pred\n1,What is on the desk?,lamp\n2,What color is the sofa?,red\n", "=100=…joined by the questions' text"},
		"id not missing":  {Columns{}, hatches, `{"question_id":700500,"prompt":"Is the hatch open?","text":"shut"}`, "the sets differ"},
		"by order":        {Columns{}, kites, "question,answer\nIs there a kite?,yes\nIs there a kite?,no\n", "=100=…joined by order"},
		"too few rows":    {Columns{}, kites, "question,answer\nIs there a kite?,yes\n", "fits both"},
		"duplicates":      {Columns{}, desk, "id,prediction\nq1,zzz\nq2,zzz\nq1,lamp\nq2,red\n", "=0=…duplicate replies differ for 2 questions"},

		"boolean truth":   {Columns{}, `[{"id":"q1","question":"Q?","answer":true},{"id":"q2","question":"R?","answer":false}]`, yesNo, "=100="},
		"boolean cells":   {Columns{}, "id,question,answer\nq1,Q?,True\nq2,R?,False\n", `[{"id":"q1","answer":"True"},{"id":"q2","answer":false}]`, "=100="},
		"float count":     {Columns{}, "id,question,answer\nq1,Q?,2.0\nq2,R?,3.0\nq3,S?,\n", "id,answer\nq1,2\nq2,3.0\nq3,1\n", "=100="},
		"numpy list":      {Columns{}, "id,question,answers\nq1,Q?,['desk lamp' 'lamp']\nq2,R?,[np.str_('red')]\n", deskRight, "=100="},
		"columns of both": {Columns{}, `{"id":{"0":"q1","1":"q2"},"question":{"0":"Q?","1":"R?"},"answers":{"0":["x","lamp"],"1":["red"]}}`, `{"pred":{"q2":"red","q1":"lamp"}}`, "=100="},
	} {
		got := scored(t, c.columns, c.questions, c.answers)
		for part := range strings.SplitSeq(c.want, "…") {
			if !strings.Contains(got, part) {
				t.Errorf("%s: got %s\nwant %s", name, got, part)
			}
		}
	}
}

func TestATableIsTheSameHoweverPandasSavedIt(t *testing.T) {
	const want = `table <a|||Q?|["it's red" "2"]|map[]> `
	for _, file := range []string{
		`{"id":["a"],"question":["Q?"],"answers":[["it's red",2.0]]}`,
		`{"a":{"question":"Q?","answers":{"answer_start":[1,2],"text":["it's red","2"]}}}`,
		`{"columns":["question","answers"],"index":["a"],"data":[["Q?",["it's red",NaN,2]]]}`,
		`{"schema":{},"data":[{"index":0,"id":"a","question":"Q?","answers":[{"text":"it's red"},{"text":"2"}]}]}`,
		",id,question,answers\n0,a,Q?,\"['it\\'s red' nan\n 2.]\"\n",
		"id,question,answers\na,Q?,\"{'text': array([\"\"it's red\"\", '2'], dtype='<U8')}\"\n",
		"id,question,answers.text\na,Q?,\"('it\\x27s red', None, np.float64(2.0))\"\n",
	} {
		if got := describe(ReadQuestions(testenv.File(t, "file", file))); got != want {
			t.Errorf("%s: got %s", file, got)
		}
	}
}

func TestOptionsAreLetteredOnce(t *testing.T) {
	for _, fields := range []string{
		`"scene_name":"scene9000_00","options":["A. left","B. right"],"ground_truth":"B"`,
		`"video":"scannet/scene9000_01.mp4","options":["(A) left","(B) right"],"answer":"right"`,
		`"scan":"scene9000_00","options":["a) left","b) right"],"answer":"b) right"`,
		`"scene":"scene9000_00","options":{"A":"left","B":"right"},"answer":"(B) right"`,
		`"scene":"scene9000_00","choices":{"label":["A","B"],"text":["left","right"]},"answer":"B"`,
	} {
		p := mustRead(t, testenv.File(t, "q", `{"id":0,"question":"Which side?",`+fields+"}")).Probes[0]
		if !strings.Contains(p.Prompt(), "\nA. left\nB. right\n") || p.Answers[0] != "right" || p.RoomID() != "scene9000" {
			t.Errorf("%s: got %+v", fields, p)
		}
	}
}

func TestATableStatesItsForms(t *testing.T) {
	read := func(first, second string) (*Questions, error) {
		return ReadQuestions(testenv.File(t, "q", "question,answer,form\nQ?,2,"+first+"\nR?,red,"+second+"\n"))
	}
	if q, err := read("number", ""); err != nil || q.Probes[0].Form != "number" || q.Probes[1].Form != "" {
		t.Error(describe(q, err))
	}
	if q, err := read("long", "short"); err != nil || q.Probes[0].Form != "" || len(q.Warnings) != 1 {
		t.Error(describe(q, err))
	}
	if _, err := read("number", "txet"); err == nil {
		t.Error("a misspelt form was taken")
	}
}
