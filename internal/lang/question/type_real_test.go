package question

import (
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestCuesHideNoMatch(t *testing.T) {
	for _, name := range []string{"scanqa/ScanQA_v1.0_val.json", "scienceqa/test.jsonl"} {
		records, err := fileio.ReadRecords(testenv.Data(t, name))
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range records {
			text := strings.Join(english.Words(r.Text("question")), " ")
			for i, rule := range typeRules {
				if cuedRules(text)&(1<<i) == 0 && rule.pattern().MatchString(text) {
					t.Errorf("%q matches the rule for %s without a cue", text, rule.name)
				}
			}
		}
	}
}
