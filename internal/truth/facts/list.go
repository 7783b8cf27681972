// Package facts lists the facts of whole datasets, and checks files of them.
package facts

import (
	"bytes"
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

// A subject is an object whose facts are to be listed.
type subject struct {
	graph *relations.Graph
	*scene.Object
}

// batches yields the objects of all scenes in order, in runs whose facts take little memory. An object
// of a large scene can have many facts, so fewer of those go together.
func batches(d *scene.Dataset, o relations.Options) iter.Seq[[]subject] {
	const mostPairs = 200_000
	return func(yield func([]subject) bool) {
		var batch []subject
		pairs := 0
		for i := range d.Scenes {
			s := &d.Scenes[i]
			g := relations.New(s, o)
			for j := range s.Objects {
				batch = append(batch, subject{g, &s.Objects[j]})
				if pairs += len(s.Objects); pairs >= mostPairs {
					if !yield(batch) {
						return
					}
					batch, pairs = nil, 0
				}
			}
		}
		yield(batch)
	}
}

// records lists the object's attributes, then its plain spatial facts.
func (s subject) records() []Record {
	spatial := s.graph.FactsOf(s.ID)
	records := make([]Record, 0, len(spatial)+3)
	add := func(name string, a relations.Attribute) {
		if a.Value != "" {
			fact := scene.Fact{SceneID: s.graph.Scene().ID, Subject: s.ID, Relation: name, Anchors: []int{}, Value: a.Value}
			records = append(records, Record{Version, fact, new(a.Sure)})
		}
	}
	attributes := s.graph.Attributes(s.ID)
	add("color", attributes.Color)
	add("size", attributes.Size)
	add("shape", attributes.Shape)
	for _, word := range s.Attributes {
		add(relations.PictureAttribute, relations.Attribute{Value: word, Sure: true})
	}
	for _, f := range spatial {
		records = append(records, Record{V: Version, Fact: f})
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
	names := map[int]string{}
	name := func(id int) string {
		if names[id] == "" {
			names[id] = fmt.Sprintf("%s #%d", s.Object(id).Label, id)
		}
		return names[id]
	}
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
// returns the records too. Without, JSON lines are written as they are found, in little memory.
func Gather(d *scene.Dataset, o relations.Options, path string, keep bool) ([]Record, Counts, error) {
	counts := Counts{}
	if strings.HasSuffix(path, ".jsonl") && !keep {
		return nil, counts, fileio.WriteFile(path, func(w io.Writer) error { return stream(w, d, o, counts) })
	}
	records, err := collect(d, o, counts, keep || path != "", fileio.MaxRecords)
	if err == nil && path != "" {
		err = fileio.WriteRecords(path, records)
	}
	return records, counts, err
}

// stream counts the facts and writes them as JSON lines, which it encodes on all cores.
func stream(w io.Writer, d *scene.Dataset, o relations.Options, counts Counts) error {
	type piece struct {
		records []Record
		lines   bytes.Buffer
		err     error
	}
	for batch := range batches(d, o) {
		pieces := make([]piece, len(batch))
		parallel.For(len(batch), func(i int) {
			p := &pieces[i]
			p.records = batch[i].records()
			p.err = fileio.EncodeLines(&p.lines, p.records)
		})
		for i := range pieces {
			p := &pieces[i]
			if p.err != nil {
				return p.err
			}
			counts.Add(p.records)
			if _, err := p.lines.WriteTo(w); err != nil {
				return err
			}
		}
	}
	return nil
}

// collect counts the facts, and with keep returns them. A scene's facts can grow with the cube of its
// objects, so it refuses to keep more than most from any one.
func collect(d *scene.Dataset, o relations.Options, counts Counts, keep bool, most int) ([]Record, error) {
	var kept [][]Record
	held := map[*scene.Scene]int{}
	for batch := range batches(d, o) {
		found := make([][]Record, len(batch))
		parallel.For(len(batch), func(i int) { found[i] = batch[i].records() })
		for i, records := range found {
			if counts.Add(records); !keep {
				continue
			}
			s := batch[i].graph.Scene()
			if held[s] += len(records); held[s] > most {
				return nil, fmt.Errorf("scene %s has over %s facts, too many to hold in memory; "+
					"write them only to a .jsonl file, which takes any number, or check that its lengths are in metres", s.ID, table.Count(most))
			}
			kept = append(kept, records)
		}
	}
	if len(kept) == 0 {
		return []Record{}, nil
	}
	return slices.Concat(kept...), nil
}

// Document returns records as they are printed in one JSON document.
func Document[R any](records []R) any {
	return struct {
		V     int `json:"v"`
		Facts []R `json:"facts"`
	}{Version, records}
}
