package scene

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestLexiconClass(t *testing.T) {
	for label, want := range map[string]string{
		"Sofas": "couch", "trash_bin": "trash can", " Night-Stand ": "nightstand", "bookshelves": "bookshelf", "papers": "paper",
		"stair": "stairs", "mice": "mouse", "fridges": "refrigerator", "Lab Benches": "lab bench", "": "",
	} {
		if got := DefaultLexicon().Class(label); got != want {
			t.Errorf("Class(%q) = %q, want %q", label, got, want)
		}
	}
}

func TestLexiconKinds(t *testing.T) {
	l := DefaultLexicon()
	for _, c := range []struct {
		a, b         string
		isA, related bool
	}{
		{"office chairs", "chair", true, true}, {"chair", "office chair", false, true}, {"desk", "coffee table", false, true},
		{"lab bench", "bench", true, true}, {"pile of towels", "towel", true, true}, {"lamp on table", "lamp", true, true},
		{"toy table", "table", false, false}, {"toilet paper", "toilet", false, false}, {"bed", "chair", false, false},
		{"chair", "couch", false, false}, {"Gizmos", "gizmo", true, true}, {"gizmo", "widget", false, false},
	} {
		if l.IsA(c.a, c.b) != c.isA || l.Related(c.a, c.b) != c.related || l.Related(c.b, c.a) != c.related {
			t.Errorf("%+v: IsA %v, Related %v", c, l.IsA(c.a, c.b), l.Related(c.a, c.b))
		}
	}
}

func TestLexiconTraits(t *testing.T) {
	l := DefaultLexicon()
	for label, want := range map[string][3]bool{ // unreliable, structural, nameable
		"chair": {false, false, true}, "chairs": {true, false, true}, "hand towel": {true, false, true},
		"closet wall": {false, true, true}, "furniture": {false, false, false}, "17": {false, false, false},
	} {
		if got := [3]bool{l.Unreliable(label), l.Structural(label), l.Nameable(label)}; got != want {
			t.Errorf("%q: got %v, want %v", label, got, want)
		}
	}
}

func TestLexiconFind(t *testing.T) {
	const text = "İ can't see the café's Trash-Cans, a seating area, or coffee. Table lamp's by the TV stand"
	var got []string
	for _, m := range DefaultLexicon().Find(text) {
		got = append(got, text[m.Start:m.End]+"="+m.Class)
	}
	if want := []string{"Trash-Cans=trash can", "Table lamp=table lamp", "TV stand=tv stand"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLexiconExtend(t *testing.T) {
	base := DefaultLexicon()
	extend := func(text string) (*Lexicon, error) { return base.Extend(testenv.File(t, "more.txt", text)) }
	l, err := extend("\ufeffgurney, stretcher; is: bed # wheeled\r\n\tMRI gurney; small\r\nsofa, chesterfield\r\n")
	if err != nil {
		t.Fatal(err)
	}
	if !l.IsA("mri gurneys", "bed") || l.Class("chesterfield") != "couch" || l.Name("mri gurney") != "MRI gurney" || l.Unreliable("stretcher") {
		t.Error("the file's classes are misread")
	}
	if base.IsA("gurney", "bed") || base.Hash() == l.Hash() {
		t.Error("the two lexicons are not apart")
	}
	for text, want := range map[string]string{
		"a\nb; is: zzz": "more.txt:2: no class", "a; smal": "more.txt:1: unknown field", "desk, table": "already names",
		"chair; is: armchair": "kind of itself", "version 2\na": "version 2", `{"a": 1}`: "not a class", "# a": "no class",
	} {
		if _, err := extend(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
}

func TestLexiconAgreesAcrossGoroutines(t *testing.T) {
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			if !DefaultLexicon().IsA("Sprockets", "sprocket") {
				t.Error("an unknown class has two identities")
			}
		})
	}
	wg.Wait()
}

func TestLexiconCoversScanNet(t *testing.T) {
	data, err := os.ReadFile(testenv.Data(t, "scannet/objects.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var s struct{ Objects []struct{ Label string } }
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			t.Fatal(err)
		}
		for _, o := range s.Objects {
			if _, ok := DefaultLexicon().terms[normalForm(o.Label)]; !ok {
				t.Errorf("the lexicon lacks %q", o.Label)
			}
		}
	}
}

func BenchmarkLexiconRelated(b *testing.B) {
	for b.Loop() {
		DefaultLexicon().Related("office chair", "kitchen cabinets")
	}
}

func TestFixed(t *testing.T) {
	for label, want := range map[string]bool{
		"wall": true, "Kitchen Cabinets": true, "sliding door": true, "oak door": true, "countertop": true, "shower curtain": true,
		"cabinet": false, "door mat": false, "wall clock": false, "step stool": false, "wardrobe closet": false, "toy sink": false,
	} {
		if got := DefaultLexicon().Fixed(label); got != want {
			t.Errorf("Fixed(%q) = %v", label, got)
		}
	}
}
