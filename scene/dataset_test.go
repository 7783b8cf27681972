package scene

import (
	"maps"
	"strings"
	"testing"
)

func TestTranslator(t *testing.T) {
	table := LabelTable{
		"nyu40":   {"couch": "sofa", "sofa bed": "sofa", "trash can": "otherfurniture", "piano": "otherfurniture", "caf\u00e9 table": "table"},
		"eigen13": {"couch": "Sofa", "sofa bed": "Sofa", "trash can": "Objects", "piano": "Furniture"},
	}
	for _, c := range []struct {
		from, to, label, want string
		ok                    bool
	}{
		{Raw, "nyu40", "couch", "sofa", true},
		{Raw, "nyu40", "Trash_Can", "otherfurniture", true},
		{Raw, "nyu40", "cafe\u0301 table", "table", true},
		{Raw, "nyu40", "trash", "trash", false},
		{"nyu40", "eigen13", "sofa", "Sofa", true},
		{"nyu40", "eigen13", "otherfurniture", "otherfurniture", false},
	} {
		if got, ok := table.Translator(c.from, c.to)(c.label); got != c.want || ok != c.ok {
			t.Errorf("%+v: got %q, %v", c, got, ok)
		}
	}
}

func TestRelabel(t *testing.T) {
	d := sample()
	got, unmapped, err := d.Relabel("nyu40")
	if err != nil {
		t.Fatal(err)
	}
	if s := got.Scene("scene0001_00"); s.Vocabulary != "nyu40" || s.Objects[0].Label != "sofa" || s.Objects[1].Label != "=wall, \"art\"" {
		t.Errorf("got %+v", s)
	}
	if !maps.Equal(unmapped, map[string]int{"=wall, \"art\"": 1}) || d.Scene("scene0001_00").Objects[0].Label != "couch" {
		t.Errorf("unmapped is %v, or the original changed", unmapped)
	}
	for vocabulary, want := range map[string]string{Raw: "cannot be recovered", "coco": "it has raw, nyu40"} {
		if _, _, err := d.Relabel(vocabulary); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", vocabulary, err)
		}
	}
}
