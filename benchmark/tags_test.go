package benchmark

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestATagThatIsSpeltInTwoWaysGetsAWarning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "questions.csv")
	for second, twin := range map[string]bool{"easy": false, "hard": false, "EASY": true, "easy.": true, "ｅasy": true} {
		if err := os.WriteFile(path, []byte("question,answer,level\nWhat?,bed,easy\nWhich?,desk,"+second+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		q, err := ReadQuestions(path)
		if err != nil || twin != strings.Contains(strings.Join(q.Warnings, ""), `"level" is spelt both "easy" and`) {
			t.Errorf("%s: %+v, %v", second, q, err)
		}
	}
}
