package benchmark

import (
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/score"
)

func wantFigures(t *testing.T, got score.Metrics, want map[string]float64) {
	t.Helper()
	for key, value := range want {
		if m, ok := got[key]; !ok || !(math.Abs(m.Value-value) <= 0.0051) {
			t.Errorf("%s is %.3f (present: %v), want %.2f", key, m.Value, ok, value)
		}
	}
}

func scoredWith(t *testing.T, q *Questions, o score.Options, paths ...string) *score.Result {
	t.Helper()
	result, err := q.Score(o, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestBeacon3DKnownResults(t *testing.T) {
	dir := testenv.Data(t, "benchmarks/beacon3d")
	leo, rule := filepath.Join(dir, "leo_scannet_qa_judged.json"), filepath.Join(dir, "rule_scannet_grounding.json")
	for _, protocol := range []string{"", "beacon3d"} {
		o := score.Options{Protocol: protocol}
		qa := scoredWith(t, mustRead(t, filepath.Join(dir, "scannet/scannet_qa.json")), o, leo, rule)
		wantFigures(t, qa.Metrics, map[string]float64{
			"overall": 52.94, "judge_score": 52.94, "object_score": 11.17, "r1": 70.70, "r2": 25.57,
			"grounded_right": 39.31, "grounded_wrong": 34.72, "ungrounded_right": 13.51, "ungrounded_wrong": 12.47,
		})
		for kind, value := range map[string]float64{"class": 19.14, "appearance": 63.96, "geometry": 53.16, "spatial": 51.89, "existence": 54.29, "functionality": 66.67} {
			wantFigures(t, qa.By[knowledgeTag][kind], map[string]float64{"judge_score": value})
		}
		if protocol != "" {
			wantFigures(t, qa.Metrics, map[string]float64{"em": 49.00, "em_refined": 52.21})
		}
		if m := qa.Metrics["object_score"]; m.N != 385 || m.Rooms != 16 || !strings.Contains(qa.Signature, "|judge:file|") {
			t.Errorf("got %+v under %s", m, qa.Signature)
		}
		grounding := scoredWith(t, mustRead(t, filepath.Join(dir, "scannet/scannet_grounding.json")), o, rule)
		wantFigures(t, grounding.Metrics, map[string]float64{
			"overall": 78.75, "case_score": 78.75, "chain_score": 73.77, "object_score": 74.03, "case_appearance": 72.70, "case_geometry": 72.15,
			"case_spatial": 71.87, "case_functionality": 100, "chain_coarse_only": 21.56, "chain_fine_only": 0.43, "chain_neither": 4.24,
		})
	}
}

func TestBeacon3DMetadataHoldsTheSameProbes(t *testing.T) {
	dir := testenv.Data(t, "benchmarks/beacon3d")
	for _, domain := range []string{"scannet", "3rscan"} {
		for _, task := range []string{"_qa.json", "_grounding.json"} {
			flat, nested := mustRead(t, filepath.Join(dir, domain, domain+task)), mustRead(t, filepath.Join(dir, domain, "metadata_"+domain+task))
			if len(flat.Probes) != len(nested.Probes) {
				t.Fatalf("%s%s: %d probes, and %d in the metadata", domain, task, len(flat.Probes), len(nested.Probes))
			}
			for i := range flat.Probes {
				if flat.Probes[i].ObjectNames = nil; !reflect.DeepEqual(flat.Probes[i], nested.Probes[i]) {
					t.Errorf("%s%s: got %+v, want %+v", domain, task, nested.Probes[i], flat.Probes[i])
					break
				}
			}
		}
	}
}

// lampQuestions are made up in the shape of the metadata.
const lampQuestions = `{"s": {"lamp": {"4": {"qa": [
	{"question": "Is the lamp on?", "answer": "No", "tag": "appearance", "extra_knowledge": 0},
	{"question": "What is under the lamp?", "answer": "Piano", "tag": "spatial", "extra_knowledge": 0},
	{"question": "What shape is the lamp?", "answer": "Round", "tag": "geometry", "extra_knowledge": 1}]}}}}`

func lampAnswers(t *testing.T, replies ...string) string {
	t.Helper()
	lines := ""
	for i, id := range []string{"s_4_0_appearance_0", "s_4_1_spatial_0", "s_4_2_geometry_1"} {
		lines += fmt.Sprintf(`{"id":%q,"answer":%q}`+"\n", id, replies[i])
	}
	return testenv.File(t, "a.jsonl", lines)
}

func TestBeacon3DPartialMatchesSkipTheJudgeOnlyUnderItsProtocol(t *testing.T) {
	for protocol, want := range map[string]float64{"": 33.33, "beacon3d": 100} {
		q := mustRead(t, testenv.File(t, "q.json", lampQuestions))
		q.Judge = judgeSaying(func(string) string { return "1" })
		result := scoredWith(t, q, score.Options{Protocol: protocol}, lampAnswers(t, "yes no", "", "round"))
		wantFigures(t, result.Metrics, map[string]float64{"overall": want, "object_score": math.Floor(want/100) * 100})
		if warned := strings.Contains(fmt.Sprint(result.Warnings), "That marked 2 items"); warned != (protocol != "") {
			t.Errorf("protocol %q: got %q", protocol, result.Warnings)
		}
	}
}

func TestBeacon3DChainsAndCopies(t *testing.T) {
	chain := func(n int, fine, coarse string) string {
		return fmt.Sprintf(`"chain_%d": [{"text": %q, "obj_id": ["4"], "tag": "class-spatial"}, {"text": %q, "obj_id": ["4", "5"], "tag": "class"}]`, n, fine, coarse)
	}
	texts := testenv.File(t, "g.json", `{"s": {"lamp": {"4": {`+chain(1, "Left lamp", "Lamp")+","+chain(2, "Far lamp", "Lamp")+","+chain(3, "High lamp", "lamp")+`}}}}`)
	const rows = "item_id,pred_id\ns_4_chain_1_0_class-spatial,4\ns_4_chain_1_1_class,5\ns_4_chain_2_0_class-spatial,<OBJ004>\n"
	answers := testenv.File(t, "g.csv", rows+"s_4_chain_3_0_class-spatial,4\ns_4_chain_3_1_class,4 or 5\n")
	official := scoredWith(t, mustRead(t, texts), score.Options{}, answers)
	wantFigures(t, official.Metrics, map[string]float64{"case_score": 75, "chain_score": 0, "chain_fine_only": 100, "object_score": 100})
	if !strings.Contains(fmt.Sprint(official.Warnings), "That changed 1 item") {
		t.Errorf("got %q", official.Warnings)
	}
	flat := mustRead(t, testenv.File(t, "flat.jsonl", `{"item_id":"s_4_chain_1_0_class-spatial","scan_id":"s","target_id":[4],"utterance":"Left lamp"}`))
	alone := scoredWith(t, flat, score.Options{}, answers)
	if _, has := alone.Metrics["chain_score"]; has || !strings.Contains(fmt.Sprint(flat.Warnings), "metadata_flat.json") {
		t.Errorf("without the metadata, got %v and %q", alone.Metrics, flat.Warnings)
	}

	q := mustRead(t, testenv.File(t, "q.json", lampQuestions))
	q.Judge = judgeSaying(func(string) string { return "2" })
	said := lampAnswers(t, "no", "desk", "round")
	wantFigures(t, scoredWith(t, q, score.Options{}, said, answers).Metrics, map[string]float64{"r1": 100, "r2": 0, "grounded_right": 66.67})
	if _, err := q.Score(score.Options{}, said, testenv.File(t, "short.csv", rows)); err == nil || !strings.Contains(err.Error(), "lack a chain") {
		t.Errorf("got %v for a grounding run without its last chain", err)
	}
	c, err := q.Compare(score.Options{}, Model{Name: "a", Runs: [][]string{{said}}}, Model{Name: "b", Runs: [][]string{{lampAnswers(t, "no", "piano", "round")}}})
	if err != nil || c.Differences[0].Metrics["object_score"].Value != 100 {
		t.Errorf("got %+v, %v", c, err)
	}
}
