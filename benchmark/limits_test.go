package benchmark

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

func TestOversizedProposalsAndTargetsAreRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file.json")
	for want, content := range map[string]string{
		"10000 proposals": `{"s":[` + strings.Repeat("[0,0,0,1,1,1],", maxProposals) + `[]]}`,
		"64 KiB":          `{"s":[[` + strings.Repeat("0,", maxProposalText) + `0]]}`,
		"1 MiB":           `{"doc_id":0,"input":"Why?","filtered_resps":["a"],"target":"` + strings.Repeat("[", fileio.MaxText) + `"}`,
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := ReadBoxes(path)
		if strings.Contains(content, "doc_id") {
			_, err = ReadQuestions(path)
		}
		if err == nil || !strings.Contains(err.Error(), "the limit of "+want) {
			t.Errorf("error %v, want the limit of %s", err, want)
		}
	}
}
