package probes_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// This file and spatial_geometry_test.go are a second opinion on spatial probes. They read each
// question's text and answer it by brute force from the boxes. Of the product they use only the
// records and the lexicon's word lists.

var words = scene.DefaultLexicon()

// A reading is a question as the checker understands it.
type reading struct {
	scene *scene.Scene
	text  string   // in lower case, with @ in place of each class
	names []string // the classes, in the order of the text
	the   []object // for each, the one object that it can mean, or nil
	all   [][]object
	said  map[string]bool // by pattern
}

var nounMarkers = strings.Fields("the a an many of or more fewer typical as nearest")

func read(s *scene.Scene, question string) *reading {
	r := &reading{scene: s, said: map[string]bool{}}
	tokens := strings.Fields(strings.NewReplacer("?", "", ".", "", ",", "").Replace(strings.ToLower(question)))
	present := map[string]bool{}
	for i := range s.Objects {
		present[words.Class(s.Objects[i].Label)] = words.Nameable(s.Objects[i].Label)
	}
	var kept []string
	for i := 0; i < len(tokens); i++ {
		word := tokens[i]
		for n := min(5, len(tokens)-i); n > 0 && i > 0 && slices.Contains(nounMarkers, tokens[i-1]); n-- {
			name := strings.Join(tokens[i:i+n], " ")
			if slices.Contains(nounMarkers, tokens[i]) || !present[words.Class(name)] {
				continue
			}
			r.mention(name)
			if last := len(r.the) - 1; tokens[i-1] == "nearest" && r.the[0] != nil {
				r.the[last] = clearlyNearest(r.all[last], r.the[0])
			}
			word, i = "@", i+n-1
			break
		}
		kept = append(kept, word)
	}
	r.text = strings.Join(kept, " ")
	return r
}

func (r *reading) mention(name string) {
	var meant []object
	for i := range r.scene.Objects {
		if o := &r.scene.Objects[i]; words.Related(o.Label, name) {
			meant = append(meant, o)
		}
	}
	var only object
	if len(meant) == 1 && !manyInOne(meant[0].Label) {
		only = meant[0]
	}
	r.names, r.all, r.the = append(r.names, words.Name(name)), append(r.all, meant), append(r.the, only)
}

// clearlyNearest returns the object that is nearest both from edge to edge and from middle to middle, or nil.
func clearlyNearest(objects []object, from object) object {
	for _, o := range objects {
		if !slices.ContainsFunc(objects, func(u object) bool {
			return u != o && min(gap(u, from)-gap(o, from), stride(u, from)-stride(o, from)) < 0.2
		}) {
			return o
		}
	}
	return nil
}

var pluralLabel = regexp.MustCompile(`[^sua]s$| of `)

func manyInOne(label string) bool { return pluralLabel.MatchString(label) }

var patterns = map[string]*regexp.Regexp{}

func (r *reading) says(pattern string) bool {
	if patterns[pattern] == nil {
		patterns[pattern] = regexp.MustCompile(`\b(` + pattern + `)(\s|$)`)
	}
	if _, known := r.said[pattern]; !known {
		r.said[pattern] = patterns[pattern].MatchString(r.text)
	}
	return r.said[pattern]
}

// checkProbe returns what is wrong with a probe, if anything.
func checkProbe(s *scene.Scene, p *record.Probe) error {
	r := read(s, p.Question)
	if s.Incomplete || len(r.names) == 0 || len(p.Answers) == 0 || len(p.Facts) == 0 {
		return errors.New("no complete scene, object, answer or fact")
	}
	counted := 0 // so many of the first names stand for a class, and the rest for one object
	switch {
	case r.says("more @|fewer @|more of @|fewer of @"):
		counted = 2
	case r.says("how many|number of|an? @") || r.says("color") && len(r.names) == 2:
		counted = 1
		if r.says("does the @ have") {
			slices.Reverse(r.the)
			slices.Reverse(r.all)
			slices.Reverse(r.names)
		}
	}
	for i, name := range r.names {
		if i >= counted && (r.the[i] == nil || !slices.Contains(p.Objects, r.the[i].ID)) {
			return fmt.Errorf("%q does not pick out one of the probe's objects", name)
		}
		if i < counted && slices.ContainsFunc(r.all[i], func(o object) bool { return words.Unreliable(o.Label) || words.Name(o.Label) != name }) {
			return fmt.Errorf("%q cannot be counted", name)
		}
	}
	for _, f := range p.Facts {
		if f.SceneID != s.ID || !slices.Contains(p.Objects, f.Subject) || !factMayHold(s, f) {
			return fmt.Errorf("the fact %+v does not hold", f)
		}
	}
	if r.says("could i|i could|i need") {
		return r.checkUse(p.Answers)
	}
	if r.says("color|shape|large or small|small or large") {
		return r.checkAttribute(p)
	}
	if want, closed := r.oneAnswer(counted); closed {
		if !slices.Equal(p.Answers, []string{want}) {
			return fmt.Errorf("the answer is %q", want)
		}
		return nil
	}
	return r.checkList(p.Answers)
}

// oneAnswer answers a question that has one right answer. It gives "unclear" for a close call.
func (r *reading) oneAnswer(counted int) (answer string, closed bool) {
	less := r.says("fewer|less|shorter|smaller|closer|nearer")
	pick := func(i, j int, x, y, ratio float64) string {
		if max(x, y) <= ratio*min(x, y) {
			return "unclear"
		}
		if x < y == less {
			return r.names[i]
		}
		return r.names[j]
	}
	switch {
	case counted == 2:
		return pick(0, 1, float64(len(r.all[0])), float64(len(r.all[1])), 1), true
	case r.says("how many|number of"):
		return strconv.Itoa(len(r.all[0])), true
	case counted == 1:
		return r.yesOrNo(), true
	case r.says("left or right|right or left"):
		return r.side(), true
	case r.says("taller|shorter|bottom to top"):
		return pick(0, 1, r.the[0].Size()[2], r.the[1].Size()[2], 1.2), true
	case r.says("larger|bigger|smaller"):
		return pick(0, 1, r.the[0].Size().Len(), r.the[1].Size().Len(), 1.2), true
	case r.says("closer|nearer|farther"):
		from, i, j := r.the[0], 1, 2
		if strings.HasPrefix(r.text, "is ") {
			from, i, j = r.the[2], 0, 1
		}
		byEdge := pick(i, j, gap(from, r.the[i]), gap(from, r.the[j]), 1.1)
		if byEdge != pick(i, j, stride(from, r.the[i]), stride(from, r.the[j]), 1.1) {
			return "unclear", true
		}
		return byEdge, true
	}
	return "", false
}

func (r *reading) side() string {
	subject := r.the[len(r.the)-1]
	for _, side := range []string{"left", "right"} {
		if r.sideOf(subject, side) >= likely {
			return side
		}
	}
	return "unclear"
}

// sideOf grades a side in the frame that the question states.
func (r *reading) sideOf(o object, side string) grade {
	switch {
	case r.says("front"):
		return gradeOf(o, side, r.the[0])
	case r.says("back to|away from"):
		side = map[string]string{"left": "right", "right": "left"}[side]
	case !r.says("facing|face|toward"):
		return never // no frame
	}
	return gradeOf(o, side, r.the[0], r.the[1])
}

// relation returns the relation of the thing asked for to the thing named.
func (r *reading) relation() string {
	for _, rule := range [][2]string{
		{"between", "between"}, {"behind|back", "behind"}, {"front", "front"},
		{"above|over", "above"}, {"under|below|beneath", "under"}, {"near|close", "near"},
		{"what is the @ (in|inside of)|has the @ in it", "contains"}, {"what is the @", "supports"},
		{"in|inside", "inside"}, {"on", "on"},
	} {
		if r.says(rule[0]) {
			return rule[1]
		}
	}
	return ""
}

func (r *reading) yesOrNo() string {
	best := never
	for _, o := range r.all[0] {
		best = max(best, gradeOf(o, r.relation(), r.the[1]))
	}
	if best >= likely {
		return "yes"
	}
	return "no"
}

// grader returns how well an object answers a question that asks for objects.
func (r *reading) grader() func(object) grade {
	side := "left"
	if r.says("right") {
		side = "right"
	}
	switch relation := r.relation(); {
	case r.says("nearest|closest"):
		return r.nearestGrader(side)
	case r.says("left|right"):
		return func(o object) grade { return min(r.sideOf(o, side), gradeOf(o, "near", r.the[0])) }
	case relation == "front" || relation == "behind":
		return func(o object) grade { return min(gradeOf(o, relation, r.the[0]), gradeOf(o, "near", r.the[0])) }
	default:
		return func(o object) grade { return gradeOf(o, relation, r.the...) }
	}
}

func (r *reading) nearestGrader(side string) func(object) grade {
	stand, rivals := r.the[0], r.candidates()
	rivals = slices.DeleteFunc(rivals, func(o object) bool { return r.sideOf(o, side) < likely })
	return func(o object) grade {
		best := r.sideOf(o, side)
		for _, rival := range rivals {
			byEdge, byMiddle := gap(o, stand)-gap(rival, stand), stride(o, stand)-stride(rival, stand)
			wholly := offLine(rival, stand, r.the[1]) > max(1.1, rival.Size().Vec2().Len()/2)
			if min(byEdge, byMiddle) > 0.25 && wholly && r.sideOf(rival, side) == plainly {
				return never
			}
			if byEdge > 0 {
				best = min(best, likely)
			}
		}
		return best
	}
}

var shellLabel = regexp.MustCompile(`\b(wall|floor|ceiling)$`)

// candidates are the objects that the question does not name. Only "resting on" asks for a floor or wall.
func (r *reading) candidates() []object {
	var found []object
	for i := range r.scene.Objects {
		o := &r.scene.Objects[i]
		if !slices.Contains(r.the, o) && (!shellLabel.MatchString(words.Name(o.Label)) || r.relation() == "supports") {
			found = append(found, o)
		}
	}
	return found
}

func (r *reading) checkList(answers []string) error {
	if r.says("nearest|closest") && len(answers) > 1 {
		return errors.New("several are the nearest")
	}
	best, grader := map[string]grade{}, r.grader()
	for _, o := range r.candidates() {
		name := words.Name(o.Label)
		if best[name] = max(best[name], grader(o)); best[name] == plainly && !slices.Contains(answers, name) {
			return fmt.Errorf("%q (%d) is right and is not listed", name, o.ID)
		}
	}
	for i, answer := range answers {
		if best[answer] == never || i == 0 && best[answer] < likely {
			return fmt.Errorf("%q is not right", answer)
		}
	}
	return nil
}

func (r *reading) checkAttribute(p *record.Probe) error {
	subject := r.the[0]
	if len(r.names) == 2 {
		by := func(a, b object) int { return int(1000 * (gap(a, r.the[1]) - gap(b, r.the[1]))) }
		if subject = slices.MinFunc(r.all[0], by); r.says("farthest") {
			subject = slices.MaxFunc(r.all[0], by)
		}
	}
	f := p.Facts[len(p.Facts)-1]
	for _, answer := range p.Answers {
		if f.Subject != subject.ID || f.Value != p.Answers[0] || !valueMayHold(subject, answer) {
			return fmt.Errorf("object %d is not %s", subject.ID, answer)
		}
	}
	return nil
}

// checkPair returns what is wrong with a pair or with either of its sides, if anything.
func checkPair(d *scene.Dataset, a, b *record.Probe) error {
	switch differs := a.Tags[record.PairTag]; {
	case a.Group != b.Group || a.Role != record.Original || b.Role != record.Variant || differs != b.Tags[record.PairTag]:
		return errors.New("not one pair")
	case differs == "scene" && (a.Question != b.Question || a.RoomID() == b.RoomID()):
		return errors.New("not one question in two rooms")
	case differs == "edit" && (a.Question != b.Question || a.RoomID() != b.RoomID() || oneEdit(d.Scene(a.SceneID), d.Scene(b.SceneID)) != b.Tags["edit"]):
		return errors.New("not one question before and after the one edit")
	case differs != "scene" && differs != "edit" && (differs != "opposite" || a.Question == b.Question || a.SceneID != b.SceneID):
		return errors.New("not two questions in one scene")
	}
	for _, x := range a.Answers {
		if slices.ContainsFunc(b.Answers, func(y string) bool { return words.Related(x, y) }) {
			return fmt.Errorf("%q passes for both sides", x)
		}
	}
	if a.Tags[record.TypeTag] == "size" { // a size is relative, so the other room is the yardstick
		ratio := d.Scene(a.SceneID).Object(a.Objects[0]).Size().Len() / d.Scene(b.SceneID).Object(b.Objects[0]).Size().Len()
		if a.Answers[0] == "small" {
			ratio = 1 / ratio
		}
		if ratio < 1.5 {
			return errors.New("the large one is not much larger")
		}
	}
	for _, p := range []*record.Probe{a, b} {
		if err := checkProbe(d.Scene(p.SceneID), p); err != nil {
			return fmt.Errorf("%s %v: %s %q: %w", p.SceneID, p.Objects, p.Question, p.Answers, err)
		}
	}
	return nil
}
