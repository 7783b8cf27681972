package scannet

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestReadLabelsByHeader(t *testing.T) {
	want := scene.LabelTable{"nyu40": {"couch": "sofa", "trash can": "otherfurniture"}, "mine": {"couch": "seat", "NA": "None"}}
	const clean = "id\traw_category\tnyu40id\tnyu40class\tmine\n1\tcouch\t6\tsofa\tseat\n2\ttrash can\t39\totherfurniture\t\n3\tNA\t\t\tNone\n"
	for name, text := range map[string]string{
		"blank cells":      clean,
		"CRLF and a mark":  "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"carriage returns": strings.ReplaceAll(clean, "\n", "\r"),
		"a row again":      clean + "4\tcouch\t6\tSofa\t\n",
		"other order":      "mine,NYU40Class,raw_category\nseat,sofa,couch\n,otherfurniture, trash can\nNone,,NA\n,wall,\n",
	} {
		if got, err := ReadLabels(testenv.File(t, "labels.tsv", text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestReadLabelsErrors(t *testing.T) {
	for text, want := range map[string]string{
		"name\tclass\ncouch\tsofa\n":                          "no raw_category column",
		"raw_category\tnyu40class\n":                          "gives no label a class",
		"raw_category\tnyu40class\ncouch\tsofa\ncouch\tbed\n": `labels.tsv:3: "couch" is both "sofa" and "bed"`,
	} {
		if _, err := ReadLabels(testenv.File(t, "labels.tsv", text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestReadLabelsOfScanNet(t *testing.T) {
	table, err := ReadLabels(testenv.Data(t, "scannet/scannetv2-labels.combined.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	if len(table["nyu40"]) != 607 || table["nyu40"]["couch"] != "sofa" || table["category"]["books"] != "book" || len(table["nyu"]) != 607-185 {
		t.Errorf("%d labels in %v", len(table["nyu40"]), table.Vocabularies())
	}
}
