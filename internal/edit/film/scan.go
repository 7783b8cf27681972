package film

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/edit/mesh"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// EditFrames is how many frames show each side of a script's edit, unless another number is asked for.
const EditFrames = 32

// Scan draws the scan at source along its whole path, or MaxFrames of it. The clip is named for the scan, and lies
// in dir unless dir has that name.
func Scan(source, dir string, o Options) (*Clip, error) {
	s, err := readStage(source, o.Frame)
	if err != nil {
		return nil, err
	}
	p, err := o.solePath(s, cmp.Or(o.MaxFrames, WalkFrames))
	if err != nil {
		return nil, err
	}
	if !filepath.IsLocal(s.scan.ID) {
		return nil, fmt.Errorf("%s: the scan's id %q cannot name a folder; rename the scan", source, s.scan.ID)
	}
	if dir = filepath.Clean(dir); filepath.Base(dir) != s.scan.ID {
		dir = filepath.Join(dir, s.scan.ID)
	}
	return write(dir, o.drawnWith(lists.Spaced(p.frames, o.MaxFrames)), s.scan.Alignment, s.draw)
}

func (o *Options) solePath(s *stage, n int) (path, error) {
	p, err := o.path(s, true, n)
	if p.floor != nil && len(o.Frames) > 0 {
		o.Warn(fmt.Sprintf("%s has no frames of %s, so it is drawn along a generated walk", o.Frames[0], s.scan.ID))
	}
	return p, err
}

// An Edit films what a script does to a scan.
type Edit struct {
	options Options
	source  *stage
	path    path
}

// PrepareEdit reads the scan at source and its path, so that what is wrong with them comes out before it is edited.
func PrepareEdit(source string, o Options) (*Edit, error) {
	s, err := readStage(source, o.Frame)
	if err != nil {
		return nil, err
	}
	p, err := o.solePath(s, max(o.MaxFrames, WalkFrames))
	if err == nil && o.Paint && !slices.ContainsFunc(p.frames, photographed) {
		err = fmt.Errorf("%s has no frames with a photograph and depth to paint; give those, or leave out Options.Paint", s.scan.ID)
	}
	return &Edit{o, s, p}, err
}

// Film writes two clips with the same poses into dir's [Folder]: that of the edited scan under its name, and that of
// the source under the same name with "_before".
func (e *Edit) Film(dir string, script *mesh.Script, made mesh.Record) (before, after *Clip, err error) {
	o := &e.options
	edited, err := readStage(made.Path, o.Frame)
	if err != nil {
		return nil, nil, err
	}
	sides := []side{{stage: e.source, edited: script.Touched()}, {stage: edited, edited: renumbered(script.Touched(), made.IDs)}}
	t := o.plan(e.path, sides, script.OnlyRecolors(), cmp.Or(o.MaxFrames, EditFrames))
	for _, s := range t.missed {
		g := s.stage.scene.Objects[s.object]
		o.Warn(fmt.Sprintf("none of the frames plainly shows object %d (%s) of %s", g.ID, g.Label, s.stage.scan.ID))
	}
	dir = filepath.Join(dir, Folder, made.Scene)
	if before, err = t.shoot(dir+"_before", sides[0]); err == nil {
		after, err = t.shoot(dir, sides[1])
	}
	return before, after, err
}
