// Package figures draws a run's results as SVG for a page and as PDF for a paper.
package figures

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
	"github.com/sceneprobe/sceneprobe/score"
)

// Input is what there is to draw. Any field may be empty.
type Input struct {
	Bias      *bias.Result
	Diagnosis *diagnose.Result
	Items     []score.Item
	Model     string // named in the captions of the figures that are about its answers
}

// Figure is one chart. Title and Caption are plain text, and are not part of the picture.
type Figure struct {
	Name           string // unique among one input's figures, and fit for a file name
	Title, Caption string
	*drawing
}

// Build draws every figure that the input allows.
func Build(in Input) []Figure {
	items := slices.DeleteFunc(slices.Clone(in.Items), func(it score.Item) bool { return it.Probe == nil })
	figures := slices.Concat(precisionRecall(items), hallucination(in.Diagnosis), topK(in.Diagnosis), consistency(items), dialogues(items))
	if model := oneLine(in.Model); model != "" {
		for i := range figures {
			figures[i].Caption = "Answers of " + model + ". " + figures[i].Caption
		}
	}
	figures = append(figures, cooccurrence(in.Bias)...)
	for i, f := range figures {
		if slices.ContainsFunc(f.texts(), lostInPDF) {
			figures[i].Caption += " The PDF shows squares for characters that its font lacks; the SVG has them all."
		}
	}
	return figures
}
