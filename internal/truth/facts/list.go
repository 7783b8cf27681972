// Package facts lists the facts of whole datasets, and checks files of them.
package facts

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Version is that of the fact record.
const Version = 1

// Record is a fact as it is written. Only an attribute has Sure.
type Record struct {
	V int `json:"v"`
	scene.Fact
	Sure *bool `json:"sure,omitempty"`
}

// List yields each scene's plain spatial facts and its objects' attributes, by subject. It holds only a few
// scenes' facts at a time.
func List(d *scene.Dataset, o relations.Options) iter.Seq[[]Record] {
	const batch = 128
	return func(yield func([]Record) bool) {
		for scenes := range slices.Chunk(d.Scenes, batch) {
			byScene := make([][]Record, len(scenes))
			parallel.For(len(scenes), func(i int) { byScene[i] = listScene(relations.New(&scenes[i], o)) })
			for _, records := range byScene {
				if !yield(records) {
					return
				}
			}
		}
	}
}

func listScene(g *relations.Graph) (records []Record) {
	s, spatial := g.Scene(), g.Facts()
	for _, o := range s.Objects {
		add := func(name string, a relations.Attribute) {
			if a.Value != "" {
				fact := scene.Fact{SceneID: s.ID, Subject: o.ID, Relation: name, Anchors: []int{}, Value: a.Value}
				records = append(records, Record{Version, fact, new(a.Sure)})
			}
		}
		attributes := g.Attributes(o.ID)
		add("color", attributes.Color)
		add("size", attributes.Size)
		add("shape", attributes.Shape)
		for _, word := range o.Attributes {
			add(relations.PictureAttribute, relations.Attribute{Value: word, Sure: true})
		}
		for ; len(spatial) > 0 && spatial[0].Subject == o.ID; spatial = spatial[1:] {
			records = append(records, Record{V: Version, Fact: spatial[0]})
		}
	}
	return records
}

// Counts holds the number of facts of each relation.
type Counts map[string]int

// Add counts the records.
func (c Counts) Add(records []Record) {
	for i := range records {
		c[records[i].Relation]++
	}
}

// Table lays out the counts of a dataset.
func (c Counts) Table(d *scene.Dataset) table.Table {
	t, total := table.Table{Header: []string{"relation", "facts"}}, 0
	for _, name := range inOrder(c) {
		if total += c[name]; c[name] > 0 {
			t.Add(name, table.Count(c[name]))
		}
	}
	t.Title = title(total, table.Plural(len(d.Scenes), noun(d)))
	return t
}

// Listing lays out the facts of one scene, with its objects' labels.
func Listing(s *scene.Scene, records []Record) table.Table {
	t := table.Table{Title: title(len(records), s.ID), Header: []string{"subject", "relation", "anchors or value"}}
	name := func(id int) string { return fmt.Sprintf("%s #%d", s.Object(id).Label, id) }
	for _, r := range records {
		last := cmp.Or(r.Value, strings.Join(lists.Map(r.Anchors, name), " and "))
		if r.Sure != nil && !*r.Sure {
			last += " (not sure)"
		}
		t.Add(name(r.Subject), r.Relation, last)
	}
	return t
}

func title(facts int, where string) string { return table.Plural(facts, "fact") + " in " + where }

func noun(d *scene.Dataset) string {
	if slices.ContainsFunc(d.Scenes, func(s scene.Scene) bool { return s.Picture == nil }) {
		return "scan"
	}
	return "picture"
}

// inOrder returns the names of the relations that are measured, then the other keys by the alphabet.
func inOrder[V any](byRelation map[string]V) []string {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(byRelation)), func(name string) bool { return slices.Contains(names, name) })
	return slices.Concat(names, others)
}

// Gather counts the facts of every scene, and writes them to path unless it is empty. With keep it
// returns the records too. Without, JSON lines are written scene by scene, in little memory.
func Gather(d *scene.Dataset, o relations.Options, path string, keep bool) ([]Record, Counts, error) {
	records, counts := []Record{}, Counts{}
	if strings.HasSuffix(path, ".jsonl") && !keep {
		return nil, counts, fileio.WriteFile(path, func(w io.Writer) error {
			for some := range List(d, o) {
				counts.Add(some)
				if err := fileio.EncodeLines(w, some); err != nil {
					return err
				}
			}
			return nil
		})
	}
	for some := range List(d, o) {
		if counts.Add(some); keep || path != "" {
			records = append(records, some...)
		}
	}
	if path == "" {
		return records, counts, nil
	}
	return records, counts, fileio.WriteRecords(path, records)
}

// Document returns records as they are printed in one JSON document.
func Document[R any](records []R) any {
	return struct {
		V     int `json:"v"`
		Facts []R `json:"facts"`
	}{Version, records}
}
