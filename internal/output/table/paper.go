package table

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Paper is a table as papers print it: a row for each name, and columns under shared headings.
type Paper struct {
	Corner  string // the heading of the names
	Names   []string
	Columns []Column
	Notes   []string
}

// Column is one column of a [Paper]. Neighbours with the same Group share it as a heading.
type Column struct {
	Group, Part, Measure string
	Arrow                Arrow
	Cells                []Cell // one for each name
}

// Arrow points the way in which a column is better.
type Arrow string

// The arrows.
const (
	Up   Arrow = "↑"
	Down Arrow = "↓"
)

// Cell is a value, with small print that goes in a row under it. The zero value is a gap.
type Cell struct {
	Value, Under string
	Best         bool
}

// A typeface writes the parts of a [Paper] in one format.
type typeface struct {
	name, measure, figure func(string) string
	bold, small           string // with %s for the text
	arrows                map[Arrow]string
}

// PrintPaper writes the table, with the best values in bold, or starred in plain text.
func (f Format) PrintPaper(w io.Writer, p Paper) (err error) {
	arrows := map[Arrow]string{Up: " " + string(Up), Down: " " + string(Down)}
	switch f {
	case LaTeX:
		_, err = io.WriteString(w, p.latex())
	case Markdown:
		heads, rows := p.grid(typeface{markdownText, markdownText, markdownText, "**%s**", "%s", arrows})
		head := make([]string, len(heads[0]))
		for i := range head {
			parts := lists.Map(heads, func(row []string) string { return row[i] })
			head[i] = strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), "<br>")
		}
		line := func(row []string) string { return "| " + strings.Join(row, " | ") + " |\n" }
		notes := lists.Map(p.Notes, func(note string) string { return "\n" + markdownText(note) + "\n" })
		_, err = io.WriteString(w, line(head)+"|---|"+strings.Repeat("--:|", len(p.Columns))+"\n"+strings.Join(append(lists.Map(rows, line), notes...), ""))
	default:
		heads, rows := p.grid(typeface{oneLine, oneLine, oneLine, "*%s", "%s", arrows})
		for i := len(p.Columns) - 1; i > 0; i-- {
			if p.Columns[i].Group == p.Columns[i-1].Group {
				heads[0][i+1] = ""
			}
		}
		err = f.Print(w, Table{Rows: append(heads, rows...), Notes: p.Notes})
	}
	return err
}

// grid returns the rows of headings, of which the first holds the groups, and the rows of the body.
func (p Paper) grid(face typeface) (heads, rows [][]string) {
	row := func(first string, cell func(Column) string) []string {
		return append([]string{face.name(first)}, lists.Map(p.Columns, cell)...)
	}
	unlessEmpty := func(to [][]string, row []string) [][]string {
		if strings.Join(row, "") == "" {
			return to
		}
		return append(to, row)
	}
	heads = [][]string{row("", func(c Column) string { return face.name(c.Group) })}
	heads = unlessEmpty(heads, row("", func(c Column) string { return face.name(c.Part) }))
	heads = append(heads, row(p.Corner, func(c Column) string { return face.measure(c.Measure) + face.arrows[c.Arrow] }))
	for i, name := range p.Names {
		rows = append(rows, row(name, func(c Column) string {
			switch cell := c.Cells[i]; {
			case cell.Value == "":
				return "-"
			case cell.Best:
				return fmt.Sprintf(face.bold, face.figure(cell.Value))
			}
			return face.figure(c.Cells[i].Value)
		}))
		rows = unlessEmpty(rows, row("", func(c Column) string {
			if c.Cells[i].Under == "" {
				return ""
			}
			return fmt.Sprintf(face.small, face.figure(c.Cells[i].Under))
		}))
	}
	return heads, rows
}

// latex writes a tabular for the booktabs package, with the notes as comments.
func (p Paper) latex() string {
	heads, rows := p.grid(typeface{latexName, latexStack, latexText, `\textbf{%s}`, `{\scriptsize %s}`, map[Arrow]string{Up: `\,$\uparrow$`, Down: `\,$\downarrow$`}})
	var out, rules strings.Builder
	for _, note := range p.Notes {
		out.WriteString("% " + oneLine(note) + "\n")
	}
	out.WriteString(`\begin{tabular}{l` + strings.Repeat("c", len(p.Columns)) + "}\n\\toprule\n")
	for from, to := 0, 0; from < len(p.Columns); from = to {
		for to < len(p.Columns) && p.Columns[to].Group == p.Columns[from].Group {
			to++
		}
		fmt.Fprintf(&out, ` & \multicolumn{%d}{c}{%s}`, to-from, heads[0][from+1])
		fmt.Fprintf(&rules, `\cmidrule(lr){%d-%d}`, from+2, to+1)
	}
	out.WriteString(` \\` + "\n" + rules.String() + "\n")
	write := func(row []string) { out.WriteString(strings.Join(row, " & ") + ` \\` + "\n") }
	for _, row := range heads[1:] {
		write(row)
	}
	out.WriteString("\\midrule\n")
	for i, row := range rows {
		if i > 0 && rows[i-1][0] == "" { // small print belongs to the row above it
			out.WriteString("\\addlinespace\n")
		}
		write(row)
	}
	return out.String() + "\\bottomrule\n\\end{tabular}\n"
}

// shortLine matches a word, or as many as fit over a column of figures.
var shortLine = regexp.MustCompile(`\S(?:.{0,12}\S)?(?: |$)|\S+`)

// latexStack writes a long heading in several lines, so that its column stays narrow.
func latexStack(s string) string {
	lines := lists.Map(shortLine.FindAllString(s, -1), latexName)
	if len(lines) < 2 {
		return latexName(s)
	}
	return `\shortstack{` + strings.Join(lines, `\\`) + "}"
}

// beyondPDFLaTeX matches the letters that stop pdfLaTeX with its default fonts.
var beyondPDFLaTeX = regexp.MustCompile(`[^ -~À-ÏÑ-Ýß-ïñ-ýÿ–—]+`)

// latexName writes users' text. Letters that only XeLaTeX and LuaLaTeX can set become their code points elsewhere.
func latexName(s string) string {
	s = strings.NewReplacer("--", "-{}-", `"`, "''", "`", `\textasciigrave{}`).Replace(strings.ReplaceAll(latexText(strings.TrimSpace(oneLine(s))), "$-$", "-"))
	if strings.HasPrefix(s, "(") { // after \cmidrule this would be its argument
		s = "{" + s + "}"
	}
	return beyondPDFLaTeX.ReplaceAllStringFunc(s, func(letters string) string {
		points := lists.Map([]rune(letters), func(r rune) string { return fmt.Sprintf("%U", r) })
		return `{\ifdefined\Umathchar ` + letters + `\else ` + strings.Join(points, " ") + `\fi}`
	})
}
