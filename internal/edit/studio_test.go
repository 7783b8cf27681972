package edit

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
	"github.com/sceneprobe/sceneprobe/scannet"
	"github.com/sceneprobe/sceneprobe/scene"
)

func keep(tb testing.TB, st *Studio, d *Draft) string {
	tb.Helper()
	id, err := st.Keep(d)
	if err != nil {
		tb.Fatal(err)
	}
	return id
}

func TestNames(t *testing.T) {
	d := &scene.Dataset{Scenes: []scene.Scene{study("den"), study("scene0001_00"), study("scene0001_50")}}
	dir := t.TempDir()
	type job struct {
		scene int
		color string
	}
	run := func(jobs ...job) (ids []string) {
		st := NewStudio(d, Options{Dir: dir})
		for _, j := range jobs {
			ids = append(ids, keep(t, st, lo.Must(st.Try(&d.Scenes[j.scene], Edit{Op: Recolor, Object: chair, Color: j.color}))))
		}
		if err := st.Close(); err != nil {
			t.Fatal(err)
		}
		return ids
	}
	got := run(job{2, "red"}, job{1, "red"}, job{1, "blue"}, job{1, "red"}, job{0, "red"})
	if want := []string{"scene0001_51", "scene0001_52", "scene0001_54", "scene0001_52", "den_50"}; !slices.Equal(got, want) {
		t.Errorf("named %v, want %v", got, want)
	}
	got = run(job{1, "green"}, job{1, "blue"})
	if want := []string{"scene0001_56", "scene0001_54"}; !slices.Equal(got, want) {
		t.Errorf("a second set named %v, want %v", got, want)
	}
	back := lo.Must(dataset.Load([]string{dir}, dataset.Options{Split: "edited"}))
	if len(back.Scenes) != 5 || back.Scene("den_50").RoomID() != "den" {
		t.Errorf("read back %v in %d rooms", back.IDs(), back.Rooms())
	}
}

func TestABrokenListIsLeftAlone(t *testing.T) {
	d, dir := &scene.Dataset{Scenes: []scene.Scene{study("den")}}, t.TempDir()
	const list = `{"v":2,"scene_id":"den_50"}` + "\n"
	path := filepath.Join(dir, editsFile)
	if err := os.WriteFile(path, []byte(list), 0o600); err != nil {
		t.Fatal(err)
	}
	st := NewStudio(d, Options{Dir: dir})
	_, err := st.Keep(lo.Must(st.Try(&d.Scenes[0], Edit{Op: Remove, Object: cup})))
	if err == nil || !strings.Contains(err.Error(), editsFile+":1") || st.Close() == nil || string(lo.Must(os.ReadFile(path))) != list {
		t.Errorf("kept a draft beside a list of another version: %v", err)
	}
}

func TestAFolderThatIsASourceIsNotAddedTo(t *testing.T) {
	d, dir := &scene.Dataset{Scenes: []scene.Scene{study("den")}}, t.TempDir()
	st := NewStudio(d, Options{Dir: dir})
	keep(t, st, lo.Must(st.Try(&d.Scenes[0], Edit{Op: Remove, Object: cup})))
	lo.Must(0, st.Close())
	defer fileio.Guard("test", func(string) {})()
	if err := NewStudio(lo.Must(dataset.Load([]string{dir}, dataset.Options{})), Options{Dir: dir}).Close(); !errors.Is(err, fileio.ErrOwnInput) {
		t.Errorf("got %v", err)
	}
}

func TestADraftOfAMeshIsWhatItsScanMeasures(t *testing.T) {
	scans := []string{lo.Must(rooms.Write(t.TempDir(), rooms.Options{Seed: 1, Train: 1, Val: 1})).Scans}
	d, dir := lo.Must(dataset.Load(scans, dataset.Options{})), t.TempDir()
	st, s := NewStudio(d, Options{Dir: dir, Locate: lo.Must(dataset.ScanFolders(scans))}), &d.Scenes[0]
	draft := lo.Must(st.Try(s, Edit{Op: Recolor, Object: s.Objects[len(s.Objects)-1].ID, Color: "purple"}))
	id := keep(t, st, draft)
	if err := st.Close(); err != nil {
		t.Fatal(err)
	}
	written, _, err := scannet.ReadScene(filepath.Join(dir, id))
	if err != nil || !reflect.DeepEqual(written.Objects, draft.Scene.Objects) {
		t.Errorf("the scan differs from its draft: %v", err)
	}
	if back := lo.Must(dataset.Load([]string{dir}, dataset.Options{})); !slices.Equal(back.IDs(), []string{id}) {
		t.Errorf("read back %v", back.IDs())
	}
	if files := lo.Must(dataset.Locate([]string{dir})); len(files[id]) != 1 {
		t.Errorf("located %v", files)
	}
}
