package ptb

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/awkward"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

var (
	seed      = flag.Uint64("seed", 1, "seed of the generated texts")
	textsFile = flag.String("texts", "", "a JSON list of texts to compare instead of the generated ones")
)

// Each text is followed by a copy of itself, which keeps the reference from
// looking into the next text.
const referenceScript = `
import json, sys
from pycocoevalcap.tokenizer.ptbtokenizer import PTBTokenizer
texts = json.load(sys.stdin.buffer)
lines = PTBTokenizer().tokenize({i: [{"caption": t}, {"caption": t}] for i, t in enumerate(texts)})
assert all(len(lines[i]) == 2 for i in range(len(texts))), "the reference lost count of the lines"
json.dump([lines[i][0] for i in range(len(texts))], sys.stdout)
`

// compareWithReference fails for every text that pycocoevalcap tokenizes differently.
func compareWithReference(t *testing.T, texts []string) {
	t.Helper()
	python := testenv.Python(t, "pycocoevalcap")
	if err := exec.Command("java", "-version").Run(); err != nil {
		t.Skip("needs Java on the PATH")
	}
	input, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(python, "-c", referenceScript)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var want []string
	if err := json.Unmarshal(output, &want); err != nil {
		t.Fatal(err)
	}
	differ := 0
	for i, text := range texts {
		if got := Tokenize(text); got != want[i] {
			if differ++; differ <= 40 {
				t.Errorf("%q\n got %q\nwant %q", text, got, want[i])
			}
		}
	}
	t.Logf("%d of %d texts agree", len(texts)-differ, len(texts))
}

func TestTextsMatchReference(t *testing.T) {
	texts := awkward.Texts(*seed, 10000)
	if *textsFile != "" {
		content, err := os.ReadFile(*textsFile)
		if err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(content, &texts); err != nil {
			t.Fatal(err)
		}
	}
	compareWithReference(t, texts)
}

func TestCharactersMatchReference(t *testing.T) {
	var texts []string
	for r := rune(1); r <= 0xffff; r++ {
		if c := string(r); !isLineBreak(r) {
			texts = append(texts, c+" q"+c+"q 1"+c+"1-q 1."+c)
		}
	}
	compareWithReference(t, texts)
}
