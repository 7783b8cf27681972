package score

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// everyForm returns pairs, rephrasings, reorderings, dialogue turns and descriptions, with bare replies both right and wrong.
func everyForm() (probes []record.Probe, answers []record.Answer, scenes *scene.Dataset) {
	add := func(p record.Probe, truth string, replies ...string) {
		p.Group, p.Answers = fmt.Sprint("g", len(probes)), []string{truth}
		for i, said := range replies {
			p.ID, p.SceneID, p.Role = fmt.Sprint("q", len(probes)), "room0", record.Variant
			if i == 0 {
				p.Role = record.Original
			}
			probes, answers = append(probes, p), append(answers, record.Answer{ID: p.ID, Answer: said})
		}
	}
	const onDesk = "What is on the desk?"
	add(record.Probe{Kind: record.RandomScene, Question: onDesk}, "lamp", "lamp", "book")
	add(record.Probe{Kind: record.RandomScene, Question: "What color is the sofa?"}, "dark brown", "dark brown", "dark brown")
	add(record.Probe{Kind: record.Opposite, Question: "How many chairs are there?"}, "4", "4", "2")
	add(record.Probe{Kind: record.Rephrase, Question: "Where is the bag?"}, "under the table", "under the table", "on the bed")
	add(record.Probe{Kind: record.Rephrase, Form: record.YesNoForm, Question: "Is there a lamp?"}, "no", "No", "no", "Yes")
	add(record.Probe{Kind: record.Choices, Question: onDesk, Choices: []string{"kettle", "lamp", "book"}}, "lamp", "B", "lamp")
	add(record.Probe{Kind: record.Choices, Question: onDesk, Choices: []string{"kettle", "lamp", "book"}}, "book", "A", "C")
	add(record.Probe{Kind: record.Dialogue, Turn: 1, Question: onDesk}, "lamp", "lamp")
	add(record.Probe{Kind: record.Dialogue, Turn: 1, Question: "What color is the piano?"}, record.Unanswerable, "There is no piano")
	add(record.Probe{Kind: record.Describe, Form: record.DescriptionForm, Question: "Describe the room."}, "A bed.", "There is a bed and a toilet.")
	room := scene.Scene{ID: "room0", Objects: []scene.Object{{ID: 1, Label: "bed"}, {ID: 2, Label: "desk"}}}
	return probes, answers, &scene.Dataset{Scenes: []scene.Scene{room}}
}

func around(layouts ...string) (wrappers []func(string) string) {
	for _, layout := range layouts {
		wrappers = append(wrappers, func(s string) string { return strings.Replace(layout, "@", s, 1) })
	}
	return wrappers
}

func inJSON(s string) string {
	quoted, _ := json.Marshal(s)
	return `{"reasoning": "Yes, option A, the red kettle.", "answer": ` + string(quoted) + "}"
}

func fullWidth(s string) string {
	return strings.Map(func(r rune) rune {
		if '!' <= r && r <= '~' {
			return r - '!' + '！'
		}
		return r
	}, s)
}

func TestNoMetricDependsOnWrappers(t *testing.T) {
	probes, answers, scenes := everyForm()
	// Dialogues and descriptions come last, and are scored apart since they share keys with the rest.
	turns, room := len(probes)-3, len(probes)-1
	sameUnderWrappers(t, probes[:turns], answers[:turns], nil, "em", "cider", "hr_random", "hr_opposite", "accuracy", "cacv", "caqv")
	sameUnderWrappers(t, probes[turns:room], answers[turns:room], nil, "em", "refusal_rate")
	sameUnderWrappers(t, probes[room:], answers[room:], scenes, "precision", "recall")
}

