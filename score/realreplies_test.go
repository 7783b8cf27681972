package score_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// A realReply is a model's reply and the answer that it gives. testdata/replies/README.md has the rule for labels.
type realReply struct {
	Source, ID string
	Form       record.Form
	Question   string
	Choices    []string
	Reply      string
	Label      string   // empty where the reply gives no answer
	Also       []string // other wordings of the label
}

// TestRealReplies holds the reader to regression floors on labelled replies. It never shows a held-out one.
func TestRealReplies(t *testing.T) {
	for _, c := range []struct {
		split              string
		public             bool    // with the replies that lie in SCENEPROBE_DATA
		maxWrong, minRight float64 // regression floors, in percent
	}{
		{"tune", false, 2, 94},
		{"heldout", false, 2, 87},
		{"tune", true, 2, 97},
		{"heldout", true, 2, 97},
	} {
		part := map[bool]string{false: "small", true: "all"}[c.public]
		t.Run(c.split+"/"+part, func(t *testing.T) {
			replies := realReplies(t, c.split, c.public)
			var wrong, right, held int
			for _, r := range replies {
				it := r.read(t)
				ok := r.agrees(it)
				switch {
				case !ok && it.Answer != "":
					wrong++
				case ok && r.Label != "":
					right++
				}
				if r.Label != "" {
					held++
				}
				if !ok && c.split == "tune" && testing.Verbose() {
					t.Logf("%s %s: label %q, read %.80q", r.Source, r.ID, r.Label, it.Answer)
				}
			}
			wrongShare, rightShare := 100*float64(wrong)/float64(len(replies)), 100*float64(right)/float64(held)
			t.Logf("read as a wrong answer: %d of %d (%.1f%%); read rightly: %d of the %d that hold one (%.1f%%)",
				wrong, len(replies), wrongShare, right, held, rightShare)
			if held == 0 || wrongShare > c.maxWrong || rightShare < c.minRight {
				t.Errorf("want at most %g%% wrong and at least %g%% right", c.maxWrong, c.minRight)
			}
		})
	}
}

// read scores the reply alone, with its label as the truth.
func (r realReply) read(t *testing.T) score.Item {
	t.Helper()
	p := record.Probe{ID: r.ID, Group: r.ID, Kind: record.QA, Role: record.Original, Question: r.Question, Choices: r.Choices, Form: r.Form}
	switch {
	case r.Form == record.ChoiceForm && r.Label != "":
		p.Answers = []string{r.Choices[r.Label[0]-'A']}
	case r.Label != "":
		p.Answers = append([]string{r.Label}, r.Also...)
	}
	result, err := score.Score([]record.Probe{p}, []record.Answer{{ID: r.ID, Answer: r.Reply}}, score.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.Items()[0]
}

// agrees reports whether the extracted answer is the label. An option, a yes or no, and a bare number must equal it.
// Other text may be a sentence, so it agrees if it is a single line that earns full credit against the label.
func (r realReply) agrees(it score.Item) bool {
	if r.Label == "" || it.Answer == "" {
		return r.Label == it.Answer
	}
	if r.Form == record.ChoiceForm || r.Form == record.YesNoForm {
		return it.Answer == it.Probe.Answers[0]
	}
	got, errGot := strconv.ParseFloat(it.Answer, 64)
	want, errWant := strconv.ParseFloat(r.Label, 64)
	if errGot == nil && errWant == nil {
		return got == want
	}
	return it.Credit == 1 && !strings.Contains(it.Answer, "\n")
}

// realReplies loads a split. A source that is a path points into the public data, which holds the text.
func realReplies(t *testing.T, split string, public bool) (replies []realReply) {
	t.Helper()
	sources := map[string]map[string]realReply{}
	for _, r := range jsonValues[realReply](t, "../testdata/replies/"+split+".jsonl") {
		if strings.Contains(r.Source, "/") {
			if !public {
				continue
			}
			if sources[r.Source] == nil {
				sources[r.Source] = publicReplies(t, r.Source)
			}
			text, ok := sources[r.Source][r.ID]
			if !ok {
				t.Fatalf("%s has no reply %s", r.Source, r.ID)
			}
			r.Question, r.Choices, r.Reply = text.Question, text.Choices, text.Reply
		}
		replies = append(replies, r)
	}
	return replies
}

// publicReplies returns the questions and replies of a file in the public data, by id.
func publicReplies(t *testing.T, source string) map[string]realReply {
	t.Helper()
	type row struct {
		ID               json.Number
		QuestionID       json.Number `json:"question_id"`
		Question, Raw    string
		Predicted        string `json:"predicted_answer"`
		Choices, Options []string
	}
	path, byID := testenv.Data(t, source), map[string]realReply{}
	switch {
	case strings.HasPrefix(source, "scienceqa/"):
		outputs := jsonValues[struct{ Outputs map[string]string }](t, path)[0].Outputs
		for _, q := range jsonValues[row](t, testenv.Data(t, "scienceqa/test.jsonl")) {
			byID[q.ID.String()] = realReply{Question: q.Question, Choices: q.Choices, Reply: outputs[q.ID.String()]}
		}
	case strings.HasPrefix(source, "benchmarks/sqa3d/"):
		for _, a := range jsonValues[struct{ Results []row }](t, path)[0].Results {
			byID[a.QuestionID.String()] = realReply{Question: a.Question, Reply: a.Predicted}
		}
	case strings.HasPrefix(source, "benchmarks/vsibench/"):
		raw := map[json.Number]string{}
		for _, a := range jsonValues[row](t, path) {
			raw[a.ID] = a.Raw
		}
		for _, q := range jsonValues[row](t, testenv.Data(t, "benchmarks/vsibench/test.jsonl")) {
			for i, option := range q.Options {
				q.Options[i] = strings.TrimPrefix(option, fmt.Sprintf("%c. ", 'A'+i))
			}
			byID[q.ID.String()] = realReply{Question: q.Question, Choices: q.Options, Reply: raw[q.ID]}
		}
	}
	return byID
}

// jsonValues decodes each JSON value in a file.
func jsonValues[T any](t *testing.T, path string) (values []T) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for d := json.NewDecoder(bytes.NewReader(data)); d.More(); {
		var v T
		if err := d.Decode(&v); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		values = append(values, v)
	}
	return values
}
