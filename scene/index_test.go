package scene

import (
	"bytes"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// sample is the content of ../testdata/v1/scenes.parquet.
func sample() *Dataset {
	box := pointcloud.Box{Min: pointcloud.Vec{-1, 0.1, 0}, Max: pointcloud.Vec{1, 0.9, 0.8}}
	return &Dataset{
		Scenes: []Scene{
			{ID: "loft", Room: "house", Vocabulary: "nyu40", Incomplete: true, Objects: []Object{{ID: 3, Label: "bed", Box: box}}},
			{ID: "scene0001_00", Type: "Lounge", Objects: []Object{
				{ID: 0, Label: "couch", Box: box, Centroid: &pointcloud.Vec{0, 0.5, 0.3}, RGB: &[3]uint8{0, 128, 255}, Front: &[2]float64{0, -1}, Aliases: []int{5, 9}},
				{ID: 7, Label: "=wall, \"art\"", Box: pointcloud.Box{Max: pointcloud.Vec{1, 0, 1}}},
			}},
			{ID: "scene0001_01"},
		},
		Labels: LabelTable{"nyu40": {"couch": "sofa"}},
		Splits: map[string][]string{"val": {"scene0001_00", "scene0002_00"}},
	}
}

func indexBytes(t *testing.T, d *Dataset) []byte {
	t.Helper()
	var buf bytes.Buffer
	if err := WriteIndex(&buf, d); err != nil {
		t.Fatal(err)
	}
	return buf.Bytes()
}

func readBytes(data []byte) (*Dataset, error) {
	return ReadIndex(bytes.NewReader(data), int64(len(data)))
}

func TestIndexRoundTrip(t *testing.T) {
	large := sample()
	for id := range 3000 {
		large.Scenes[0].Objects = append(large.Scenes[0].Objects, Object{ID: 10 + id, Label: "cup", RGB: &[3]uint8{uint8(id), 2, 3}})
	}
	for _, want := range []*Dataset{sample(), large, {}} {
		if got, err := readBytes(indexBytes(t, want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("a dataset of %d scenes changed (%v)", len(want.Scenes), err)
		}
	}
}

// The fixture was written by the first release of the format. Never write it again.
func TestIndexVersion1StillOpens(t *testing.T) {
	data, err := os.ReadFile("../testdata/v1/scenes.parquet")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := readBytes(data); err != nil || !reflect.DeepEqual(got, sample()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestIndexErrors(t *testing.T) {
	other := func(options ...parquet.WriterOption) []byte {
		var buf bytes.Buffer
		if err := parquet.Write(&buf, []struct{ X int }{{1}}, options...); err != nil {
			t.Fatal(err)
		}
		return buf.Bytes()
	}
	whole := indexBytes(t, sample())
	for want, data := range map[string][]byte{
		"version 3 is newer":   other(parquet.KeyValueMetadata(metadataKey, `{"v":3,"labels":[]}`)),
		`no column "scene_id"`: other(),
		"cut short":            whole[:len(whole)/2],
		"damaged":              bytes.ReplaceAll(whole, []byte("Lounge"), []byte("Loungy")),
	} {
		if _, err := readBytes(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPandasOpensAndSavesIndex(t *testing.T) {
	python := testenv.Python(t, "pandas", "pyarrow")
	path := testenv.File(t, "scenes.parquet", string(indexBytes(t, sample())))
	out, err := exec.Command(python, "-c", `import sys, pandas
d = pandas.read_parquet(sys.argv[1])
print(len(d), d.scene_id.nunique(), d.nyu40[1], d.min_y[1], end="")
d[::-1].to_parquet(sys.argv[1])`, path).CombinedOutput()
	if err != nil || string(out) != "4 3 sofa 0.1" {
		t.Fatalf("%s (%v)", out, err)
	}
	data, _ := os.ReadFile(path)
	if got, err := readBytes(data); err != nil || !reflect.DeepEqual(got.Scenes, sample().Scenes) {
		t.Errorf("saved by pandas: %+v, %v", got, err)
	}
}

func TestCSV(t *testing.T) {
	var buf bytes.Buffer
	if err := WriteCSV(&buf, sample()); err != nil {
		t.Fatal(err)
	}
	if got, err := ParseCSV("a.csv", buf.Bytes()); err != nil || !reflect.DeepEqual(got.Scenes, sample().Scenes) {
		t.Errorf("got %+v, %v", got, err)
	}
	if !strings.Contains(buf.String(), `"'=wall`) {
		t.Errorf("a spreadsheet would run a label:\n%s", &buf)
	}
	if _, err := ParseCSV("a.csv", []byte(buf.String()+"the end\n")); err == nil {
		t.Error("a footer was read as a scene")
	}
	_, err := ParseCSV("a.csv", bytes.Replace(buf.Bytes(), []byte("0.9"), []byte("wide"), 1))
	if err == nil || !strings.Contains(err.Error(), `a.csv:2: max_y is "wide"`) {
		t.Errorf("got %v", err)
	}
}