// sameUnderWrappers wraps each reply in seeded stacks of wrappers. The metrics, among which are these keys, must not move.
func sameUnderWrappers(t *testing.T, probes []record.Probe, bare []record.Answer, scenes *scene.Dataset, keys ...string) {
	t.Helper()
	const musing = "Is it the kettle? Yes, 7 red ones.\nQuestion: which?\nAnswer: A. Wait, \\boxed{C}."
	formats := append(around("**@**", "`@`", "```\n@\n```", `\boxed{@}`, `$\boxed{\text{@}}$`, "<answer>@</answer>",
		"<|begin_of_box|>@<|end_of_box|>", "I looked at every object in turn.\n\\boxed{@}", " @\n"), inJSON)
	thoughts := around("@", "<think>"+musing+"</think>\n@", musing+"</think>@", "[THINK]"+musing+"[/THINK]@", "◁think▷"+musing+"◁/think▷@",
		"<|channel>thought\n"+musing+"<channel|>@", "analysis"+musing+"assistantfinal@", "<seed:think>"+musing+"</seed:think>@",
		"<|channel|>analysis<|message|>"+musing+"<|end|><|start|>assistant<|channel|>final<|message|>@")
	frames := append(around("@", "@<|im_end|>", "<s>@</s>", "@<end_of_turn>", "@<|eot_id|>", "@\n\nQuestion: Is there a dog?\nAnswer: Yes",
		"@\nUSER: What is on the bed?\nASSISTANT: A", "@<|im_end|>\n<|im_start|>user\nAnd now?<|im_end|>\n<|im_start|>assistant\n9"), inJSON, fullWidth)

	want := mustScore(t, probes, bare, Options{Scenes: scenes})
	for _, key := range keys {
		if _, ok := want.Metrics[key]; !ok {
			t.Fatalf("the probes do not give %s, only %v", key, want.Metrics.Keys())
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		wrapped := slices.Clone(bare)
		for i := range wrapped {
			for _, layer := range [][]func(string) string{formats, formats, formats, thoughts, frames, frames} {
				if random.IntN(3) > 0 {
					wrapped[i].Answer = layer[random.IntN(len(layer))](wrapped[i].Answer)
				}
			}
		}
		got := mustScore(t, probes, wrapped, Options{Scenes: scenes})
		for i, it := range got.Items() {
			if answer := want.run.items[i].answer; strings.TrimSpace(it.Answer) != answer {
				t.Errorf("%q is read as %q, want %q", it.Reply, it.Answer, answer)
			}
		}
		for key, m := range want.Metrics {
			if fmt.Sprint(got.Metrics[key]) != fmt.Sprint(m) {
				t.Fatalf("%s is %v, want %v", key, got.Metrics[key], m)
			}
		}
	}
}

func TestPublishedProtocolsSeeTheRawReply(t *testing.T) {
	probes, answers := pairsOf([2]string{"left<|im_end|>", "right<|im_end|>"})
	wantValues(t, mustScore(t, probes, answers, Options{Protocol: "scanqa"}).Metrics, map[string]float64{"em": 0, "hr_random": 0})
	wantValues(t, mustScore(t, probes, answers, Options{}).Metrics, map[string]float64{"em": 100, "hr_random": 0})
}

func TestEveryReplyIsAccountedFor(t *testing.T) {
	answers := []record.Answer{
		{Answer: "**No**"}, {Answer: "There isn't one."}, {Answer: "I do not know."}, {Answer: "No, I will not.", Refusal: "content_filter"},
		{Answer: "<think>no"}, {Answer: "<|im_end|>"}, {Answer: "Bananas."},
	}
	probes := make([]record.Probe, len(answers))
	for i := range answers {
		answers[i].ID = fmt.Sprint("q", i)
		probes[i] = record.Probe{ID: answers[i].ID, Group: answers[i].ID, Role: record.Original, SceneID: "room0",
			Form: record.YesNoForm, Question: "Is there a lamp?", Answers: []string{"no"}}
	}
	r := mustScore(t, probes, answers, Options{})
	rules := map[string]int{"verdict": 1, "negation": 1, "abstained": 2, "truncated": 1, "empty": 1, "unparsed": 1}
	if got := r.Reading; !maps.Equal(got.Rules, rules) || got.NoAnswer != 5 || got.Weak != 1 || got.Wrappers["markup"] != 1 {
		t.Errorf("reading: %+v", got)
	}
	if want := (Counts{Expected: 7, Answered: 7, Empty: 1, Truncated: 1, Unparsed: 3, Abstained: 2}); r.Counts != want {
		t.Errorf("counts: %+v", r.Counts)
	}
	wantValues(t, r.Metrics, map[string]float64{"accuracy": 200.0 / 7})
	wantWarning(t, r, `q1 "There isn't one." as "no"`)
	wantWarning(t, r, `2 answers refused or hedged, counted as wrong. For example: q2 "I do not know."`)
	wantWarning(t, r, `q6 "Bananas."`)
	if !strings.Contains(r.Signature, "|reader:") {
		t.Errorf("the signature %q does not name the reader", r.Signature)
	}
}

func TestPlainRepliesAreComparedWhole(t *testing.T) {
	for said, want := range map[string]float64{
		"There is a lamp on the desk.":                   0,
		"A lamp. It stands by the monitor.":              0,
		"It is a lamp, giving the desk a classic look.":  0,
		"There is a lamp on the desk, so you can read.":  0,
		"The thing is on the desk.":                      0,
		"It has a shade and a bulb, so it is a lamp.":    100,
		"Let me look at the desk. It has a lamp on it.":  100,
		"The desk is by the window.\nFinal answer: lamp": 100,
	} {
		r := mustScore(t, []record.Probe{{ID: "q", Question: "What is on the desk?", Answers: []string{"lamp"}}}, []record.Answer{{ID: "q", Answer: said}}, Options{})
		if em, whole := r.Metrics["em"].Value, r.run.items[0].whole; em != want || want == 0 && whole != said || r.Counts.Unparsed > 0 {
			t.Errorf("%q is compared as %q: em %g, want %g; %+v", said, whole, em, want, r.Counts)
		}
	}
}

func TestReadingIgnoresTheTruth(t *testing.T) {
	const said = "The lamp is on the left side of the bed."
	for _, truth := range []string{"left", said, "It is by the window."} {
		probes, answers := pairsOf([2]string{said, said})
		probes[0].Question, probes[1].Question = "Where is the lamp?", "Where is the lamp?"
		probes[0].Answers, probes[1].Answers = []string{truth}, nil
		r := mustScore(t, probes, answers, Options{})
		wantValues(t, r.Metrics, map[string]float64{"hr_random": 100})
		if items := r.Items(); items[0].Answer != items[1].Answer || truth == said && items[0].Credit != 1 {
			t.Errorf("with the truth %q: %+v", truth, items)
		}
	}
}

func TestRepliesCutAtTheTokenLimit(t *testing.T) {
	for said, want := range map[string]string{
		"Let me check. There is a lamp on the desk. Then again, the shade": "",
		"Is that a lamp? Yes, it has a shade. But wait, the":               "",
		"Yes. Let me explain why. The":                                     "yes",
		"There is a lamp on the desk. It has a white":                      "yes",
		"Let me check. Final answer: no. The desk":                         "no",
	} {
		probes := []record.Probe{{ID: "q", Form: record.YesNoForm, Question: "Is there a lamp?", Answers: []string{"yes"}}}
		r := mustScore(t, probes, []record.Answer{{ID: "q", Answer: said, Finish: "length", Adjusted: "temperature left out"}}, Options{})
		if got := r.Items()[0].Answer; got != want || r.Counts.Truncated != 1 || r.Counts.Unparsed != 0 {
			t.Errorf("%q is read as %q, want %q; %+v", said, got, want, r.Counts)
		}
		wantWarning(t, r, `1 answer marked "adjusted"`)
	}
}

func TestNgramsCountAWholeSentence(t *testing.T) {
	probes, answers := pairsOf([2]string{"**The lamp is left of the bed.**", "right"})
	probes[0].Question = "Where is the lamp?"
	got := mustScore(t, probes, answers, Options{}).Metrics
	wantValues(t, got, map[string]float64{"bleu_1": 100.0 / 7})
}
