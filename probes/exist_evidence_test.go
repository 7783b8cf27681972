package probes_test

import (
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A "no" is contradicted where ScanRefer's descriptions of the scan name the class twice or more.
func TestScanReferSeldomContradictsANo(t *testing.T) {
	all, _, val := scanNetSplits(t)
	scanQA, err := benchmark.ReadQuestions(testenv.Data(t, "scanqa/ScanQA_v1.0_val.json"))
	if err != nil {
		t.Fatal(err)
	}
	captions, _, err := formats.ReadCaptions(testenv.Data(t, "benchmarks/scanrefer/scanrefer_val.json"))
	if err != nil {
		t.Fatal(err)
	}
	named := map[string][]string{}
	for _, c := range captions {
		for _, m := range scene.DefaultLexicon().Find(c.Answers[0]) {
			named[c.SceneID] = append(named[c.SceneID], m.Class)
		}
	}
	for _, sampler := range []probes.Sampler{probes.AdversarialSampler, probes.MatchedSampler} {
		var shares []float64
		for _, evidence := range [][]record.Probe{nil, scanQA.Probes} {
			noes, contradicted := 0.0, 0.0
			for _, p := range exist(t, val, probes.ExistOptions{Sampler: sampler, AllScans: all, Evidence: evidence}).Probes {
				if names := named[p.SceneID]; p.Answers[0] == "no" && names != nil {
					noes++
					if i := slices.Index(names, p.Tags[record.ClassTag]); i >= 0 && slices.Contains(names[i+1:], names[i]) {
						contradicted++
					}
				}
			}
			shares = append(shares, 100*contradicted/noes)
			t.Logf("%s, %d texts as evidence: %.0f of %.0f contradicted", sampler, len(evidence), contradicted, noes)
		}
		if shares[1] >= min(shares[0], 1) {
			t.Errorf("%s: evidence takes the share from %.1f%% to %.1f%%", sampler, shares[0], shares[1])
		}
	}
}
