package dialogue

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Limits in a picture, as shares of its longer side or of its area.
const (
	apartShare   = 0.05  // the least gap between two boxes of things that plainly do not touch
	farShare     = 0.3   // the least gap between two boxes of things that are plainly not next to each other
	leastArea    = 0.002 // of a thing that is named
	mostArea     = 0.4   // of a thing that is edited
	coveredShare = 0.7   // of a box, within another's, from which an edit of the other would erase it
)

var (
	pictureColors = english.NewSet("beige black blue brown gold gray green orange pink purple red silver tan white yellow")
	men           = english.NewSet("man boy guy gentleman")
	women         = english.NewSet("woman girl lady")
	// parts belong to something else, so that they can neither be told apart by name nor be edited alone.
	parts = english.NewSet(`head face hair eye ear nose mouth lip neck arm hand finger leg foot feet knee paw hoof tail wing
		beak mane fur feather horn tusk trunk beard mustache skin body sleeve collar pocket button wheel tire windshield
		handle knob branch leaf leave stem roof frame logo letter word number label paint line shadow reflection edge`)
	// settings surround the things of a picture.
	settings = english.NewSet(`sky cloud ground grass field lawn street road sidewalk pavement crosswalk water ocean sea lake river
		beach shore sand snow dirt gravel hill hillside mountain air room kitchen bathroom bedroom town city park
		forest background wall floor ceiling yard runway court track path wave lot airport station zoo`)
	// stuff cannot be counted, so that one cannot ask after "an ice".
	stuff = english.NewSet(`ice straw hay food cheese pepperoni wine sauce meat bread rice broccoli lettuce spinach seaweed smoke
		foam wood metal mud coffee juice milk soup salad frosting icing graffiti moss bark concrete cement writing fruit luggage`)
)

// readings gives the relation that an annotation states of its subject, and the one that it states
// of its anchor. Other annotations, such as "watching", are not asked about.
var readings = map[string][2]*relation{
	"to the left of": {left, right}, "to the right of": {right, left},
	"in front of": {front, behind}, "behind": {behind, front},
	"above": {above, under}, "below": {under, above}, "under": {under}, "underneath": {under}, "beneath": {under},
	"next to": {nextTo, nextTo}, "beside": {nextTo, nextTo}, "near": {nextTo, nextTo}, "by": {nextTo, nextTo},
	"on": {on}, "on top of": {on}, "sitting on": {on}, "standing on": {on}, "lying on": {on}, "lying on top of": {on},
	"hanging on": {on}, "parked on": {on}, "wearing": {nil, on},
	"in": {inside}, "inside": {inside}, "sitting in": {inside},
}

type claim struct {
	subject  int
	relation *relation
	anchor   int
}

// A pictureJudge reads a picture's annotation. What is annotated holds. Since much is left out,
// nothing is plainly false unless the boxes or another annotation rule it out. Boxes are in
// pixels, with x to the right and y down.
type pictureJudge struct {
	picture *scene.Picture
	stated  map[claim]scene.Fact
}

func newPictureJudge(s *scene.Scene) *pictureJudge {
	j := &pictureJudge{s.Picture, map[claim]scene.Fact{}}
	for _, f := range s.Facts {
		if r := readings[f.Relation]; len(f.Anchors) == 1 {
			j.stated[claim{f.Subject, r[0], f.Anchors[0]}] = f
			j.stated[claim{f.Anchors[0], r[1], f.Subject}] = f
		}
	}
	return j
}

func area(o *scene.Object) float64 { return (o.Max[0] - o.Min[0]) * (o.Max[1] - o.Min[1]) }

func (j *pictureJudge) role(t *thing) role {
	share := area(t.Object) / (float64(j.picture.Width) * float64(j.picture.Height))
	switch {
	case settings[t.Head], parts[t.Head]:
		return backdrop
	case t.Vague, !t.Single, stuff[t.Head], pictureColors[t.Head], share < leastArea, t.Person() && !men[t.Head] && !women[t.Head]:
		return bystander
	case t.Person(), share > mostArea:
		return landmark
	}
	return editable
}

func colorsOf(o *scene.Object) []string {
	return slices.DeleteFunc(slices.Clone(o.Attributes), func(a string) bool { return !pictureColors[a] })
}

func (j *pictureJudge) color(t *thing) string {
	if colors := colorsOf(t.Object); len(colors) == 1 && !t.Person() {
		return colors[0]
	}
	return ""
}

func (j *pictureJudge) colored(t *thing, color string) relations.Verdict {
	colors := colorsOf(t.Object)
	if len(colors) == 0 {
		return relations.Unknown
	}
	return grade(slices.Contains(colors, color), !slices.ContainsFunc(colors, func(c string) bool { return alike(c, color) }))
}

var sideOf = map[*relation]*relation{justLeft: left, justRight: right}

// level reports whether two boxes share some rows.
func level(a, b *thing) bool { return a.Min[1] < b.Max[1] && b.Min[1] < a.Max[1] }

// gap is the space between two boxes, as a share of the picture's longer side. It is negative where they overlap.
func (j *pictureJudge) gap(a, b *thing) float64 {
	return boxGap(a, b) / float64(max(j.picture.Width, j.picture.Height))
}

func (j *pictureJudge) place(t *thing, r *relation, anchor *thing) relations.Verdict {
	if t == anchor {
		return relations.No
	}
	if side := sideOf[r]; side != nil {
		return grade(level(t, anchor) && j.gap(t, anchor) <= farShare/2 && j.place(t, side, anchor) == relations.Yes, false)
	}
	_, stated := j.stated[claim{t.ID, r, anchor.ID}]
	_, denied := j.stated[claim{t.ID, opposites[r], anchor.ID}]
	denied = denied && opposites[r] != nil
	middle, other := t.Center(), anchor.Center()
	gap := j.gap(t, anchor)
	leftward := middle[0] < anchor.Min[0] && t.Max[0] < other[0]
	rightward := middle[0] > anchor.Max[0] && t.Min[0] > other[0]
	var plain, ruledOut bool
	switch r {
	case left:
		plain, ruledOut = leftward, rightward
	case right:
		plain, ruledOut = rightward, leftward
	case on, inside:
		plain, ruledOut = true, denied || gap >= apartShare
	case above:
		plain, ruledOut = true, denied || t.Min[1] > other[1]
	case under:
		plain, ruledOut = true, denied || t.Max[1] < other[1]
	case nextTo:
		plain, ruledOut = true, gap >= farShare
	default:
		plain, ruledOut = true, denied
	}
	if stated && (!plain || ruledOut) {
		return relations.BarelyYes
	}
	return grade(stated, ruledOut)
}

func (j *pictureJudge) contends(other, t *thing, r *relation, anchor *thing) bool {
	if sideOf[r] != nil {
		sameSide := (other.Center()[0] < anchor.Center()[0]) == (r == justLeft)
		return sameSide && level(other, anchor) && j.gap(other, anchor) < max(0, j.gap(t, anchor))+apartShare
	}
	return j.place(other, r, anchor).Holds()
}

// nearer never holds, since boxes in a picture say nothing of depth.
func (*pictureJudge) nearer(_, _, _ *thing) bool { return false }

func (j *pictureJudge) evidence(t *thing, r *relation, anchor *thing) []scene.Fact {
	return []scene.Fact{j.stated[claim{t.ID, cmp.Or(sideOf[r], r), anchor.ID}]}
}
