package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Dataset is a set of scenes, with what is known about their labels and splits.
type Dataset struct {
	Scenes []Scene             // in order of ID, each ID once; see [Dataset.Sort]
	Labels LabelTable          // may be nil
	Splits map[string][]string // scene ids by split name, such as "val"; may name scenes that are not here
}

// Sort puts the scenes in order of ID.
func (d *Dataset) Sort() {
	slices.SortStableFunc(d.Scenes, func(a, b Scene) int { return strings.Compare(a.ID, b.ID) })
}

// Scene returns the scene with the given id, or nil.
func (d *Dataset) Scene(id string) *Scene {
	i, found := slices.BinarySearchFunc(d.Scenes, id, func(s Scene, id string) int { return strings.Compare(s.ID, id) })
	if !found {
		return nil
	}
	return &d.Scenes[i]
}

// IDs returns the id of each scene.
func (d *Dataset) IDs() []string {
	ids := make([]string, len(d.Scenes))
	for i := range d.Scenes {
		ids[i] = d.Scenes[i].ID
	}
	return ids
}

// Rooms returns the number of different rooms that the scenes show.
func (d *Dataset) Rooms() int {
	return len(lo.UniqBy(d.Scenes, func(s Scene) string { return s.RoomID() }))
}

// Vocabularies returns the vocabularies that the scenes are labelled in, in alphabetical order.
func (d *Dataset) Vocabularies() []string {
	return lists.Distinct(lists.Map(d.Scenes, func(s Scene) string { return cmp.Or(s.Vocabulary, Raw) }))
}

// Relabel returns a copy of the dataset with its labels in the given vocabulary. A label that has
// no class there is kept as it is, and unmapped counts the objects that bear it.
func (d *Dataset) Relabel(vocabulary string) (relabelled *Dataset, unmapped map[string]int, err error) {
	translators := map[string]func(string) (string, bool){}
	for _, from := range d.Vocabularies() {
		if err := d.Labels.check(from, vocabulary); err != nil {
			return nil, nil, err
		}
		translators[from] = d.Labels.Translator(from, vocabulary)
	}
	relabelled = &Dataset{Scenes: slices.Clone(d.Scenes), Labels: d.Labels, Splits: d.Splits}
	unmapped = map[string]int{}
	for i := range relabelled.Scenes {
		s := &relabelled.Scenes[i]
		translate := translators[cmp.Or(s.Vocabulary, Raw)]
		s.Vocabulary, s.Objects = vocabulary, slices.Clone(s.Objects)
		if len(s.Classes) > 0 {
			s.Classes = lists.Distinct(lists.Map(s.Classes, func(label string) string {
				class, _ := translate(label)
				return class
			}))
		}
		for j := range s.Objects {
			class, ok := translate(s.Objects[j].Label)
			if !ok {
				unmapped[class]++
			}
			s.Objects[j].Label = class
		}
	}
	return relabelled, unmapped, nil
}

// check reports why the table cannot translate between two vocabularies.
func (t LabelTable) check(from, to string) error {
	switch {
	case from == to:
		return nil
	case to == Raw:
		return fmt.Errorf("some scenes have only %s labels, from which raw ones cannot be recovered; use the vocabulary %s", from, from)
	case len(t) == 0:
		return fmt.Errorf("the vocabulary %q needs a label table, such as scannetv2-labels.combined.tsv", to)
	}
	for _, name := range []string{to, from} {
		if name != Raw && t[name] == nil {
			return fmt.Errorf("the label table has no vocabulary %q; it has %s", name, strings.Join(t.Vocabularies(), ", "))
		}
	}
	return nil
}
