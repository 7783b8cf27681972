package diagnose

import (
	"math"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

func TestFlatten(t *testing.T) {
	d := generated(100, 10)
	w, err := Flatten(d, nil)
	if err != nil {
		t.Fatal(err)
	}
	top := w.Frequencies[len(w.Frequencies)/4]
	var sum, holding float64
	for _, id := range d.Splits["train"] {
		sum += w.ByScene[id]
		if slices.ContainsFunc(d.Scene(id).Objects, func(o scene.Object) bool { return scene.DefaultLexicon().Class(o.Label) == top.Label }) {
			holding += w.ByScene[id]
		}
	}
	if len(w.ByScene) != 100 || math.Abs(sum-100) > 1e-5 || w.Min < 0.2 || w.Max > 5 || math.Abs(holding/sum-top.After) > 1e-6 {
		t.Errorf("sum %v, P(%s) %v, of %+v", sum, top.Label, holding/sum, w)
	}
	if w.Spread.After >= w.Spread.Before || w.Gain.After >= w.Gain.Before || w.Effective < 50 || w.Effective >= 100 {
		t.Errorf("spread %v, gain %v, effective size %v", w.Spread, w.Gain, w.Effective)
	}
}

func TestGradientMatchesDifferences(t *testing.T) {
	scenes, _ := learnedFrom(generated(30, 0))
	f := newFlattener(scenes, scene.DefaultLexicon())
	const h = 1e-6
	for i, got := range f.gradient(f.uniform()) {
		up, down := f.uniform(), f.uniform()
		up[i], down[i] = 1+h, 1-h
		if want := (f.loss(up) - f.loss(down)) / (2 * h) * float64(len(up)); math.Abs(got-want) > 1e-4 {
			t.Errorf("scan %d: got %v, want %v", i, got, want)
		}
	}
}
