package figures

import (
	"fmt"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
)

// namedClasses is the most classes that one plot labels.
const namedClasses = 12

// hallucination plots each class's hallucination rate against its frequency and against P(B|A).
func hallucination(r *diagnose.Result) []Figure {
	if r == nil {
		return nil
	}
	var byFrequency, byCompanion []point
	for _, c := range r.Classes {
		if c.N >= diagnose.MinCases {
			byFrequency = append(byFrequency, point{c.Label, 100 * c.Frequency, 100 * c.Rate, c.N})
			byCompanion = append(byCompanion, point{c.Label, 100 * c.Conditional, 100 * c.Rate, c.N})
		}
	}
	const rate = "Hallucination rate (%)"
	caption := fmt.Sprintf("A case is a description of a scan that lacks the class, or a question on whether it is there; the rate is the share "+
		"of cases in which the model claims it. Each disc is a class with at least %d cases.", diagnose.MinCases)
	return append(
		classPlot(Figure{
			Name: "hallucination-frequency", Title: "Hallucination rate against class frequency",
			Caption: caption + correlation(r.Correlations.Frequency),
		}, "Frequency (% of scans that hold the class)", rate, "Cases", byFrequency),
		classPlot(Figure{
			Name: "hallucination-cooccurrence", Title: "Hallucination rate against co-occurrence",
			Caption: caption + " P(B|A) is the chance of the absent class B given its strongest companion A in the scan, averaged over the cases. " +
				"It rises with frequency, so this plot alone does not tell the two apart." + correlation(r.Correlations.Cooccurrence),
		}, "P(B|A) for the strongest companion A (%)", rate, "Cases", byCompanion)...)
}

// topK plots, for each attribute, how well a class's questions are answered against how much their
// answers repeat.
func topK(r *diagnose.Result) (figures []Figure) {
	if r == nil {
		return nil
	}
	for _, attribute := range []string{"color", "shape", "size"} {
		var points []point
		for _, a := range r.Attributes {
			if a.Attribute == attribute && a.Enough {
				points = append(points, point{a.Label, 100 * a.Ratio, 100 * a.RougeL, a.N})
			}
		}
		word, ratio := strings.Replace(attribute, "color", "colour", 1), fmt.Sprintf("Top-%d ratio", r.TopK)
		figures = append(figures, classPlot(Figure{
			Name: "topk-" + attribute, Title: fmt.Sprintf("ROUGE-L against the %s of %s answers", ratio, word),
			Caption: fmt.Sprintf("The %s is the share of the reference answers about a class's %s that its %d commonest values take. "+
				"Each disc is a class; those with few answers or questions are left out.", ratio, word, r.TopK) + correlation(r.Correlations.TopK[attribute]),
		}, fmt.Sprintf("%s of %s answers (%%)", ratio, word), "Mean ROUGE-L (%)", "Questions", points)...)
	}
	return figures
}

// classPlot draws the points into f, on axes fitted to them. It returns nothing where there are none.
func classPlot(f Figure, xTitle, yTitle, unit string, points []point) []Figure {
	if points = finite(points); len(points) == 0 {
		return nil
	}
	least, most := extent(points)
	f.drawing = scatter{x: percentAxis(xTitle, least.x, most.x), y: percentAxis(yTitle, 0, most.y), points: points, unit: unit, named: namedClasses}.draw()
	return []Figure{f}
}

func correlation(e *diagnose.Estimate) string {
	if e == nil {
		return " The classes are too few, or too alike, for a rank correlation."
	}
	text := fmt.Sprintf(" Spearman's ρ = %.2f (95%% interval %.2f to %.2f, %d classes).", e.Value, e.Low, e.High, e.N)
	return strings.NewReplacer("-0.00", "0.00", "-", "−").Replace(text)
}
