package record

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestForms(t *testing.T) {
	yes := []string{"Yes."}
	got := Forms([]Probe{
		{Kind: Exist, Answers: yes},
		{Kind: Exist},
		{Kind: Exist, Answers: yes, Form: TextForm},
		{Kind: QA, Answers: yes},
		{Kind: QA, Answers: []string{"lamp"}},
		{Kind: QA, Answers: yes, Form: YesNoForm},
		{Kind: QA, Answers: yes, Choices: []string{"Yes.", "No."}},
		{Kind: Dialogue, Answers: yes},
		{Kind: Describe},
	})
	want := []Form{YesNoForm, YesNoForm, TextForm, TextForm, TextForm, YesNoForm, ChoiceForm, TextForm, DescriptionForm}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFormAndBenchmarkAreKeptButNotHashed(t *testing.T) {
	plain := []Probe{{ID: "a", Group: "a", Kind: QA, Role: Original, Question: "How many?"}}
	stated := slices.Clone(plain)
	stated[0].Form, stated[0].Benchmark = NumberForm, "sqa3d"
	if Hash(stated) != Hash(plain) {
		t.Error("a run that began before the form was stated could not resume")
	}
	for _, name := range []string{"p.jsonl", "p.csv", "p.parquet"} {
		path := filepath.Join(t.TempDir(), name)
		if err := WriteProbes(path, stated); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadProbes(path); err != nil || !reflect.DeepEqual(got, stated) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestBadForms(t *testing.T) {
	for fields, want := range map[string]string{
		`"form":"yes-no"`:                    `did you mean "yes_no"`,
		`"form":"choice"`:                    "0 choices",
		`"form":"text","choices":["x","y"]`:  "2 choices",
		`"form":"yes_no","answers":["lamp"]`: `all "yes" or all "no"`,
	} {
		_, err := ReadProbes(testenv.File(t, "p.jsonl", `{"id":"a","question":"q",`+fields+`}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", fields, err, want)
		}
	}
}
