package benchmark

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/score"
)

func countRecord(id int, truth string) string {
	return fmt.Sprintf(`{"id":%d,"dataset":"made-up","scene_name":"room%d","question_type":"object_counting",`+
		`"question":"How many lamps?","ground_truth":%q,"options":null}`, id, id, truth)
}

// sampleLine is a line of today's logs, with a metric's value.
func sampleLine(row int, prompt, target, said, value string) string {
	return fmt.Sprintf(`{"doc_id":%d,"target":%q,"filtered_resps":%q,"token_counts":[null],"metric":%s,"input":%q}`+"\n", row, target, said, value, prompt)
}

func TestBothShapesOfLogScoreAloneAndByTheirOwnIDs(t *testing.T) {
	// Each row number is the id of the other question.
	first, second := countRecord(1, "4"), countRecord(0, "10")
	old := func(row int, doc, target, said string) string {
		return fmt.Sprintf(`{"doc_id":%d,"doc":%s,"target":%q,"arguments":["How many lamps?",{}],"resps":[[%[4]q]],"filtered_resps":[%[4]q]}`, row, doc, target, said)
	}
	today := sampleLine(0, "Look.\nHow many lamps?", "4", "four", first) + sampleLine(1, "Look.\nHow many lamps?", "10", "7", second)
	for name, content := range map[string]string{
		"today":  today,
		"padded": today + sampleLine(0, "Look.\nHow many lamps?", "4", "four", first),
		"old":    `{"args":{},"logs":[` + old(0, first, "4", "four") + "," + old(1, second, "10", "7") + `],"time":"0101"}`,
	} {
		t.Run(name, func(t *testing.T) {
			log, o, want := testenv.File(t, "log", content), score.Options{Protocol: "lmms-eval"}, map[string]float64{"overall": 75}
			if !(Columns{}).SelfContained(log) || (Columns{}).HoldsQuestions(log) {
				t.Error("it is not taken for a log")
			}
			wantValues(t, scoreFiles(t, mustRead(t, log), o).Metrics, want)
			wantValues(t, scoreFiles(t, mustRead(t, testenv.File(t, "q", second+"\n"+first)), o, log).Metrics, want)
		})
	}
}

func TestLogsOfOtherTasks(t *testing.T) {
	two := func(a, b string) string { return sampleLine(0, "Q?", "x", "x", a) + sampleLine(1, "R?", "y", "z", b) }
	for name, content := range map[string]string{
		"no record":        two("1.0", "0.0"),
		"shared ids":       two(`{"question_id":"a"}`, `{"question_id":"a"}`),
		"reply as answer":  two(`{"question_id":"a","question":"Q?","answer":"x"}`, `{"question_id":"b","question":"R?","answer":"z"}`),
		"reply as answers": two(`{"question_id":"a","scene_id":"s","question":"Q?","answers":["x"]}`, `{"question_id":"b","scene_id":"s","question":"R?","answers":["z"]}`),
		"same prompt":      sampleLine(0, "Q?", "x", "x", "1") + sampleLine(1, "Q?", "x", "z", "0"),
		"list of targets":  sampleLine(0, "Q?", "['w', 'x']", "x", "1") + sampleLine(1, "R?", "['y']", "z", "0"),
		"cut short":        two("1", "0") + `{"doc_id":2,"tar`,
	} {
		t.Run(name, func(t *testing.T) {
			q := mustRead(t, testenv.File(t, "log", content))
			wantValues(t, scoreFiles(t, q, score.Options{Partial: name == "cut short"}).Metrics, map[string]float64{"em": 50})
		})
	}
}

func TestRowNumbersAreNoIDs(t *testing.T) {
	log := testenv.File(t, "log", sampleLine(0, "R?", "y", "y", "1")+sampleLine(1, "Q?", "x", "x", "1"))
	shuffled := testenv.File(t, "log", sampleLine(0, "Q?", "x", "x", "1")+sampleLine(1, "R?", "y", "y", "1"))
	for _, questions := range []string{testenv.File(t, "q", "id,question,answer\n0,Q?,x\n1,R?,y\n"), shuffled} {
		wantValues(t, scoreFiles(t, mustRead(t, questions), score.Options{}, log).Metrics, map[string]float64{"em": 100})
	}
}

func TestOnlyAFileWithRepliesAnswersItself(t *testing.T) {
	for _, c := range []struct {
		content string
		columns Columns
		want    bool
	}{
		{plain, Columns{}, false},
		{plain, Columns{Reply: "answer"}, false},
		{countRecord(1, "4"), Columns{}, false},
		{"id,question,output\na,Q?,x\n", Columns{Truth: "output"}, false},
		{"id,question,answer,prediction\na,Q?,x,x\nb,R?,y,z\n", Columns{}, true},
		{"id,question,gt,answer\na,Q?,x,x\nb,R?,y,z\n", Columns{Truth: "gt", Reply: "answer"}, true},
	} {
		path := testenv.File(t, "file", c.content)
		q, err := c.columns.ReadQuestions(path)
		if err != nil {
			t.Fatal(err)
		}
		result, err := q.Score(score.Options{})
		if c.columns.SelfContained(path) != c.want || (err == nil) != c.want {
			t.Errorf("%q with %+v: want self-contained %v; scoring gave %v", c.content, c.columns, c.want, err)
		} else if c.want {
			wantValues(t, result.Metrics, map[string]float64{"em": 50})
		}
	}
}

func TestTotalsPointToTheSamples(t *testing.T) {
	totals := testenv.File(t, "0101_results.json", `{"results":{"task":{"acc,none":1}},"configs":{},"versions":{}}`)
	samples := filepath.Join(filepath.Dir(totals), "0101_samples_task.jsonl")
	if err := os.WriteFile(samples, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	_, asQuestions := ReadQuestions(totals)
	_, asAnswers := mustRead(t, testenv.File(t, "q", plain)).Score(score.Options{}, totals)
	for _, err := range []error{asQuestions, asAnswers} {
		if err == nil || !strings.Contains(err.Error(), samples) {
			t.Errorf("got %v", err)
		}
	}
}
