package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// doubtful is the verdict on a "no" where something related is in the room, and on an ambiguous reference.
// The others are those on a description.
const doubtful check.Verdict = "doubtful"

// Finding is a verdict with its grounds.
type Finding struct {
	Verdict  check.Verdict `json:"verdict"`
	Evidence string        `json:"evidence"`
	// Match says how the objects that contradict a "no" answer to the question's noun: by the same
	// "label" or its plural, by a "synonym", or as a "kind" of it. It is "ambiguous" where a name fits several objects.
	Match string `json:"match"`
}

func found(v check.Verdict, format string, args ...any) Finding {
	return Finding{Verdict: v, Evidence: fmt.Sprintf(format, args...)}
}

var notCheckable = Finding{Verdict: check.NotCheckable}

type checker struct {
	lexicon *scene.Lexicon
	index   *absence.Index
	graphs  map[*scene.Scene]*relations.Graph
}

func (c *checker) check(p *record.Probe, s *scene.Scene) (question.Property, Finding) {
	topic, noun := question.ParseBare(strings.ReplaceAll(p.Question, "(s)", "")) // as in "How many chair(s)"
	if class := p.Tags[record.ClassTag]; topic == "" && p.Kind == record.Exist && class != "" {
		topic, noun = question.Existence, class
	}
	if s != nil && p.Locates() {
		return "", c.targets(p, s)
	}
	var names []string
	if topic == "" {
		topic, names = question.ParseGeometric(p.Question)
	}
	if s == nil || p.Turn > 0 || p.Kind == record.Seen || !guessable(*p) { // a dialogue may be about an edited scene, and frames show only a part
		return topic, notCheckable
	}
	switch topic {
	case question.Existence:
		return topic, c.existence(s, noun, reply.Label(p.Answers))
	case question.Size, question.Distance, question.Nearest, question.Direction:
		return topic, c.geometry(s, p, topic, names)
	case question.Count:
		if len(s.Classes) > 0 {
			return topic, c.listedCount(s, noun, p.Answers)
		}
		return topic, c.count(s, c.lexicon.Class(noun), p.Answers)
	case question.Color:
		return topic, c.color(s, c.lexicon.Class(noun), p.Answers)
	}
	return topic, notCheckable
}

func (c *checker) existence(s *scene.Scene, noun, label string) Finding {
	class := c.lexicon.Class(noun)
	present := refer.Objects(c.lexicon, s, class, refer.Kind)
	switch {
	case label == "":
		return notCheckable
	case len(present) > 0 && label == "yes":
		return found(check.Supported, "annotated: %s", list(present))
	case len(present) > 0:
		match := "kind"
		if same := slices.DeleteFunc(slices.Clone(present), func(o *scene.Object) bool {
			return english.Singular(strings.ToLower(o.Label)) != english.Singular(noun)
		}); len(same) > 0 {
			match, present = "label", same
		} else if same := refer.Objects(c.lexicon, s, class, refer.Same); len(same) > 0 {
			match, present = "synonym", same
		}
		return Finding{check.Contradicted, "annotated: " + list(present), match}
	case c.index.Absent(s, class):
		verdict := map[string]check.Verdict{"yes": check.Contradicted, "no": check.Supported}[label]
		return found(verdict, "no %s, nor anything like one, in any scan of the room", c.lexicon.Name(class))
	}
	if scan, o := c.index.Doubt(s, class); o != nil && label == "no" {
		return found(doubtful, "%s has %s", scan.ID, list([]*scene.Object{o}))
	}
	return notCheckable
}

// count holds a label against the range that the annotation allows: from the objects of that very class in
// this scan, to the most objects that could be of it in any scan of the room.
func (c *checker) count(s *scene.Scene, class string, answers []string) Finding {
	if !c.index.Reliable(s, class) {
		return notCheckable
	}
	present, most := refer.Objects(c.lexicon, s, class, refer.Kind), 0
	for _, scan := range c.index.Scans(s) {
		could := c.index.Could(scan, class)
		if slices.ContainsFunc(could, func(o *scene.Object) bool { return c.lexicon.Unreliable(o.Label) }) {
			return notCheckable
		}
		most = max(most, len(could))
	}
	least, verdict := len(refer.Objects(c.lexicon, s, class, refer.Same)), check.Contradicted
	for _, answer := range answers {
		n, ok := numberIn(answer)
		if ok && n == len(present) {
			return found(check.Supported, "%d annotated: %s", n, cmp.Or(list(present), "none"))
		}
		if !ok || least <= n && n <= most {
			verdict = check.NotCheckable
		}
	}
	allowed := strconv.Itoa(least)
	if most > least {
		allowed += " to " + strconv.Itoa(most)
	}
	return found(verdict, "the annotation allows %s: %s", allowed, cmp.Or(list(present), "none"))
}

var hedges = english.NewSet("least most more less fewer over under about around or")

// numberIn returns the one exact number that an answer gives.
func numberIn(answer string) (n int, ok bool) {
	numbers := 0
	for _, word := range english.Words(answer) {
		if hedges[word] {
			return 0, false
		}
		if value, ok := english.ParseNumber(word); ok {
			n, numbers = value, numbers+1
		}
	}
	return n, numbers == 1
}

// list writes objects as "chair #3, #4; armchair #9", by label and id.
func list(objects []*scene.Object) string {
	var parts []string
	for _, same := range lo.PartitionBy(objects, func(o *scene.Object) string { return o.Label }) {
		ids := lists.Map(same, func(o *scene.Object) string { return fmt.Sprint("#", o.ID) })
		parts = append(parts, same[0].Label+" "+strings.Join(ids, ", "))
	}
	return strings.Join(parts, "; ")
}

// AskedToExist returns the noun whose existence a probe asks about, and the probe's label: "yes",
// "no", or "" where it has neither. The noun is "" for any other question.
func AskedToExist(p *record.Probe) (noun, label string) {
	if class := p.Tags[record.ClassTag]; p.Kind == record.Exist && class != "" {
		return class, reply.Label(p.Answers)
	}
	if topic, noun := question.ParseBare(p.Question); topic == question.Existence {
		return noun, reply.Label(p.Answers)
	}
	return "", ""
}
