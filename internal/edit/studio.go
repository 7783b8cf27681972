package edit

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/sceneprobe/sceneprobe/scene"
)

// Options configure a [Studio].
type Options struct {
	// Dir is the folder for the edited scenes. It may hold those of other probe sets, which stay.
	// If it is empty, only boxes are edited and nothing is written.
	Dir     string
	Lexicon *scene.Lexicon // nil means the default
	// Locate gives the folder of a scene's raw scan; see dataset.ScanFolders. It may be nil.
	Locate func(sceneID string) (scanDir string, ok bool)
}

// Studio edits the scenes of a dataset. It is safe for concurrent use.
type Studio struct {
	options Options
	rooms   map[*scene.Scene]func() *room // of the dataset's scenes
	scans   scanCache

	mu     sync.Mutex
	folder *folder
	err    error              // from reading the folder
	series map[string]*series // by source scene
}

// A series is the scan numbers that one source scene may use. The scans of a room take turns.
type series struct{ next, step int }

// NewStudio returns a studio for the scenes of d. If the folder cannot be read, Keep and Close say so.
func NewStudio(d *scene.Dataset, o Options) *Studio {
	if o.Lexicon == nil {
		o.Lexicon = scene.DefaultLexicon()
	}
	st := &Studio{options: o, rooms: map[*scene.Scene]func() *room{}, series: map[string]*series{}}
	for i := range d.Scenes {
		st.rooms[&d.Scenes[i]] = sync.OnceValue(func() *room { return newRoom(&d.Scenes[i], o.Lexicon) })
	}
	st.folder, st.err = readFolder(o.Dir)
	scans := map[string]int{}
	for _, id := range d.IDs() {
		st.series[id] = &series{next: scene.FirstEdit + scans[scene.RoomOf(id)]}
		scans[scene.RoomOf(id)]++
		st.folder.taken[id] = true
	}
	for id, s := range st.series {
		s.step = scans[scene.RoomOf(id)]
	}
	for _, ids := range d.Splits {
		for _, id := range ids {
			st.folder.taken[id] = true
		}
	}
	return st
}

// Try makes an edit and keeps nothing. An edit that cannot be made cleanly gives a [Refusal]. Any other
// error is a scan that could not be read, and Close returns it too.
func (st *Studio) Try(s *scene.Scene, e Edit) (*Draft, error) {
	o, err := check(s, e, st.options.Lexicon)
	if err != nil {
		return nil, err
	}
	e.Object = o.ID
	var d *Draft
	if st.HasMesh(s) {
		d, err = st.editMesh(s, e)
	} else {
		d, err = st.editBoxes(s, o, e)
	}
	if err != nil {
		return nil, err
	}
	d.source, d.edit = s, e
	return d, nil
}

func (st *Studio) room(s *scene.Scene) *room {
	if known := st.rooms[s]; known != nil {
		return known()
	}
	return newRoom(s, st.options.Lexicon)
}

// HasMesh reports whether Try edits the scene's mesh, which is far slower than editing
// its boxes. A donor for such a scene needs a mesh too.
func (st *Studio) HasMesh(s *scene.Scene) bool {
	if st.options.Dir == "" || st.options.Locate == nil {
		return false
	}
	_, ok := st.options.Locate(s.ID)
	return ok
}

// Keep names the draft like a rescan of its room, sets the id of its Scene, and writes its scan if it
// has one. An edit that was kept before, by this studio or in the folder, keeps its name.
//
// Names depend only on the dataset, the folder and the order in which the drafts of each source scene are
// kept. So scenes may be worked on at once, as long as each scene's drafts are kept in a fixed order.
func (st *Studio) Keep(d *Draft) (id string, err error) {
	entry, err := newEntry(d)
	if err != nil {
		return "", err
	}
	fresh, err := st.name(d, &entry)
	if err == nil && fresh && d.write != nil {
		if err = d.write(st.options.Dir, entry.SceneID); err != nil {
			st.fail(err)
		}
	}
	return entry.SceneID, err
}

// name gives the draft and its entry their id, and reports whether the edit is new to the studio.
func (st *Studio) name(d *Draft, e *entry) (fresh bool, err error) {
	st.mu.Lock()
	defer st.mu.Unlock()
	numbers := st.series[e.Source]
	if st.err != nil {
		return false, st.err
	} else if numbers == nil {
		return false, fmt.Errorf("cannot keep an edit of %s, which is not in the dataset", e.Source)
	}
	e.SceneID = st.folder.named[e.Digest]
	for ; e.SceneID == ""; numbers.next += numbers.step {
		if id := fmt.Sprintf("%s_%d", scene.RoomOf(e.Source), numbers.next); !st.folder.taken[id] {
			e.SceneID = id
		}
	}
	d.Scene.ID = e.SceneID
	if room := d.source.RoomID(); room != scene.RoomOf(e.SceneID) {
		d.Scene.Room = room
	}
	return st.folder.add(*e, d.Scene), nil
}

func (st *Studio) fail(err error) {
	st.mu.Lock()
	defer st.mu.Unlock()
	st.err = cmp.Or(st.err, err)
}

// Close writes the folder's lists: the scenes as an object table, their ids as a split, and the edits.
// It writes nothing if nothing was kept.
func (st *Studio) Close() error {
	st.mu.Lock()
	defer st.mu.Unlock()
	if st.err != nil || st.options.Dir == "" {
		return st.err
	}
	return st.folder.write()
}
