package facts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Checked is a file of facts, judged.
type Checked struct {
	Rows     []fileio.Row // the file's records in its order, each with "holds"
	Warnings []string     // one for each reason that facts could not be judged

	tallies map[string]*tally // by relation
}

type tally struct{ holds, fails, untold int }

// Check judges the facts in a file. A record that is not a fact is an error. One that the scenes
// cannot settle gets null.
func Check(path string, d *scene.Dataset, o relations.Options) (*Checked, error) {
	records, err := fileio.ReadRecords(path, "scene_id", "relation")
	if err != nil {
		return nil, err
	}
	if len(records) == 1 && records[0].Get("facts").IsArray() && !records[0].Has("relation") {
		_, records = records[0].Children(records[0].Get("facts"))
	}
	if len(records) == 0 {
		return nil, fileio.Errorf(path, 0, "holds no facts; %s", fieldsNeeded)
	}
	graphs := make(map[string]*relations.Graph, len(d.Scenes))
	for i := range d.Scenes {
		graphs[d.Scenes[i].ID] = relations.New(&d.Scenes[i], o)
	}
	c := &Checked{tallies: map[string]*tally{}}
	var doubts doubts
	for i := range records {
		r := &records[i]
		f, err := parse(r, d)
		if err != nil {
			return nil, fileio.Errorf(path, r.Line, "%v", err)
		}
		g, verdict := graphs[f.SceneID], relations.Unknown
		if g != nil {
			verdict = g.Judge(f)
		}
		if verdict == relations.Unknown {
			doubts.add(r.Line, g, f)
		}
		c.add(r, f, verdict)
	}
	c.Warnings = doubts.warnings(path)
	return c, nil
}

const fieldsNeeded = `a fact has "scene_id", "subject", "relation", and "anchors" or "value"`

var names = relations.Names()

func parse(r *fileio.Record, d *scene.Dataset) (f scene.Fact, err error) {
	if r.Err != nil {
		return f, fmt.Errorf("%w; mend or remove the line", r.Err)
	}
	if v, _ := strconv.Atoi(r.ID("v")); v > Version {
		return f, fmt.Errorf("the record is of version %d; use a newer sceneprobe", v)
	}
	for _, name := range []string{"scene_id", "subject", "relation"} {
		if r.ID(name) == "" {
			return f, fmt.Errorf("no %q; %s", name, fieldsNeeded)
		}
	}
	f = scene.Fact{SceneID: r.ID("scene_id"), Relation: strings.ToLower(r.ID("relation")), Value: r.ID("value")}
	if s := d.Scene(f.SceneID); !slices.Contains(names, f.Relation) && (s == nil || s.Picture == nil) {
		return f, suggest.Unknown("relation", f.Relation, names)
	}
	if f.Relation == "count" {
		f.Value = strings.TrimSuffix(f.Value, ".0") // as pandas writes a column of numbers with gaps
	}
	subject, err := r.Ints("subject")
	if err != nil || len(subject) != 1 {
		return f, fmt.Errorf(`"subject" holds %.40q; it must be one object id, as "sceneprobe show" lists them`, r.ID("subject"))
	}
	f.Subject = subject[0]
	if f.Anchors, err = r.Ints("anchors"); err == nil && len(f.Anchors) == 0 && f.Value == "" {
		err = fmt.Errorf(`no "anchors" and no "value"; %s`, fieldsNeeded)
	}
	return f, err
}

// add keeps the record with its verdict, which takes the place of an earlier one.
func (c *Checked) add(r *fileio.Record, f scene.Fact, verdict relations.Verdict) {
	t := cmp.Or(c.tallies[f.Relation], &tally{})
	c.tallies[f.Relation] = t
	var holds any
	switch {
	case verdict == relations.Unknown:
		t.untold++
	case verdict.Holds():
		t.holds, holds = t.holds+1, true
	default:
		t.fails, holds = t.fails+1, false
	}
	var row fileio.Row
	for _, field := range fileio.NewRecord(0, gjson.ParseBytes(r.JSON())).Fields {
		switch value := json.RawMessage(field.Value.Raw); {
		case r.Cells && fileio.SameName(field.Name, "subject"): // a table's cells are text
			row.Add(field.Name, f.Subject)
		case r.Cells && fileio.SameName(field.Name, "anchors"):
			row.Add(field.Name, append([]int{}, f.Anchors...))
		case json.Valid(value):
			row.Add(field.Name, value)
		default:
			row.Add(field.Name, nil) // Python's NaN and Infinity
		}
	}
	if at := slices.IndexFunc(row, func(cell fileio.Cell) bool { return fileio.SameName(cell.Name, "holds") }); at >= 0 {
		row[at] = fileio.Cell{Name: "holds", Value: holds}
	} else {
		row.Add("holds", holds)
	}
	c.Rows = append(c.Rows, row)
}

// Summary lays out the verdicts by relation.
func (c *Checked) Summary() table.Table {
	t := table.Table{
		Title:  table.Plural(len(c.Rows), "fact") + " checked",
		Header: []string{"relation", "true", "false", "null", "true (%)"},
	}
	for _, name := range inOrder(c.tallies) {
		if n := c.tallies[name]; n != nil {
			share := 100 * float64(n.holds) / float64(n.holds+n.fails+n.untold)
			t.Add(name, table.Count(n.holds), table.Count(n.fails), table.Count(n.untold), fmt.Sprintf("%.1f", share))
		}
	}
	return t
}
