package table

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Format names a way to write tables.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	LaTeX    Format = "latex"
)

// Formats lists the formats' names.
func Formats() []string { return []string{string(Text), string(Markdown), string(CSV), string(LaTeX)} }

// Print writes the tables, with a blank line between them. CSV has no titles or notes.
func (f Format) Print(w io.Writer, tables ...Table) error {
	write := map[Format]func(*Table) string{Text: (*Table).text, Markdown: (*Table).markdown, CSV: (*Table).csv, LaTeX: (*Table).latex, HTML: (*Table).html}[f]
	texts := lists.Map(tables, func(t Table) string { return write(&t) })
	_, err := io.WriteString(w, strings.Join(texts, "\n"))
	return err
}

func (t *Table) csv() string {
	var out strings.Builder
	_ = csv.NewWriter(&out).WriteAll(t.grid(fileio.GuardFormula)) // a strings.Builder cannot fail
	return out.String()
}

var markdownSpecial = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "`", "\\`", "<", "&lt;", "&", "&amp;", "](", `]\(`, "~", `\~`, "$", `\$`)

func markdownText(s string) string { return markdownSpecial.Replace(oneLine(s)) }

func (t *Table) markdown() string {
	var out strings.Builder
	for _, sentence := range t.Lead {
		out.WriteString(markdownText(sentence) + "\n\n")
	}
	if t.Title != "" {
		out.WriteString("**" + markdownText(t.Title) + "**\n\n")
	}
	for i, row := range t.grid(markdownText) {
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			out.WriteString("|" + t.alignments("---|", "--:|") + "\n")
		}
	}
	for _, note := range t.Notes {
		out.WriteString("\n" + markdownText(note) + "\n")
	}
	return out.String()
}

var latexSpecial = strings.NewReplacer(`\`, `\textbackslash{}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`, "{", `\{`, "}", `\}`,
	"~", `$\sim$`, "^", `\textasciicircum{}`, "<", "$<$", ">", "$>$", "|", `\textbar{}`, "±", `$\pm$`, "[-", "[$-$", " -", " $-$")

func latexText(s string) string {
	s = latexSpecial.Replace(oneLine(s))
	if rest, negative := strings.CutPrefix(s, "-"); negative && rest != "" {
		return "$-$" + rest
	}
	if strings.HasPrefix(s, "[") || strings.HasPrefix(s, "*") { // after \\ these would be its arguments
		return "{" + s + "}"
	}
	return s
}

// latex writes a tabular for the booktabs package, with the title and notes as comments.
func (t *Table) latex() string {
	var out strings.Builder
	for _, comment := range slices.Concat(t.Lead, []string{t.Title}, t.Notes) {
		out.WriteString("% " + oneLine(comment) + "\n")
	}
	out.WriteString(`\begin{tabular}{` + t.alignments("l", "r") + "}\n\\toprule\n")
	for i, row := range t.grid(latexText) {
		out.WriteString(strings.Join(row, " & ") + ` \\` + "\n")
		if i == 0 && t.Header != nil {
			out.WriteString("\\midrule\n")
		}
	}
	return out.String() + "\\bottomrule\n\\end{tabular}\n"
}

func (t *Table) alignments(left, right string) string {
	return strings.Join(lists.Map(t.numeric(), func(numeric bool) string { return lo.Ternary(numeric, right, left) }), "")
}
