package figures

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

func item(p record.Probe, metrics map[string]float64) score.Item {
	return score.Item{Probe: &p, Metrics: metrics}
}

// onePoint has the least data that gives each kind of figure.
func onePoint(class string) Input {
	return Input{
		Model: class,
		Bias:  &bias.Result{Scenes: 2, Unit: stats.PerScan, Classes: []stats.ClassFrequency{{Label: class}, {Label: "rug"}}},
		Diagnosis: &diagnose.Result{
			TopK:       3,
			Classes:    []diagnose.Class{{Label: class, N: diagnose.MinCases}},
			Attributes: []diagnose.Attribute{{Label: class, Attribute: "shape", Ratio: 1, RougeL: 1, N: 9, Enough: true}, {Attribute: "size", N: 1}},
		},
		Items: []score.Item{
			item(record.Probe{Kind: record.Describe, SceneID: class}, map[string]float64{"precision": 100, "recall": 0}),
			item(record.Probe{Choices: []string{"a", "b"}}, map[string]float64{"cacv": 0, "cacv_chance": 50, "accuracy_all": 50}),
			item(record.Probe{}, map[string]float64{"caqv": 100}),
			item(record.Probe{Turn: 1}, map[string]float64{"em": 100}),
		},
	}
}

func TestOnlyWhatTheInputAllows(t *testing.T) {
	for _, in := range []Input{
		{},
		{Bias: &bias.Result{}, Diagnosis: &diagnose.Result{}, Items: []score.Item{{}}},
		{Diagnosis: &diagnose.Result{Classes: []diagnose.Class{{N: 1}, {N: 9, Rate: math.NaN()}}}},
		{Items: []score.Item{item(record.Probe{Kind: record.Exist}, map[string]float64{"precision": 100, "recall": 100, "em": 100})}},
	} {
		for _, f := range Build(in) {
			t.Errorf("%s was drawn from %+v", f.Name, in)
		}
	}
	var got []string
	for _, f := range Build(onePoint("lamp")) {
		got = append(got, f.Name)
	}
	want := strings.Fields(`precision-recall hallucination-frequency hallucination-cooccurrence topk-shape
		consistency-cacv consistency-accuracy-cacv consistency-caqv dialogue-turns cooccurrence`)
	if !slices.Equal(got, want) {
		t.Errorf("figures are %v, want %v", got, want)
	}
}

// svgText returns the text of an SVG, which must be well formed and hold only shapes and text.
func svgText(t *testing.T, svg []byte) string {
	t.Helper()
	var text strings.Builder
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String()
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains(strings.Fields("svg g rect path text title"), token.Name.Local) {
				t.Errorf("the SVG has an element %s", token.Name.Local)
			}
		case xml.CharData:
			text.Write(token)
		}
	}
}

func TestAnyClassName(t *testing.T) {
	for _, c := range []struct {
		class, shown string
		lost         bool
	}{
		{`<b a="x">R&D`, `<b a="x">R&D`, false},
		{`стул (a\b`, `стул (a\b`, false},
		{"椅子🪑", "椅子🪑", true},
		{"a\x00\nb", "a b", false},
		{strings.Repeat("very long ", 50), "…", false},
		{"", "", false},
	} {
		again := Build(onePoint(c.class))
		for i, f := range Build(onePoint(c.class)) {
			svg := f.SVG()
			text := svgText(t, svg)
			if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
				t.Errorf("%s has a coordinate that is no number", f.Name)
			}
			if f.Name != "cooccurrence" && f.Name != "topk-shape" {
				continue
			}
			if !strings.Contains(text, c.shown) || strings.Contains(f.Caption, "squares") != c.lost {
				t.Errorf("%s of %q shows %q, with the caption %q", f.Name, c.class, text, f.Caption)
			}
			first, err := f.PDF()
			second, _ := again[i].PDF()
			if err != nil || !bytes.Contains(first, []byte("/FontFile2")) || !bytes.Equal(first, second) {
				t.Errorf("%s of %q: want the same PDF twice, with its font; error %v", f.Name, c.class, err)
			}
		}
	}
}

