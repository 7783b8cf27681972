package benchmark

import (
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/score"
)

func TestABenchmarkBringsItsReaderMetricsAndProtocols(t *testing.T) {
	share := func(right func(score.Item) bool) []score.Custom {
		return []score.Custom{{Descriptor: score.Descriptor{Key: "tally"}, Judge: func(it score.Item) []float64 {
			return map[bool][]float64{false: {0}, true: {1}}[right(it)]
		}}}
	}
	before := benchmarks
	t.Cleanup(func() { benchmarks = before })
	benchmarks = append([]benchmark{{
		reader:    formats.QuestionFormat{Name: "riddles", Fits: func(r *fileio.Record) bool { return r.Has("riddle") }, Read: formats.ReadPlainQuestion},
		metrics:   share(func(it score.Item) bool { return strings.EqualFold(it.Reply, it.Probe.Answers[0]) }),
		protocols: map[string][]score.Custom{"strict": share(func(it score.Item) bool { return it.Reply == it.Probe.Answers[0] })},
	}}, before...)

	q := mustRead(t, testenv.File(t, "q.csv", "id,riddle,question,answer\na,1,Q?,x\nb,2,R?,y\n"))
	answers := testenv.File(t, "a.csv", "id,answer\na,x\nb,Y\n")
	for protocol, want := range map[string]float64{"default": 100, "leo": 100, "strict": 50} {
		o, m := score.Options{Protocol: protocol}, Model{Runs: [][]string{{answers}}}
		result, err := q.Score(o, answers)
		if err != nil || result.Metrics["tally"].Value != want || !strings.Contains(result.Signature, "protocol:"+protocol) {
			t.Errorf("%s: got %+v, %v; want %v", protocol, result, err, want)
		}
		if c, err := q.Compare(o, m, m); err != nil || c.Models[1].Metrics["tally"].Value != want {
			t.Errorf("%s: got %+v, %v; want %v", protocol, c, err, want)
		}
	}
	_, err := mustRead(t, testenv.File(t, "q.csv", plain)).Score(score.Options{Protocol: "strict"}, answers)
	if err == nil || !strings.Contains(err.Error(), "another benchmark") {
		t.Errorf("a table under the protocol of riddles: got %v", err)
	}
}
