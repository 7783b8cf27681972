package prompt

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The limits of a scene's text, in bytes.
const (
	DefaultGraphSize = 8000
	MinGraphSize     = 400
)

const (
	legend         = "Objects, each with its centre (x, y, z) and its size along those axes, in metres; z is up:\n"
	orientedLegend = "Objects, each with its centre (x, y, z), its length x width x height in metres, and the angle of its length " +
		"anticlockwise from the x axis; z is up:\n"
	cutNote = "(Some details are left out.)\n"
)

// stated lists the relations that the text states, the most telling first. Their inverses, and
// what a glance at the positions gives, are left out.
var stated = []relations.Relation{
	relations.On, relations.Inside, relations.Attached, relations.Above,
	relations.Left, relations.Right, relations.Front, relations.Behind, relations.Near,
}

// graphText describes a scene in at most size bytes, which must be at least [MinGraphSize]. It
// counts the objects by label, then gives a line to each. What does not fit is left out, and the text
// says so: first relations, then the lines of walls and floors, then those of the smallest objects.
//
// It holds neither the scene's id nor the objects', which could give away an edited scene.
func graphText(s *scene.Scene, size int) string {
	if s.Picture != nil {
		return pictureText(s, size)
	}
	g := relations.New(s, relations.Options{})
	names, counts := nameObjects(s)
	legend, oriented := legend, s.HasOriented()
	if oriented {
		legend = orientedLegend
	}
	space := budget{left: size - len(legend) - len(cutNote) - 1}
	head := inventory(s, counts, &space)
	lines := map[int]string{}
	for _, o := range byImportance(g) {
		if line := describe(g, o, names[o.ID], oriented); space.take(line + "\n") {
			lines[o.ID] = line
		}
	}
	if !space.spent {
		addRelations(g, names, lines, &space)
	}
	var text strings.Builder
	text.WriteString(head + "\n")
	if len(lines) > 0 {
		text.WriteString(legend)
	}
	for _, id := range slices.SortedFunc(maps.Keys(lines), func(a, b int) int {
		return cmp.Or(cmp.Compare(s.Object(a).Label, s.Object(b).Label), cmp.Compare(a, b))
	}) {
		text.WriteString(lines[id] + "\n")
	}
	if space.spent {
		text.WriteString(cutNote)
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// budget hands out bytes until a piece does not fit, and none after that.
type budget struct {
	left  int
	spent bool
}

func (b *budget) take(piece string) bool {
	b.left -= len(piece)
	b.spent = b.left < 0
	return !b.spent
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// nameObjects numbers the objects that share a label, and counts each label.
func nameObjects(s *scene.Scene) (names map[int]string, counts map[string]int) {
	names, counts = map[int]string{}, map[string]int{}
	for _, o := range s.Objects {
		counts[oneLine(o.Label)]++
	}
	seen := map[string]int{}
	for _, o := range s.Objects {
		label := oneLine(o.Label)
		names[o.ID] = label
		if seen[label]++; counts[label] > 1 {
			names[o.ID] = fmt.Sprintf("%s #%d", label, seen[label])
		}
	}
	return names, counts
}

// inventory returns the line that counts the objects by label.
func inventory(s *scene.Scene, counts map[string]int, space *budget) string {
	line := "The room"
	if s.Type != "" {
		line += fmt.Sprintf(" (%.40s)", oneLine(s.Type))
	}
	line += " holds"
	if s.Incomplete || len(s.Classes) > 0 {
		line += ", among other things"
	}
	space.take(line + ".")
	separator := ": "
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		piece := separator + label
		if counts[label] > 1 {
			piece += fmt.Sprintf(" (%d)", counts[label])
		}
		if space.take(piece) {
			line, separator = line+piece, ", "
		}
	}
	return line + "."
}

// byImportance returns the furniture from large to small, then the parts of the building.
func byImportance(g *relations.Graph) []*scene.Object {
	var objects []*scene.Object
	weight := map[int]float64{}
	for i := range g.Scene().Objects {
		o := &g.Scene().Objects[i]
		objects = append(objects, o)
		if !g.Lexicon().Structural(o.Label) {
			weight[o.ID] = 1 + o.Max[0] - o.Min[0] + o.Max[1] - o.Min[1] + o.Max[2] - o.Min[2]
			if b := o.Oriented; b != nil {
				weight[o.ID] = 1 + b.Size[0] + b.Size[1] + b.Size[2]
			}
		}
	}
	slices.SortStableFunc(objects, func(a, b *scene.Object) int { return cmp.Compare(weight[b.ID], weight[a.ID]) })
	return objects
}

// describe returns an object's line, without its relations.
func describe(g *relations.Graph, o *scene.Object, name string, oriented bool) string {
	if o.Min == o.Max {
		return name + ": place unknown"
	}
	var centre, size [3]string
	for k := range 3 {
		centre[k], size[k] = rounded((o.Min[k]+o.Max[k])/2), rounded(o.Max[k]-o.Min[k])
	}
	angle := ""
	if oriented {
		plan := o.Plan()
		size = [3]string{rounded(plan.Length), rounded(plan.Width), rounded(o.Height())}
		angle = fmt.Sprintf(", angle %d degrees", (int(math.Round(plan.Angle*180/math.Pi))%180+180)%180)
	}
	line := fmt.Sprintf("%s: at (%s), size %s%s", name, strings.Join(centre[:], ", "), strings.Join(size[:], "x"), angle)
	attributes := g.Attributes(o.ID)
	if color := attributes.Color; color.Sure {
		line += ", " + color.Value
	} else if color.Value != "" {
		line += ", probably " + color.Value
	}
	if attributes.Shape.Sure {
		line += ", " + attributes.Shape.Value
	}
	if o.Front != nil {
		line += fmt.Sprintf(", faces (%s, %s)", rounded(o.Front[0]), rounded(o.Front[1]))
	}
	return line
}

// rounded prints to a tenth, and never as "-0.0".
func rounded(x float64) string { return fmt.Sprintf("%.1f", math.Round(x*10)/10+0) }

// addRelations appends each fact to its subject's line, while there is space.
func addRelations(g *relations.Graph, names, lines map[int]string, space *budget) {
	facts := g.Facts()
	related := map[[2]int]bool{}
	for _, r := range stated {
		last := math.MinInt // the subject of the last fact stated
		for _, f := range facts {
			subject, anchor := f.Subject, f.Anchors[0]
			pair := [2]int{min(subject, anchor), max(subject, anchor)}
			if f.Relation != string(r) || g.Lexicon().IsA(g.Scene().Object(anchor).Label, "floor") ||
				r == relations.Near && related[pair] {
				continue
			}
			piece := "; " + wording.Brief(r) + " " + names[anchor]
			if subject == last {
				piece = ", " + names[anchor]
			}
			if !space.take(piece) {
				return
			}
			lines[subject] += piece
			related[pair], last = true, subject
		}
	}
}