func TestClassesStandAtTheirValues(t *testing.T) {
	f := Build(Input{Diagnosis: &diagnose.Result{
		Classes:      []diagnose.Class{{Label: "rug", Frequency: 0.2, Rate: 0.8, N: 40}, {Label: "bed", Frequency: 0.9, Rate: 0.4, N: 10}},
		Correlations: diagnose.Correlations{Frequency: &diagnose.Estimate{Value: -0.5, Low: -0.75, High: 0.1, N: 2}},
	}})[0]
	rug, bed := f.hints[0], f.hints[1]
	centre, inLine := rug.Min.Add(rug.Max).Scale(0.5), map[string]bool{}
	for _, tick := range f.texts() {
		off := tick.Point.Add(pt(width(tick.String, tick.Size)/2, tick.Size/3)).Sub(centre)
		inLine["x "+tick.String] = inLine["x "+tick.String] || math.Abs(off.X.Points()) < 0.1
		inLine["y "+tick.String] = inLine["y "+tick.String] || math.Abs(off.Y.Points()) < 2
	}
	if !inLine["x 20"] || !inLine["y 80"] {
		t.Errorf("the rug is at %v, out of line with its ticks: %v", centre, inLine)
	}
	if ratio := float64(rug.Size().X / bed.Size().X); math.Abs(ratio-2) > 1e-9 {
		t.Errorf("four times the cases gives %g times the radius", ratio)
	}
	if want := "ρ = −0.50 (95% interval −0.75 to 0.10, 2 classes)"; !strings.Contains(f.Caption, want) {
		t.Errorf("the caption %q lacks %q", f.Caption, want)
	}
}

func TestNamesDoNotOverlap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		p := placer{drawing: newDrawing(220, 160), room: vg.Rectangle{Max: pt(220, 160)}}
		for range 40 {
			p.discs = append(p.discs, disc{at: pt(vg.Length(random.IntN(200)), vg.Length(random.IntN(150))), radius: 3})
		}
		var areas []vg.Rectangle
		for i := range p.discs {
			p.place(fmt.Sprint("class ", i), i)
		}
		for _, l := range p.texts() {
			area := vg.Rectangle{Min: l.Point, Max: l.Point.Add(pt(width(l.String, l.Size), l.Size))}
			if overlaps(area, areas) {
				t.Fatalf("%q covers another name", l.String)
			}
			areas = append(areas, area)
		}
		if len(areas) < 10 {
			t.Fatalf("only %d of 40 names were placed", len(areas))
		}
	}
}

func TestControlsStandApart(t *testing.T) {
	control := map[string]string{"control": "true"}
	f := Build(Input{Items: []score.Item{
		item(record.Probe{Group: "a", Turn: 3}, map[string]float64{"em": 100}),
		item(record.Probe{Group: "b", Turn: 3}, map[string]float64{"em": 0}),
		item(record.Probe{Group: "c", Turn: 3, Tags: control}, map[string]float64{"em": 100}),
	}})[0]
	for _, want := range []string{"About the edit: 50.0 (n = 2)", "Controls: 100.0 (n = 1)"} {
		if !strings.Contains(svgText(t, f.SVG()), want) {
			t.Errorf("no bar says %q", want)
		}
	}
}

func TestLiftColor(t *testing.T) {
	redness := func(lift float64) int {
		r, _, b, _ := liftColor(lift).RGBA()
		return int(r>>8) - int(b>>8)
	}
	if redness(0) != redness(0.25) || redness(4) != redness(90) || redness(0.5) > -50 || redness(2) < 50 || max(redness(1), -redness(1)) > 2 {
		t.Errorf("lifts 0, 0.25, 0.5, 1, 2, 4 and 90 are this red: %v", []int{redness(0), redness(0.25), redness(0.5), redness(1), redness(2), redness(4), redness(90)})
	}
}

func TestPercentAxisHoldsItsRange(t *testing.T) {
	for low := 0.0; low <= 100; low += 0.5 {
		for high := low; high <= 100; high += 0.5 {
			if a := percentAxis("", low, high); a.low > low || a.high < high || a.low >= a.high || a.high > 100 {
				t.Fatalf("%g to %g gives %+v", low, high, a)
			}
		}
	}
}
