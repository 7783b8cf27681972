package film

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// mostCandidates is how many frames of a real path are tried for a view of an edit.
const mostCandidates = 600

// A side is one state of a room.
type side struct {
	stage     *stage
	edited    []int // its objects that differ between the sides
	mentioned []int // those that a question is about
}

// A take is the frames from which all sides of a room are filmed.
type take struct {
	frames  []dataset.Frame
	painted bool
	missed  []subject // what they do not show plainly
}

// plan chooses n frames that show how the sides differ. Those of a recolouring are photographs, if that is asked
// for and the path has any.
func (o *Options) plan(p path, sides []side, recolored bool, n int) take {
	var subjects []subject
	for _, s := range sides {
		for _, id := range lists.Distinct(slices.Concat(s.edited, s.mentioned)) {
			plain := plainMention
			if slices.Contains(s.edited, id) {
				plain = plainEdit
			}
			if object := s.stage.index(id); object >= 0 {
				subjects = append(subjects, subject{s.stage, object, lists.Spaced(s.stage.points[object], 200), plain})
			}
		}
	}
	var t take
	frames := p.towards(lists.Map(subjects, func(s subject) []vec { return s.points }))
	photographs := lists.Filter(frames, func(f dataset.Frame) bool { return photographed(f) && sameSizes(&f, &frames[0]) })
	if t.painted = o.Paint && recolored && len(photographs) > 0; t.painted {
		frames = photographs
	} else {
		frames = o.drawnWith(frames)
	}
	t.frames, t.missed = choose(lists.Spaced(frames, max(mostCandidates, n)), subjects, n)
	return t
}

func photographed(f dataset.Frame) bool { return f.HasColor() && f.HasDepth() }

// shoot writes one side's clip.
func (t *take) shoot(dir string, s side) (*Clip, error) {
	if !t.painted {
		return write(dir, t.frames, s.stage.scan.Alignment, s.stage.draw)
	}
	coats := s.stage.coats(s.edited)
	return write(dir, t.frames, s.stage.scan.Alignment, func(f *dataset.Frame) (color, depth []byte, err error) {
		photo, err := s.stage.painted(f, coats)
		if err != nil {
			return nil, nil, err
		}
		color, err = encodeColor(photo)
		depth, noDepth := sensorDepth(f)
		return color, depth, cmp.Or(err, noDepth)
	})
}

// renumbered returns the new ids of those of the objects that an edit has left.
func renumbered(objects []int, ids map[int]int) (left []int) {
	for _, old := range objects {
		if id, ok := ids[old]; ok {
			left = append(left, id)
		}
	}
	return left
}
