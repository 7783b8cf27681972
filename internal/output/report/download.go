package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// A download is a link that holds its file, so saving needs neither script nor network.
type download struct {
	Label, Name string
	Address     template.URL
}

func downloadOf(label, name, mediaType string, content []byte) download {
	return download{label, name, template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content))}
}

// longestName is the most letters that a table's file name takes from its title.
const longestName = 60

// tableFiles offers a table as CSV and as LaTeX. G is the same table, laid out.
func tableFiles(t table.Table, g grid) []download {
	name := []rune(cmp.Or(fileName(t.Title), "table"))
	file := func(label, extension, mediaType string, format table.Format, t table.Table) download {
		var content bytes.Buffer
		_ = format.Print(&content, t) // a buffer cannot fail
		return downloadOf(label, string(name[:min(len(name), longestName)])+extension, mediaType, content.Bytes())
	}
	return []download{file("CSV", ".csv", "text/csv", table.CSV, g.forComputing()), file("LaTeX", ".tex", "application/x-tex", table.LaTeX, t)}
}

// forComputing gives each end of an interval a column of its own, and writes numbers without commas or dashes.
func (g grid) forComputing() table.Table {
	split := func(row []gridCell, parts func(gridCell) (value, low, high string)) (out []string) {
		for i, cell := range row {
			value, low, high := parts(cell)
			intervals := g.inColumn(i, func(c gridCell) bool { return c.Interval != "" })
			if !intervals || g.inColumn(i, func(c gridCell) bool { return c.Interval != "" && c.Text != "" }) {
				out = append(out, value)
			}
			if intervals {
				out = append(out, low, high)
			}
		}
		return out
	}
	return table.Table{
		Header: split(g.Header, func(c gridCell) (value, low, high string) { return c.Text, c.Text + " low", c.Text + " high" }),
		Rows: lists.Map(g.Rows, func(row []gridCell) []string {
			return split(row, func(c gridCell) (value, low, high string) {
				if value = c.Text; c.Number {
					value = strings.TrimSuffix(strings.ReplaceAll(value, ",", ""), "-")
				}
				low, high, _ = strings.Cut(strings.Trim(c.Interval, "[]"), ", ")
				return value, low, high
			})
		}),
	}
}

// inColumn reports whether any cell of a column passes a test.
func (g grid) inColumn(i int, test func(gridCell) bool) bool {
	return slices.ContainsFunc(g.Rows, func(row []gridCell) bool { return i < len(row) && test(row[i]) })
}
