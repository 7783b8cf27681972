package text

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/awkward"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestTokenize(t *testing.T) {
	for _, tt := range []struct{ in, want string }{
		{"", ""},
		{" ... ", ""},
		{"Beside the  Piano.", "beside the piano"},
		{"one\r\ntwo\rthree", "one two three"},
		{"You cannot see it, it’s Ann's.", "you can not see it it 's ann 's"},
		{`A "tall" “thin” lamp?!`, "a tall thin lamp ?!"},
		{"[left] {right}", "-lsb- left -rsb- -lcb- right -rcb-"},
		{"1 1/2 or ½ of 3.5m", "1\u00a01/2 or 1/2 of 3.5 m"},
		{"at 3 o'clock -- on/off", "at 3 o'clock on/off"},
		{"rugs, mats, etc.", "rugs mats etc."},
		{"Option B.", "option b."},
		{"The right one is B.", "the right one is b"},
		{"Option B. or C", "option b. or c"},
		{"Option B. The stool", "option b the stool"},
		{"No.", "no"},
		{"No. 2", "no. 2"},
		{"stool., bench.desk", "stool. bench.desk"},
		{"£5, €6 &amp; 7¢", "# 5 $ 6 & 7 cents"},
		{"**Red** <OBJ007>", "** red ** <obj007>"},
		{"See https://example.com/a?b=1.", "see https://example.com/a?b=1"},
		{"Café 😀 ΟΔΟΣ 椅子。", "café οδος 椅子 。"},
		{"bad\xffbyte", "bad byte"},
	} {
		if got := Tokenize(tt.in); got != tt.want {
			t.Errorf("Tokenize(%q) = %q, want %q", tt.in, got, tt.want)
		}
	}
}

// The stored tokens come from one stream, in which the reference sees the start
// of the next text. That can only take or leave a text's final period.
func TestTokenizeAndRougeLOnRealAnswers(t *testing.T) {
	for _, name := range []string{"short", "long"} {
		read := func(suffix string) *json.Decoder {
			content, err := os.ReadFile(testenv.Data(t, "metrics/"+name+suffix))
			if err != nil {
				t.Fatal(err)
			}
			return json.NewDecoder(bytes.NewReader(content))
		}
		var expected struct {
			Items []struct {
				Candidate  string   `json:"candidate_tok"`
				References []string `json:"references_tok"`
				RougeL     float64  `json:"ROUGE-L"`
			}
		}
		if err := read(".expected.json").Decode(&expected); err != nil {
			t.Fatal(err)
		}
		pairs, total, equal := read(".jsonl"), 0, 0
		for _, item := range expected.Items {
			var pair struct {
				Candidate  string
				References []string
			}
			if err := pairs.Decode(&pair); err != nil {
				t.Fatal(err)
			}
			want := slices.Concat(item.References, []string{item.Candidate})
			for i, raw := range append(pair.References, pair.Candidate) {
				total++
				if got := Tokenize(raw); got == want[i] {
					equal++
				} else if strings.TrimSuffix(got, ".") != strings.TrimSuffix(want[i], ".") {
					t.Errorf("Tokenize(%q) = %q, want %q", raw, got, want[i])
				}
			}
			if got := RougeL(item.Candidate, item.References); got != item.RougeL {
				t.Errorf("RougeL(%q, %q) = %v, want %v", item.Candidate, item.References, got, item.RougeL)
			}
		}
		t.Logf("%s: %d of %d texts have the stored tokens", name, equal, total)
	}
}

func BenchmarkTokenize(b *testing.B) {
	plain := []string{"Beside the piano.", "pale green", "4", "left of the tall, narrow shelf"}
	for _, bench := range []struct {
		name     string
		texts    []string
		tokenize func(string) string
	}{
		{"baseline", plain, func(s string) string { return strings.Join(strings.Fields(strings.ToLower(s)), " ") }},
		{"plain", plain, Tokenize},
		{"awkward", awkward.Texts(1, 1000), Tokenize},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				bench.tokenize(bench.texts[i%len(bench.texts)])
			}
		})
	}
}
