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

	used    []int           // by frame, how many pairs about the class it has decided
	swapped map[[2]int]bool // the frames, with it and without, that have stood in for each other
	asked   int
}

// classesOf returns, in order, the classes that some frame shows plainly and whose absence from another can be trusted.
func classesOf(s *scene.Scene, frames []*view.Frame, index *absence.Index, l *scene.Lexicon) (classes []*class) {
	mirrors := lists.Filter(index.Suspects(s, "mirror"), func(o *scene.Object) bool { return l.Nameable(o.Label) })
	known := lists.Map(frames, func(f *view.Frame) bool {
		// A scan that keeps to some classes leaves most surface unlabelled, and yet lists all of those.
		return (f.Unlabelled <= mostUnlabelled || len(s.Classes) > 0) && !slices.ContainsFunc(mirrors, f.Shows)
	})
	for _, name := range lists.Distinct(lists.Map(s.Objects, func(o scene.Object) string { return l.Class(o.Label) })) {
		if !index.Listed(s, name) {
			continue
		}
		members, suspects := refer.Objects(l, s, name, refer.Kind), index.Suspects(s, name)
		c := &class{name: name, used: make([]int, len(frames)), swapped: map[[2]int]bool{}}
		// Where one curtain or counter ends and the next begins is the annotator's choice.
		c.countable = !l.Fixed(name) && !slices.ContainsFunc(members, func(o *scene.Object) bool { return !refer.Of(l, o.Label).Single })
		// A kind of the class may be what another annotator took for something else.
		sure := lists.Filter(members, func(o *scene.Object) bool { return index.Listed(s, l.Class(o.Label)) })
		shown := false
		for i, f := range frames {
			possible := func(o *scene.Object) bool { return f.Shows(o) || index.CouldBe(o.Label, name) && f.MayShow(o) }
			c.plain, c.possible = append(c.plain, lists.Filter(sure, f.Plain)), append(c.possible, lists.Filter(suspects, possible))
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
