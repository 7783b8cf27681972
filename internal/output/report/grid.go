package report

import (
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/stats"
)

// A grid is a table as the page shows it.
type grid struct {
	Title  string
	Header []gridCell
	Rows   [][]gridCell
	Notes  []string
	Files  []download
}

type gridCell struct {
	Text, Interval string
	Number         bool
	Link           template.URL
}

var numberCell = regexp.MustCompile(`^([-~]?|[-+<]?[\d,.]+%?(?: ± [\d.]+|-[\d,]+)?) ?(\[[-\d., ]+\])?$`)

// gridOf aligns the columns of numbers, sets their intervals apart, and offers the table as files.
func gridOf(t table.Table) grid {
	t = markFewRooms(t)
	words := map[int]bool{0: true}
	for _, row := range t.Rows {
		for i, text := range row {
			words[i] = words[i] || !numberCell.MatchString(text)
		}
	}
	cells := func(row []string) []gridCell {
		out := make([]gridCell, len(row))
		for i, text := range row {
			out[i] = gridCell{Text: text, Number: !words[i]}
			if match := numberCell.FindStringSubmatch(text); match != nil && !words[i] {
				out[i].Text, out[i].Interval = match[1], match[2]
			}
		}
		return out
	}
	g := grid{Title: t.Title, Header: cells(t.Header), Rows: lists.Map(t.Rows, cells), Notes: t.Notes}
	g.Files = tableFiles(t, g)
	return g
}

// leadingTo makes the first cell of each row a link.
func (g grid) leadingTo(addresses []template.URL) grid {
	for i, address := range addresses {
		g.Rows[i][0].Link = address
	}
	return g
}

// roomsColumn heads the number of rooms that a row rests on.
const roomsColumn = "rooms"

var fewRooms = "fewer than " + table.Plural(stats.MinRooms, "room") + ": the intervals are rough"

// markFewRooms puts a star on the rows that rest on too few rooms, unless the table has its stars already.
func markFewRooms(t table.Table) table.Table {
	column, note := slices.Index(t.Header, roomsColumn), "* "+fewRooms
	if column < 0 || slices.Contains(t.Notes, note) {
		return t
	}
	t.Rows = lists.Map(t.Rows, func(row []string) []string {
		if rooms, err := strconv.Atoi(row[column]); err != nil || rooms >= stats.MinRooms || strings.HasSuffix(row[0], " *") {
			return row
		}
		t.Notes = lists.AddNew(slices.Clip(t.Notes), note)
		return append([]string{row[0] + " *"}, row[1:]...)
	})
	return t
}
