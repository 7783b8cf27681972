package record

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestFramesOfVersion1OpenInEveryFormat(t *testing.T) {
	want := []Frame{{"scene0000_00", "00135", map[int]int{3: 120, 57: 21787}}, {"scene0000_00", "00136", map[int]int{}}}
	paths := []string{"testdata/frames_v1.jsonl"}
	for _, name := range []string{"f.jsonl", "f.jsonl.gz", "f.csv", "f.parquet"} {
		path := filepath.Join(t.TempDir(), name)
		err := fileio.StreamRecords(path, func(write func(Frame) error) error {
			if err := write(want[0]); err != nil {
				return err
			}
			return write(want[1])
		})
		if paths = append(paths, path); err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range paths {
		if got, err := ReadFrames(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, %v", path, got, err)
		}
	}
}

func TestBrokenFrameRecordsAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		`{"v":2,"frame":"1","pixels":{}}`:    ":1: format version 2 is newer",
		`{"id":"q1"}`:                        `needs "frame" and "pixels"`,
		`{"frame":"1","pixels":{"chair":3}}`: "for each object id",
		`{"frame":"1","pixels":{"4":-3}}`:    "negative count for object 4",
	} {
		if _, err := ReadFrames(testenv.File(t, "f.jsonl", line)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}
