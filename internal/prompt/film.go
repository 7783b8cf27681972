package prompt

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
)

// DefaultMaxFrames is how many frames are shown with a probe that names none.
const DefaultMaxFrames = dataset.DefaultShown

// A film holds the frames that a set of probes shows, and no others.
type film struct {
	reels  map[string]*reel // by scene id or clip
	most   int
	chosen bool // some probe leaves the choice of frames to us
	store  *mediaStore
	ffmpeg string
	videos sync.Map // by the sum of their frames, functions that make each at most once
}

// A reel is one scan's part of a film.
type reel struct {
	dirs   []string         // the folders that have the scan; the first is used
	shots  map[string]*shot // by name
	spaced []*shot          // for the probes that name none
}

// A shot is a frame that is read at most once for its sum, and once for its copy.
type shot struct {
	read      func() ([]byte, error)
	sum, copy func() (string, error)
}

// openFilm finds every frame that the probes need, without reading the pictures.
func openFilm(probes []record.Probe, c *Choices, form Form) (f *film, err error) {
	f = &film{reels: map[string]*reel{}, most: cmp.Or(max(c.MaxFrames, 0), DefaultMaxFrames)}
	if form == Video {
		if f.ffmpeg, err = findFFmpeg(); err != nil {
			return nil, err
		}
	}
	if f.store, err = c.mediaStore(); err != nil {
		return nil, err
	}
	byScene := map[string][]*record.Probe{}
	for i := range probes {
		// A picture is its own scene, and has no frames.
		if p := &probes[i]; p.SceneID != "" && (p.Image == "" || len(p.Frames) > 0) {
			byScene[p.FramesOf()], f.chosen = append(byScene[p.FramesOf()], p), f.chosen || len(p.Frames) == 0
		}
	}
	ids := slices.Sorted(maps.Keys(byScene))
	reels, problems := make([]*reel, len(ids)), make([]error, len(ids))
	parallel.For(len(ids), func(i int) { reels[i], problems[i] = f.openReel(ids[i], byScene[ids[i]], c.Frames) })
	var missing []string
	for i, id := range ids {
		if f.reels[id] = reels[i]; errors.Is(problems[i], dataset.ErrNoFrames) {
			missing = append(missing, id)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("Choices.Frames lacks %s; for edited scenes, give it the folder that they were written to. %w",
			shortfall(missing, len(ids), "scene"), problems[slices.Index(ids, missing[0])])
	}
	if err := cmp.Or(problems...); err != nil {
		return nil, err
	}
	f.warnOfFolders(probes, ids, c.Warn)
	return f, nil
}

func (f *film) openReel(id string, probes []*record.Probe, dirs []string) (*reel, error) {
	r := &reel{shots: map[string]*shot{}}
	var frames *dataset.Frames
	absent := dataset.ErrNoFrames
	for _, dir := range dirs {
		found, err := dataset.FrameSource{Path: dir, ID: id}.Read()
		switch {
		case errors.Is(err, dataset.ErrNoFrames):
			absent = err
		case err != nil:
			return nil, err
		default:
			frames, r.dirs = cmp.Or(frames, found), append(r.dirs, dir)
		}
	}
	if frames == nil {
		return nil, absent
	}
	byName := lo.KeyBy(frames.List, func(frame dataset.Frame) string { return frame.Name })
	for _, p := range probes {
		names := p.Frames
		spacing := len(names) == 0 && r.spaced == nil
		if spacing {
			names = lists.Map(frames.Shown(f.most), func(frame dataset.Frame) string { return frame.Name })
		}
		for _, name := range names {
			frame, ok := byName[name]
			switch {
			case !ok:
				return nil, fmt.Errorf("%s: has no frame %q, which probe %s shows; give Choices.Frames the frames that the probes were made from", frames.Path, name, p.ID)
			case !frame.HasColor():
				return nil, fmt.Errorf("%s: frame %s, which probe %s shows, has a pose but no picture; export the frames with their pictures", frames.Path, name, p.ID)
			case r.shots[name] == nil:
				r.shots[name] = f.newShot(frame, frames.Path)
			}
			if spacing {
				r.spaced = append(r.spaced, r.shots[name])
			}
		}
	}
	return r, nil
}

func (f *film) newShot(frame dataset.Frame, where string) *shot {
	read := func() ([]byte, error) {
		picture, _, err := frame.ColorBytes()
		return picture, err
	}
	once := func(use func(picture []byte) (string, error)) func() (string, error) {
		return sync.OnceValues(func() (string, error) {
			picture, err := read()
			if err != nil {
				return "", err
			}
			return use(picture)
		})
	}
	return &shot{
		read: read,
		sum:  once(func(picture []byte) (string, error) { return contentName(picture), nil }),
		copy: once(func(picture []byte) (string, error) { return f.store.add(where+": frame "+frame.Name, picture) }),
	}
}

// warnOfFolders warns where several folders leave a choice, or could tell the sides of a pair apart.
func (f *film) warnOfFolders(probes []record.Probe, ids []string, warn func(string)) {
	if twice := lists.Filter(ids, func(id string) bool { return len(f.reels[id].dirs) > 1 }); len(twice) > 0 {
		warn("several folders of Choices.Frames hold " + shortfall(twice, len(ids), "scene") + ", so the first is used")
	}
	first, mixed := map[string]string{}, map[string]bool{} // by group
	for i := range probes {
		if p := &probes[i]; f.shows(p) && p.Group != "" {
			dir := f.reels[p.FramesOf()].dirs[0]
			if first[p.Group] = cmp.Or(first[p.Group], dir); first[p.Group] != dir {
				mixed[p.Group] = true
			}
		}
	}
	if len(mixed) > 0 {
		warn("the sides of " + table.Plural(len(mixed), "group") + " get their frames from different folders; " +
			"if one holds photographs and another renderings, a model can tell the sides apart by their look alone")
	}
}

// shows reports whether a probe gets frames. A nil film shows none.
func (f *film) shows(p *record.Probe) bool { return f != nil && len(f.shots(p)) > 0 }

func (f *film) shots(p *record.Probe) []*shot {
	switch r := f.reels[p.FramesOf()]; {
	case r == nil, p.Image != "" && len(p.Frames) == 0:
		return nil
	case len(p.Frames) == 0:
		return r.spaced
	default:
		return lists.Map(p.Frames, func(name string) *shot { return r.shots[name] })
	}
}

func (f *film) each(p *record.Probe, get func(*shot) (string, error)) (texts []string, err error) {
	for _, s := range f.shots(p) {
		text, err := get(s)
		if err != nil {
			return nil, err
		}
		texts = append(texts, text)
	}
	return texts, nil
}

// pictures returns the paths of a probe's frames, in order.
func (f *film) pictures(p *record.Probe) ([]string, error) {
	return f.each(p, func(s *shot) (string, error) { return s.copy() })
}

// sum stands for the bytes of a probe's frames and their order.
func (f *film) sum(p *record.Probe) (string, error) {
	sums, err := f.each(p, func(s *shot) (string, error) { return s.sum() })
	return contentName([]byte(strings.Join(sums, ""))), err
}

// video returns the path of a video of a probe's frames, and makes it unless the store has it.
func (f *film) video(p *record.Probe) (string, error) {
	sum, err := f.sum(p)
	if err != nil {
		return "", err
	}
	path := filepath.Join(f.store.dir, sum+".mp4")
	once, _ := f.videos.LoadOrStore(sum, sync.OnceValue(func() error {
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		var pictures [][]byte
		for _, s := range f.shots(p) {
			picture, err := s.read()
			if err != nil {
				return err
			}
			pictures = append(pictures, picture)
		}
		if err := writeVideo(f.ffmpeg, path, pictures); err != nil {
			return fmt.Errorf("the frames of %s: %w", p.SceneID, err)
		}
		return nil
	}))
	return path, once.(func() error)()
}
