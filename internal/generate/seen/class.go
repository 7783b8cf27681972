package seen

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
	"github.com/sceneprobe/sceneprobe/scene"
)

// mostUnlabelled is the share of a picture that may belong to no object, if it is to show that something is not there.
const mostUnlabelled = 0.2

// A class is one that can be asked about, and what each frame shows of it.
type class struct {
	name      string
	countable bool
	plain     [][]*scene.Object // by frame, the members that it shows plainly
	possible  [][]*scene.Object // by frame, the suspects that it may show
	clear     []bool            // by frame, whether it surely shows nothing of the class

	used  []bool // by frame, whether it has decided a pair about the class
	asked int
}

// classesOf returns, in order, the classes that some frame shows plainly and whose absence from another can be trusted.
func classesOf(s *scene.Scene, frames []*view.Frame, index *absence.Index, l *scene.Lexicon) (classes []*class) {
	mirrors := index.Suspects(s, "mirror")
	known := lists.Map(frames, func(f *view.Frame) bool {
		// A scan that keeps to some classes leaves most surface unlabelled, and yet lists all of those.
		return (f.Unlabelled <= mostUnlabelled || len(s.Classes) > 0) && !slices.ContainsFunc(mirrors, f.Shows)
	})
	for _, name := range lists.Distinct(lists.Map(s.Objects, func(o scene.Object) string { return l.Class(o.Label) })) {
		if !index.Listed(s, name) {
			continue
		}
		members, suspects := refer.Objects(l, s, name, refer.Kind), index.Suspects(s, name)
		c := &class{name: name, used: make([]bool, len(frames))}
		c.countable = !slices.ContainsFunc(members, func(o *scene.Object) bool { return !refer.Of(l, o.Label).Single })
		shown := false
		for i, f := range frames {
			c.plain, c.possible = append(c.plain, lists.Filter(members, f.Plain)), append(c.possible, lists.Filter(suspects, f.MayShow))
			c.clear, shown = append(c.clear, known[i] && len(c.possible[i]) == 0), shown || len(c.plain[i]) > 0
		}
		if shown {
			classes = append(classes, c)
		}
	}
	return classes
}

// shownIn returns the members that the frames show plainly, and whether those are surely all that they show.
func (c *class) shownIn(frames []int) (members []*scene.Object, all bool) {
	var possible []*scene.Object
	for _, i := range frames {
		members, possible = lists.AddNew(members, c.plain[i]...), lists.AddNew(possible, c.possible[i]...)
	}
	slices.SortFunc(members, func(a, b *scene.Object) int { return a.ID - b.ID })
	return members, c.countable && len(possible) == len(members)
}
