package benchmark

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

const (
	plain    = "id,scene_id,question,answer\na,s,Q?,x\nb,t,Q?,y\n"
	twinned  = "id,scene_id,question,answer\na,s,Q?,x\nb,s,Q?,y\nc,s,R?,z\n"
	numbered = "id,question\n1,Q?\n2,R?\n"
	situated = "id,scene_id,situation,question,answer\na,s,I sit.,What's on my left?,x\nb,s,I stand.,What's on my left?,y\n"
	leoRow   = `{"scene_id":"s","instruction":"Q?","response":"p"}`
)

func positions(ids ...int) (file string) {
	for _, id := range ids {
		file += fmt.Sprintf("{\"question_id\":%d,\"answer\":\"r%d\"}\n", id, id)
	}
	return file
}

func TestAnswerFormatsAndJoins(t *testing.T) {
	for name, c := range map[string]struct{ questions, shards, want string }{
		"scanqa":        {plain, `[{"question_id":"a","scene_id":"s","answer_top10":["p","q"]}]`, `a=p[p q];`},
		"video-3d-llm":  {plain, `{"sample_id":"scanqa_b_0","prompt":"Q? Be brief.","pred_response":"p"}`, `b=p;`},
		"ll3da":         {plain, `{"a-Q?":["p"]}`, `a=p;`},
		"ll3da with gt": {plain, `{"a-Q?":{"pred":["p"],"gt":["x","y"]}}`, `a=p;`},
		"ll3da corpus":  {plain, `{"a-Q?":["x","y"]}`, `references and not predictions`},
		"leo probe":     {plain, `{"ckpt":[` + leoRow + `]}`, `a=p;`},
		"checkpoints":   {plain, `{"one":[` + leoRow + `],"two":[` + leoRow + `]}`, `2 checkpoints`},
		"situation":     {situated, `{"scene_id":"s","situation":"You stand .","instruction":"What ' s on your left ?","response_pred":"p"}`, `b=p;`},
		"references":    {situated, `{"scene_id":"s","instruction":"What's on my left?","response_gt":["y"],"response_pred":"p"}`, `b=p;`},
		"twins":         {twinned, `[{"scene_id":"s","instruction":"Q?","response_gt":["y"],"response_pred":"p"},{"scene_id":"s","instruction":"Q?","response_gt":["x"],"response_pred":"q"}]`, `b=p;a=q;`},
		"shared":        {twinned, `{"scene_id":"s","instruction":"Q?","response_gt":["y"],"response_pred":"p"}`, `b=p;a=p;`},
		"llava pope":    {numbered, `{"question_id":2,"prompt":"R?\nBe brief.","text":"No"}`, `2=No;`},
		"scienceqa":     {numbered, `{"results":{"1":0,"2":1},"outputs":{"1":""}}`, `1=;2=B;file: 1 of 2 answers have no raw reply`},
		"table":         {plain, "id,answer,prediction\na,x,None\n", `a=None;`},
		"table by text": {plain, "scene,question,answer\nt,Q?,p\n", `b=p;`},
		"no scene":      {plain, "question,answer\nQ?,p\n", `fits both "a" and "b"`},
		"empty":         {twinned, `[{"qid":"a","pred":null},{"qid":"b","pred":NaN},{"qid":"c","pred":2}]`, `a=;b=;c=2;`},
		"plain text":    {plain, `[{"id":"a","answer":"p\r\n|||"},{"id":"b","answer":"q"}]`, "a=p\r\n|||;b=q;"},
		"garbled":       {plain, "{\"id\":\"a\",\"answer\":\"p\"}\n{\"id\":\"b\",\"ans{\"id\"\n", `a=p;[file:2: not valid JSON`},
		"other version": {plain, "id,question,answer\na,Why?,p\n", `[]file: the sets differ`},
		"positions":     {plain, positions(1) + "\f" + positions(0, 1), `b=r1;a=r0;b=r1;file: joined by position`},
		"export's rows": {twinned, positions(0, 1), `a=r0;c=r1;b=r0;`},
		"all rows":      {twinned, positions(0, 1, 2), `a=r0;b=r1;c=r2;`},
		"dropped scene": {plain, positions(0), `3D-LLM drops`},
		"from one":      {plain, positions(1, 2), `must be all of 0 to 1`},
		"wrong scene":   {plain, "id,scene_id,answer\n0,t,p\n1,s,q\n", `is no row position`},
		"integer ids":   {numbered, positions(2, 1), `2=r2;1=r1;`},
		"float ids":     {numbered, "id,answer\n2.0,p\n1.0,q\n", `2=p;1=q;`},
		"fenced":        {plain, "```csv\nid,answer\nb,p\n```\n", `b=p;[]`},
		"either":        {numbered, positions(0, 1), `may be row positions`},
		"large ids":     {"id,question\n901,Q?\n902,R?\n", positions(0, 1), `901=r0;902=r1;`},
		"questions":     {plain, problems, `holds questions`},
	} {
		t.Run(name, func(t *testing.T) {
			q, err := ReadQuestions(testenv.File(t, "questions", c.questions))
			if err != nil {
				t.Fatal(err)
			}
			var paths []string
			for shard := range strings.SplitSeq(c.shards, "\f") {
				paths = append(paths, testenv.File(t, "file", shard))
			}
			if got := strings.ReplaceAll(joined(readers().ReadAnswers(q.file, paths...)), paths[0], "file"); !strings.Contains(got, c.want) {
				t.Errorf("got %s\nwant %s", got, c.want)
			}
		})
	}
}

func joined(answers *formats.Answers, err error) (out string) {
	if err != nil {
		return err.Error()
	}
	for _, a := range answers.Answers {
		out += a.ID + "=" + a.Answer + strings.TrimPrefix(fmt.Sprint(a.Ranked), "[]") + ";"
	}
	return out + strings.Join(answers.Warnings, " ") + fmt.Sprint(answers.Malformed) + strings.TrimPrefix(fmt.Sprint(answers.OtherSet), "<nil>")
}
