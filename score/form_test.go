package score

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

func TestItemsKeepTheirCredit(t *testing.T) {
	type probe = record.Probe
	truth := func(answers ...string) []string { return answers }
	for _, c := range []struct {
		p      probe
		reply  string
		judged bool
		fault  string
	}{
		{probe{Answers: truth("couch")}, "It is a sofa.", true, ""},
		{probe{Answers: truth("?")}, "?", true, ""},
		{probe{Answers: truth("couch")}, "bed", true, "wrong answer"},
		{probe{}, "bed", false, ""},
		{probe{Answers: truth("couch"), Role: record.Repeat}, "bed", false, ""},
		{probe{Answers: truth("no")}, "No, there is none.", true, ""},
		{probe{Answers: truth("no")}, "", true, "wrong answer"},
		{probe{Answers: truth("chair"), Choices: truth("office chair", "chair")}, "A", true, "wrong answer"},
		{probe{Answers: truth(record.Unanswerable), Kind: record.Dialogue}, "red", true, "false premise accepted"},
		{probe{Answers: truth("red"), Kind: record.Dialogue}, "unanswerable", true, "needless refusal"},
	} {
		c.p.ID, c.p.Question = "a", "What is there?"
		for _, protocol := range []string{"default", "3d-llm"} {
			r, err := Score([]probe{c.p}, []record.Answer{{ID: "a", Answer: c.reply}}, Options{Protocol: protocol})
			if err != nil {
				t.Fatal(err)
			}
			if it := r.Items()[0]; it.Judged != c.judged || it.Credit != oneIf(c.judged && c.fault == "") || strings.Join(it.Faults, "") != c.fault {
				t.Errorf("%s: %q for %q: got %+v", protocol, c.reply, c.p.Answers, it)
			}
		}
	}
}

// An option that is akin to the right one is wrong, in a pair as on its own.
func TestPairsGoByTheItemsCredit(t *testing.T) {
	a := record.Probe{ID: "a", Group: "g", Kind: record.Spatial, Role: record.Original, Question: "What is there?",
		Choices: []string{"office chair", "chair", "bed"}, Answers: []string{"chair"}}
	b := a
	b.ID, b.Role, b.Answers = "b", record.Variant, []string{"bed"}
	r, err := Score([]record.Probe{a, b}, []record.Answer{{ID: "a", Answer: "A"}, {ID: "b", Answer: "C"}}, Options{})
	if err != nil || r.Metrics["accuracy"].Value != 50 || r.Metrics["pair_accuracy"].Value != 0 || r.Metrics["pair_accuracy"].N != 1 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestBothSidesOfAPairShowWhatIsAsked(t *testing.T) {
	a := record.Probe{ID: "a", Group: "g", Kind: record.RandomScene, Role: record.Original, Question: "What color is the stool?",
		Answers: []string{"green stool", "black"}, Tags: map[string]string{record.PairTag: record.ScenePair}}
	b := a
	b.ID, b.Role, b.Answers = "b", record.Variant, []string{"brown"}
	r, err := Score([]record.Probe{a, b}, []record.Answer{{ID: "a", Answer: "The stool is black."}, {ID: "b", Answer: "brown"}}, Options{})
	if err != nil || r.Metrics["accuracy"].Value != 100 || r.Metrics["pair_accuracy"].Value != 100 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestStatedForms(t *testing.T) {
	probes := []record.Probe{
		{ID: "a", Question: "Is there a sink?", Answers: []string{"yes"}},
		{ID: "b", Question: "What is there?", Answers: []string{"sink"}},
	}
	answers := []record.Answer{{ID: "a", Answer: "Indeed, yes, there is one."}, {ID: "b", Answer: "bed"}}
	stating := func(a, b record.Form) (*Result, error) {
		stated := slices.Clone(probes)
		stated[0].Form, stated[1].Form = a, b
		return Score(stated, answers, Options{})
	}
	inferred, _ := stating("", "")
	if r, err := stating(record.TextForm, record.TextForm); err != nil || r.Signature != inferred.Signature {
		t.Errorf("stating the inferred forms changed the signature: %v", err)
	}
	r, err := stating(record.YesNoForm, "")
	if err != nil || r.Metrics["accuracy"].Value != 100 || r.Metrics["em"].N != 1 || !strings.Contains(r.Signature, "|form_yes_no:1|") {
		t.Errorf("got %+v, %v", r, err)
	}
	if _, err := stating("", "sketch"); err == nil || !strings.Contains(err.Error(), `"b" asks for the form "sketch"`) {
		t.Errorf("got %v", err)
	}
}
