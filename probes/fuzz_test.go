package probes_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

// FuzzQuestions gives every generator that reads text a question, its answer and a language model's reply.
// Each must build whole groups of different questions, or else say why it built none.
func FuzzQuestions(f *testing.F) {
	f.Add("Where is the lamp?", "on desk", "Question: What is on the desk?\nAnswer: lamp")
	f.Add("What is on the desk?", "lamp", "1. \"What sits on the desk?\"\n- Which object is on top of the desk?")
	f.Add("On which side of the desk is the lamp?", "left", "NONE")
	f.Add("What color is the lamp that is on the wooden desk?", "dark grey", `{"question": "What is under the lamp?", "answer": "desk"}`)
	f.Add("How many backpacks are under the desk?", "one", "```\nCount the backpacks beneath the desk.\n```")
	f.Add("Based on the map, which sea is \"marked\"? Choose one.\nIt isn't the Red Sea.", "both A and B", "Form 1: Which sea is marked?")
	d := deskScans()
	f.Fuzz(func(t *testing.T, question, answer, reply string) {
		if strings.TrimSpace(question) == "" {
			t.Skip("no reader lets an empty question through")
		}
		source := []record.Probe{{ID: "q", SceneID: "scene9000_00", Question: question, Answers: []string{answer}}}
		sets := map[string]probes.Set{
			"sr": probes.SR(source), "opposite": probes.Opposite(source), "rephrase": probes.Rephrase(source, probes.RephraseOptions{}),
			"verified scene":    probes.VerifiedRandomScene(source, d, probes.VerifiedOptions{}),
			"verified opposite": probes.VerifiedOpposite(source, d, probes.VerifiedOptions{}),
		}
		keep := func(name string) func(probes.Set, error) {
			return func(set probes.Set, err error) {
				if sets[name] = set; err != nil {
					t.Fatalf("%s: %v", name, err)
				}
			}
		}
		keep("choices")(probes.Choices(source, probes.ChoicesOptions{Scenes: d, Choices: 2}))
		keep("sr by model")(probes.SRByModel(t.Context(), source, parrot(reply), probes.SROptions{}))
		keep("rephrase by model")(probes.RephraseByModel(t.Context(), source, parrot(reply), probes.RephraseOptions{}))
		keep("turn by model")(probes.RewordDialogues(t.Context(), probes.QA(source), parrot(reply), probes.RewordOptions{}))
		for name, set := range sets {
			if len(set.Probes) == 0 && len(set.Skipped) == 0 {
				t.Errorf("%s gives neither a probe nor a reason", name)
			}
			for i, p := range set.Probes {
				repeats := slices.ContainsFunc(set.Probes[:i], func(q record.Probe) bool {
					return p.ID == q.ID || p.Question == q.Question && p.SceneID == q.SceneID && slices.Equal(p.Choices, q.Choices)
				})
				if repeats || strings.TrimSpace(p.Question) == "" || p.Group != set.Probes[0].Group || (p.Role == record.Original) != (i == 0) {
					t.Errorf("%s: probe %d of %+v", name, i, set.Probes)
				}
			}
		}
	})
}
