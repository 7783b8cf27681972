package summary

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
)

// paperOf returns the table of three models, whose values are the same on each of three metrics.
func paperOf(t *testing.T, heading string, names ...string) table.Paper {
	t.Helper()
	c := &score.Comparison{Signature: "a|b_c"}
	for i, value := range []float64{-10, 30.01, 30.04} {
		m := score.Metric{Value: value, Low: value - 1, High: value + 1, N: 50, Rooms: 5}
		c.Models = append(c.Models, score.Standing{Name: names[i], Metrics: score.Metrics{"em": m, "hr_random": m, "yes_rate": m}, Spread: map[string]float64{"em": 1}})
	}
	p, err := Paper([]Benchmark{{heading, c}}, View{Metrics: []string{"em", "hr_random", "yes_rate"}})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestPaperMarksTheBestByDirection(t *testing.T) {
	columns := paperOf(t, "set", "a", "b", "c").Columns
	for i, want := range [][]bool{{false, true, true}, {true, false, false}, {false, false, false}} {
		if got := lists.Map(columns[i].Cells, func(c table.Cell) bool { return c.Best }); !slices.Equal(got, want) {
			t.Errorf("%s marks %v, want %v", columns[i].Measure, got, want)
		}
	}
}

func TestPaperCompiles(t *testing.T) {
	if exec.Command("kpsewhich", "booktabs.sty").Run() != nil {
		t.Skip("needs pdflatex with booktabs, as in Debian's texlive-latex-recommended")
	}
	var text strings.Builder
	text.WriteString(`\documentclass{article}\usepackage{booktabs}\begin{document}` + "\n")
	p := paperOf(t, "50% of\n#1 & }", `[a_b] $^~\end{tabular}<|>`, " *é 模型 α 😀 ð \xff", "(x) --\"y\" `z`")
	if err := table.LaTeX.PrintPaper(&text, p); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(text.String()+`\end{document}`), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s\n%s", err, &text, out)
	}
}
