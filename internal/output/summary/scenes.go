package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Index sums up the scenes that were written to a file.
type Index struct {
	V            int            `json:"v"`
	Output       string         `json:"output"`
	Scenes       int            `json:"scenes"`
	Rooms        int            `json:"rooms"`
	Pictures     int            `json:"pictures,omitempty"` // how many of the scenes are
	Objects      int            `json:"objects"`
	Incomplete   int            `json:"incomplete"`
	Labels       []string       `json:"labels"`       // the vocabularies that the scenes are in
	Vocabularies []string       `json:"vocabularies"` // those of the label table
	Splits       map[string]int `json:"splits"`       // how many of the scenes each holds
	// Datasets counts the scenes of each dataset, unless none names one.
	Datasets map[string]int `json:"datasets,omitempty"`
	Partial  int            `json:"partial,omitempty"` // scenes in which only some classes were annotated
	// UnknownLabels counts the objects of scans that bear each label that the lexicon lacks.
	UnknownLabels map[string]int `json:"unknown_labels,omitempty"`
}

// NewIndex counts what d holds.
func NewIndex(d *scene.Dataset, output string, lexicon *scene.Lexicon) Index {
	summary := Index{
		V: scene.Version, Output: output, Scenes: len(d.Scenes), Rooms: d.Rooms(),
		Labels: d.Vocabularies(), Vocabularies: d.Labels.Vocabularies()[1:], Splits: map[string]int{},
		Datasets: map[string]int{}, UnknownLabels: map[string]int{},
	}
	for _, s := range d.Scenes {
		summary.Objects += len(s.Objects)
		if s.Picture != nil {
			summary.Pictures++
		}
		if s.Incomplete {
			summary.Incomplete++
		}
		if len(s.Classes) > 0 {
			summary.Partial++
		}
		summary.Datasets[s.Source()]++
		for i := range s.Objects {
			if label := s.Objects[i].Label; s.Picture == nil && !lexicon.Knows(label) {
				summary.UnknownLabels[label]++
			}
		}
	}
	if !slices.ContainsFunc(d.Scenes, func(s scene.Scene) bool { return s.Dataset != "" }) {
		summary.Datasets = nil
	}
	for name, ids := range d.Splits {
		summary.Splits[name] = len(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return d.Scene(id) == nil }))
	}
	return summary
}

// Table lays the summary out.
func (s Index) Table() table.Table {
	t := table.Table{Title: fmt.Sprintf("Wrote %s: %s of %s, %s", s.Output,
		table.Plural(s.Scenes, "scan"), table.Plural(s.Rooms, "room"), table.Plural(s.Objects, "object"))}
	if s.Pictures == s.Scenes {
		t.Title = fmt.Sprintf("Wrote %s: %s, %s", s.Output, table.Plural(s.Pictures, "picture"), table.Plural(s.Objects, "object"))
	} else if s.Pictures > 0 {
		t.Add("pictures", table.Count(s.Pictures)+" of the scans")
	}
	found := func(names []string) string { return cmp.Or(strings.Join(names, ", "), "none found") }
	if len(s.Datasets) > 0 {
		t.Add("datasets", found(counted(s.Datasets, slices.Sorted(maps.Keys(s.Datasets)))))
	}
	t.Add("labels", found(s.Labels))
	t.Add("label table", found(s.Vocabularies))
	t.Add("splits", found(counted(s.Splits, slices.Sorted(maps.Keys(s.Splits)))))
	if s.Incomplete > 0 {
		t.Add("incomplete", table.Plural(s.Incomplete, "scan")+", with only some objects listed")
	}
	if s.Partial > 0 {
		t.Add("some classes", table.Plural(s.Partial, "scan")+", which can show only those classes absent")
	}
	if len(s.UnknownLabels) > 0 {
		t.Add("not in lexicon", s.unknown())
		t.Notes = append(t.Notes, "A label that the lexicon lacks is a class of its own, with no synonyms. --lexicon adds to it, and --json lists them all.")
	}
	return t
}

// counted writes each of the names with its count.
func counted(counts map[string]int, names []string) []string {
	return lists.Map(names, func(name string) string { return fmt.Sprintf("%s (%s)", name, table.Count(counts[name])) })
}

// unknown names the commonest of the labels that the lexicon lacks.
func (s Index) unknown() string {
	const most = 8
	labels := slices.Sorted(maps.Keys(s.UnknownLabels))
	slices.SortStableFunc(labels, func(a, b string) int { return s.UnknownLabels[b] - s.UnknownLabels[a] })
	text := strings.Join(counted(s.UnknownLabels, labels[:min(most, len(labels))]), ", ")
	if len(labels) > most {
		text += " and " + table.Count(len(labels)-most) + " more"
	}
	return text
}

func pictureTable(s *scene.Scene) table.Table {
	t := table.Table{
		Title: fmt.Sprintf("%s (%s, %d by %d pixels): %s, %s labels", s.ID, s.Picture.File, s.Picture.Width, s.Picture.Height,
			table.Plural(len(s.Objects), "object"), cmp.Or(s.Vocabulary, scene.Raw)),
		Header: []string{"id", "label", "left, top, right, bottom (px)", "attributes"},
		Notes:  []string{"sceneprobe relations lists its " + table.Plural(len(s.Facts), "annotated relation") + "."},
	}
	for _, o := range s.Objects {
		t.Add(o.ID, o.Label, fmt.Sprintf("%4.0f %4.0f %4.0f %4.0f", o.Min[0], o.Min[1], o.Max[0], o.Max[1]), strings.Join(o.Attributes, ", "))
	}
	return t
}

// Scene lists the objects of a scan or a picture.
func Scene(s *scene.Scene) table.Table {
	if s.Picture != nil {
		return pictureTable(s)
	}
	t := table.Table{Title: s.ID, Header: []string{"id", "label", "center x, y, z (m)", "size x, y, z (m)", "rgb"}}
	if s.HasOriented() {
		t.Header[3] = "length, width, height (m)"
	}
	if s.Type != "" {
		t.Title += " (" + s.Type + ")"
	}
	t.Title += fmt.Sprintf(": %s, %s labels", table.Plural(len(s.Objects), "object"), cmp.Or(s.Vocabulary, scene.Raw))
	metres := func(v pointcloud.Vec) string { return fmt.Sprintf("%5.2f %5.2f %5.2f", v[0], v[1], v[2]) }
	aliased := false
	for _, o := range s.Objects {
		cells := []any{o.ID, o.Label, metres(o.Center()), metres(o.Dimensions()), "-"}
		if c := o.RGB; c != nil {
			cells[4] = fmt.Sprintf("%3d %3d %3d", c[0], c[1], c[2])
		}
		if len(o.Aliases) > 0 {
			cells, aliased = append(cells, strings.Trim(fmt.Sprint(o.Aliases), "[]")), true
		}
		t.Add(cells...)
	}
	if aliased {
		t.Header = append(t.Header, "aliases")
	}
	if s.Incomplete {
		t.Notes = append(t.Notes, "The source lists only some of this scan's objects.")
	}
	if len(s.Classes) > 0 {
		t.Notes = append(t.Notes, "Only these classes were annotated: "+strings.Join(s.Classes, ", ")+".")
	}
	return t
}
