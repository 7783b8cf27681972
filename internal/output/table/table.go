// Package table lays out results for people.
package table

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Table is a titled grid of text. Columns of numbers are aligned to the right.
type Table struct {
	Lead   []string // sentences that are printed before the title
	Title  string
	Header []string
	Rows   [][]string
	Notes  []string // printed under the rows
}

// Add appends a row, formatting each cell as fmt.Sprint does.
func (t *Table) Add(cells ...any) {
	t.Rows = append(t.Rows, lists.Map(cells, func(cell any) string { return fmt.Sprint(cell) }))
}

// Top returns the table with only its first n rows, and a note of how many are left out. 0 keeps all.
func (t *Table) Top(n int) Table {
	top := *t
	if n > 0 && len(t.Rows) > n {
		top.Rows, top.Notes = t.Rows[:n], append([]string{"... and " + Count(len(t.Rows)-n) + " more"}, t.Notes...)
	}
	return top
}

// Print writes the tables as aligned text, with a blank line between them.
func Print(w io.Writer, tables ...Table) error { return Text.Print(w, tables...) }

func (t *Table) text() string {
	var out strings.Builder
	for _, sentence := range t.Lead {
		out.WriteString(oneLine(sentence) + "\n")
	}
	if t.Title != "" {
		out.WriteString(oneLine(t.Title) + "\n")
	}
	grid := t.grid(oneLine)
	for i, right := range t.numeric() {
		width, fill := 0, runewidth.FillRight
		if right {
			fill = runewidth.FillLeft
		}
		for _, row := range grid {
			width = max(width, runewidth.StringWidth(row[i]))
		}
		for _, row := range grid {
			row[i] = fill(row[i], width)
		}
	}
	for _, row := range grid {
		out.WriteString(strings.TrimRight("  "+strings.Join(row, "  "), " ") + "\n")
	}
	for _, note := range t.Notes {
		out.WriteString("  " + oneLine(note) + "\n")
	}
	return out.String()
}

func (t *Table) columns() int {
	n := len(t.Header)
	for _, row := range t.Rows {
		n = max(n, len(row))
	}
	return n
}

// grid returns the header, if any, and the rows, escaped and all of one length.
func (t *Table) grid(escape func(string) string) [][]string {
	rows, n := t.Rows, t.columns()
	if t.Header != nil {
		rows = append([][]string{t.Header}, rows...)
	}
	grid := make([][]string, len(rows))
	for i, row := range rows {
		grid[i] = make([]string, n)
		for j, cell := range row {
			grid[i][j] = escape(cell)
		}
	}
	return grid
}

// numeric reports, for each column, whether all its cells start like a number or are placeholders.
func (t *Table) numeric() []bool {
	right := lo.Times(t.columns(), func(i int) bool { return i > 0 })
	for _, row := range t.Rows {
		for i, cell := range row {
			if body := strings.TrimLeft(cell, "+-~<[ "); body != "" && !unicode.IsDigit(rune(body[0])) {
				right[i] = false
			}
		}
	}
	return right
}

// oneLine keeps users' text from breaking a row or steering the terminal.
func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// Count writes n with commas between thousands: 4,675.
func Count(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Plural writes a count and its noun, which takes a plain "s": 1 scan, 1,513 scans.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Percent formats a share from 0 to 1, as in "91.7%".
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }
