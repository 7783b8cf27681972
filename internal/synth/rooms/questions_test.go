package rooms

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/scene"
)

// A judge reads a question's words and answers it from boxes that were measured from the written
// mesh. Only fronts, main colours, shapes and uses, which boxes do not show, come from the plan.
type judge struct {
	t     *testing.T
	scene scene.Scene
	room  Room
}

// the resolves a phrase such as "red chair", which must fit exactly one object.
func (j judge) the(phrase string) scene.Object {
	color, rest, _ := strings.Cut(phrase, " ")
	if _, ok := colors[color]; !ok {
		color, rest = "", phrase
	}
	var found []scene.Object
	for _, o := range j.scene.Objects {
		if strings.HasSuffix(o.Label, rest) && (color == "" || j.hasColor(o, color)) {
			found = append(found, o)
		}
	}
	if len(found) != 1 {
		j.t.Fatalf("%s: %q fits %d objects", j.scene.ID, phrase, len(found))
	}
	return found[0]
}

// hasColor reports whether a name is the nearest to the object's main colour.
func (j judge) hasColor(o scene.Object, name string) bool {
	own := j.room.Scene().Objects[o.ID].RGB
	distance := func(name string) (d float64) {
		for k, v := range colors[name] {
			d += math.Abs(float64(v) - float64(own[k]))
		}
		return d
	}
	for other := range colors {
		if distance(other) < distance(name) {
			return false
		}
	}
	return true
}

func (j judge) related(s scene.Object, relation string, a scene.Object) bool {
	x, y := shared(s.Box, a.Box, 0), shared(s.Box, a.Box, 1)
	covered := x > s.Size()[0]-.01 && y > s.Size()[1]-.01
	switch relation {
	case "on":
		return covered && s.Min[2] > .3 && s.Min[2] < a.Max[2]+.01
	case "in", "inside":
		return covered && s.Min[2] > a.Min[2]+.05 && s.Max[2] < a.Max[2]
	case "under":
		return covered && s.Min[2] < .01 && s.Max[2] < a.Max[2]
	case "above":
		return x > 0 && y > 0 && s.Min[2] > a.Max[2]+.05
	}
	f, d := j.room.Scene().Objects[a.ID].Front, s.Center().Sub(a.Center())
	ahead, right := f[0]*d[0]+f[1]*d[1], f[0]*d[1]-f[1]*d[0]
	depthwise := x*math.Abs(f[0])+y*math.Abs(f[1]) > -.01
	near := max(-x, -y) < .61
	return near && map[string]bool{"left": depthwise && right < 0, "right": depthwise && right > 0, "front": !depthwise && ahead > 0}[relation]
}

func (j judge) labels(keep func(scene.Object) bool) (labels []string) {
	for _, o := range j.scene.Objects[shellItems:] {
		if keep(o) {
			labels = append(labels, o.Label)
		}
	}
	return labels
}

var readings = []struct {
	pattern *regexp.Regexp
	right   func(j judge, m []string, answer string) bool
}{
	{regexp.MustCompile(`^What color are the chairs`), func(j judge, _ []string, answer string) bool {
		return j.labels(func(o scene.Object) bool { return o.Label == "chair" && !j.hasColor(o, answer) }) == nil
	}},
	{regexp.MustCompile(`color (?:is|are|of) the (.+)\?`), func(j judge, m []string, answer string) bool {
		return j.hasColor(j.the(m[1]), answer)
	}},
	{regexp.MustCompile(`shape (?:is|of) the (.+)\?`), func(j judge, m []string, answer string) bool {
		boxy := slices.ContainsFunc(j.room.plan.items[j.the(m[1]).ID].parts, func(p part) bool { return p.form == block })
		return answer == map[bool]string{true: "rectangular", false: "round"}[boxy]
	}},
	{regexp.MustCompile(`size (?:is|of) the (.+)\?`), func(j judge, m []string, answer string) bool {
		o := j.the(m[1])
		large := o.Size()[0]*o.Size()[1] > map[string]float64{"table": 1.2, "bed": 2.6}[o.Label]
		return answer == map[bool]string{true: "large", false: "small"}[large]
	}},
	{regexp.MustCompile(`^How many (\w+)s `), func(j judge, m []string, answer string) bool {
		return answer == strconv.Itoa(len(j.labels(func(o scene.Object) bool { return strings.HasSuffix(o.Label, m[1]) })))
	}},
	{regexp.MustCompile(`^Where \w+ the (.+?)(?: located| be found)?\?`), func(j judge, m []string, answer string) bool {
		a := regexp.MustCompile(`^(?:to |in )?(left|right|front|on|in|under|above)(?: of)? (.+)`).FindStringSubmatch(answer)
		return j.related(j.the(m[1]), a[1], j.the(a[2]))
	}},
	{regexp.MustCompile(`^Which is (\w+), the (.+) or the (.+)\?`), func(j judge, m []string, answer string) bool {
		first := (j.the(m[2]).Max[2] > j.the(m[3]).Max[2]) == (m[1] == "taller")
		return answer == map[bool]string{true: m[2], false: m[3]}[first]
	}},
	{regexp.MustCompile(`(closest to|farthest from) the (.+)\?`), func(j judge, m []string, answer string) bool {
		a := j.the(m[2])
		pieces := slices.DeleteFunc(slices.Clone(j.scene.Objects), func(o scene.Object) bool { return catalog[o.Label].traits&furniture == 0 })
		slices.SortFunc(pieces, func(p, q scene.Object) int {
			return int(1e4 * (p.Center().Sub(a.Center()).Len() - q.Center().Sub(a.Center()).Len()))
		})
		return answer == pieces[map[string]int{"farthest from": len(pieces) - 1}[m[1]]].Label
	}},
	{regexp.MustCompile(`used? to (.+)\?`), func(j judge, m []string, answer string) bool {
		return catalog[j.the(answer).Label].use == m[1]
	}},
	{regexp.MustCompile(`of room is`), func(j judge, _ []string, answer string) bool {
		return strings.HasPrefix(strings.ToLower(j.scene.Type), answer)
	}},
	{regexp.MustCompile(`^What .*\b(left|right|front|on|in|inside|under|above)(?: top| side)?(?: of)? the (.+)\?`), func(j judge, m []string, answer string) bool {
		a := j.the(m[2])
		return slices.Contains(j.labels(func(o scene.Object) bool { return o.ID != a.ID && j.related(o, m[1], a) }), answer)
	}},
}

func (j judge) accepts(question, answer string) bool {
	for _, r := range readings {
		if m := r.pattern.FindStringSubmatch(question); m != nil {
			return r.right(j, m, answer)
		}
	}
	return false
}

func TestAnswersAreTrue(t *testing.T) {
	types := map[string]int{}
	for _, r := range sample(3, 20) {
		j := judge{t, reloaded(t, r), r}
		asked := map[string]bool{}
		for _, q := range r.Questions("val") {
			types[q.Type]++
			if asked[q.Question] || asked[q.QuestionID] || len(q.Answers) == 0 {
				t.Errorf("%s: %q is repeated or has no answer", q.QuestionID, q.Question)
			}
			asked[q.Question], asked[q.QuestionID] = true, true
			for _, answer := range q.Answers {
				if !j.accepts(q.Question, answer) {
					t.Errorf("seed %d %s: %q is not answered by %q", r.seed, r.ID, q.Question, answer)
				}
				if mirrored := strings.NewReplacer("left", "right", "right", "left").Replace(q.Question); mirrored != q.Question &&
					len(j.room.plan.namesakes(answer)) == 1 && j.accepts(mirrored, answer) {
					t.Errorf("%s: %q also answers %q", r.ID, answer, mirrored)
				}
			}
		}
	}
	for _, kind := range strings.Fields("direction containment contact distance color shape size comparison quantity usage other") {
		if types[kind] < 5 {
			t.Errorf("%d questions of type %s", types[kind], kind)
		}
	}
}
