package probes_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A listener answers a dialogue from its words and its scenes, by trying every object. It shares
// nothing with the sampler; in rooms, both rely on the relations package.
type listener struct {
	*scene.Scene
	graph    *relations.Graph
	topic    string // what "it" is
	sought   *scene.Object
	relation string // the last one that was named or answered
	stored   string // the turn's stored answer, which says what "that object" is where several fit
	missing  bool   // a description fitted nothing
	err      error
}

const (
	spokenRelation = `(immediately to the left of|immediately to the right of|to the left of|to the right of|in front of|next to|far from|closest to|behind|above|under|on|in)`
	spokenThing    = `(it|him|her|that object|the .+?)`
	spokenColor    = `(beige|black|blue|brown|gold|gray|green|orange|pink|purple|red|silver|tan|white|yellow)`
)

var (
	spokenLead  = regexp.MustCompile(`^(?:now |next, )?(?:look at|find|take a look at|consider) (the .+?)\. (.*)`)
	spokenAside = regexp.MustCompile(`^apart from (.+), (wh.*)`)
	spokenPath  = regexp.MustCompile(`^the (?:` + spokenColor + ` )?(.+?)(?: ` + spokenRelation + ` (the .+))?$`)
	spokenNoise = regexp.MustCompile(`^and |, as you face .*| located| in color|\?`)
	spokenForms = spoken(
		`exist`, `(?:is there|do you see|can you see) an? (.+?) R T`,
		`name`, `(?:which object is|what is the object|what kind of object is) R T`,
		`color`, `(?:what|which) color is T`, `color`, `can you tell what color T is`,
		`same`, `(?:is|does) T (?:have )?the same color as T`,
		`echo`, `(?:is|does) T (?:the same color|have that color too|also that color)`,
		`parallel`, `is T in that same position relative to T`, `parallel`, `does the same relation hold between T and T`,
		`closer`, `would you say T is closer to T than to T`, `closer`, `is T closer to T than to T`,
		`nearer`, `would you say T is closer to T than T is`, `nearer`, `is T closer to T than T is`,
		`choice`, `would you say T is R or R T`, `choice`, `is T R or R T`,
		`placed`, `would you say T is R T`, `placed`, `is T R T`,
		`colored`, `would you say T is C`, `colored`, `is T C`)
	spokenAnswers = map[string]string{"to the left of": "left", "to the right of": "right", "in front of": "in front"}
	roomRules     = map[string]relations.Relation{"on": "on", "above": "above", "under": "under", "in": "inside", "next to": "near",
		"to the left of": "left", "to the right of": "right", "in front of": "front", "behind": "behind"}
	// annotations lists what states each relation in a picture; after "~", with subject and anchor exchanged.
	annotations = map[string]string{
		"on":             "on,on top of,sitting on,standing on,lying on,lying on top of,hanging on,parked on,~wearing",
		"in":             "in,inside,sitting in",
		"next to":        "next to,beside,near,by,~next to,~beside,~near,~by",
		"above":          "above,~below",
		"under":          "under,below,beneath,underneath,~above",
		"behind":         "behind,~in front of",
		"in front of":    "in front of,~behind",
		"to the left of": "to the left of,~to the right of", "to the right of": "to the right of,~to the left of",
	}
)

type spokenForm struct {
	name string
	*regexp.Regexp
}

func spoken(pairs ...string) (forms []spokenForm) {
	expand := strings.NewReplacer("R", spokenRelation, "T", spokenThing, "C", spokenColor)
	for pair := range slices.Chunk(pairs, 2) {
		forms = append(forms, spokenForm{pair[0], regexp.MustCompile("^" + expand.Replace(pair[1]) + "$")})
	}
	return forms
}

// checkDialogue returns the first turn whose stored answer is not the listener's.
func checkDialogue(turns []record.Probe, scenes map[string]*scene.Scene) error {
	l := &listener{}
	for i := range turns {
		p := &turns[i]
		if l.Scene != scenes[p.SceneID] {
			l.Scene, l.graph = scenes[p.SceneID], relations.New(scenes[p.SceneID], relations.Options{})
		}
		l.missing, l.stored = false, p.Answers[0]
		got := l.reply(strings.ToLower(p.Question))
		if l.missing {
			got = []string{record.Unanswerable}
		}
		if l.err != nil || !slices.Contains(got, strings.ToLower(p.Answers[0])) {
			return fmt.Errorf("%s turn %d: %q has %q, heard %q (%s)", p.SceneID, p.Turn, p.Question, p.Answers, got, fmt.Sprint(l.err))
		}
	}
	return nil
}

func (l *listener) reply(text string) []string {
	if m := spokenLead.FindStringSubmatch(text); m != nil {
		l.topic, text = m[1], m[2]
	}
	text = strings.Replace(spokenNoise.ReplaceAllString(text, ""), "to the left or", "to the left of or", 1)
	aside := ""
	if m := spokenAside.FindStringSubmatch(text); m != nil {
		aside, text = strings.ReplaceAll(m[1], " and ", ", ")+",", m[2]
	}
	for _, form := range spokenForms {
		if m := form.FindStringSubmatch(text); m != nil {
			return l.answer(form.name, m[1:], aside)
		}
	}
	l.err = fmt.Errorf("cannot read %q", text)
	return nil
}

func (l *listener) answer(form string, m []string, aside string) []string {
	whether := func(holds bool) []string { return []string{map[bool]string{true: "yes", false: "no"}[holds]} }
	if form == "name" || form == "color" || form == "colored" { // these may bring up their topic
		if thing := m[map[string]int{"name": 1}[form]]; strings.HasPrefix(thing, "the ") {
			l.topic = thing
		}
	}
	switch form {
	case "exist":
		l.relation = m[1]
		anchor := l.one(m[2])
		return whether(slices.ContainsFunc(l.all(m[0], ""), func(o *scene.Object) bool { return l.holds(o, m[1], anchor) }))
	case "name":
		l.relation = m[0]
		return l.nameOf(m[0], l.one(m[1]), aside)
	case "color":
		return l.colors(l.one(m[0]))
	case "colored":
		return whether(slices.Contains(l.colors(l.one(m[0])), m[1]))
	case "same", "echo":
		a, b := l.colors(l.one(m[0])), l.colors(l.one(append(m, "it")[1]))
		return whether(slices.ContainsFunc(a, func(c string) bool { return slices.Contains(b, c) }))
	case "parallel":
		l.one("it")
		return whether(l.holds(l.one(m[0]), l.relation, l.one(m[1])))
	case "nearer":
		return l.answer("closer", []string{m[1], m[0], m[2]}, aside)
	case "closer":
		o, a, b := l.one(m[0]), l.one(m[1]), l.one(m[2])
		return whether(!l.missing && o.Center().Sub(a.Center()).Len() < o.Center().Sub(b.Center()).Len())
	case "placed":
		l.relation = m[1]
		return whether(l.holds(l.one(m[0]), m[1], l.one(m[2])))
	}
	a, b := l.one(m[0]), l.one(m[3])
	if l.holds(a, m[1], b) == l.holds(a, m[2], b) {
		return nil
	}
	if l.relation = m[1]; !l.holds(a, m[1], b) {
		l.relation = m[2]
	}
	return []string{l.relation, spokenAnswers[l.relation]}
}

func (l *listener) name(o *scene.Object) string {
	if l.Picture != nil {
		return o.Label
	}
	return strings.ToLower(scene.DefaultLexicon().Name(o.Label))
}

// nameOf answers "which object". In a room, no other object may do as well. A picture lists parts and
// surroundings among its objects, so there any that fits is right, and the stored answer must be one.
func (l *listener) nameOf(relation string, anchor *scene.Object, aside string) (names []string) {
	var best *scene.Object
	apart := func(o *scene.Object) float64 { return o.Center().Sub(anchor.Center()).Len() }
	for i := 0; anchor != nil && i < len(l.Objects); i++ {
		o := &l.Objects[i]
		name := l.name(o)
		words := strings.Fields(name)
		if o == anchor || strings.Contains(aside, "the "+name+",") || strings.Contains(aside, "the "+english.Plural(name)+",") ||
			slices.Contains([]string{"wall", "floor", "ceiling"}, english.Singular(words[len(words)-1])) {
			continue
		}
		if relation == "closest to" {
			if best == nil || l.graph.Distance(o.ID, anchor.ID) < l.graph.Distance(best.ID, anchor.ID) {
				best, names = o, []string{name}
			}
		} else if l.holds(o, relation, anchor) {
			if names = append(names, name); best == nil || name == l.stored && (l.name(best) != name || apart(o) < apart(best)) {
				best = o
			}
		}
	}
	if l.sought = best; len(names) > 1 && l.Picture == nil {
		l.err = fmt.Errorf("%q all fit", names)
	}
	return names
}

// one returns the object that a description fits. Fitting several is an error.
func (l *listener) one(description string) *scene.Object {
	switch description {
	case "that object":
		return l.sought
	case "it", "him", "her":
		description = l.topic
	}
	m := spokenPath.FindStringSubmatch(description)
	found := l.all(m[2], m[1])
	if m[3] != "" {
		anchor := l.one(m[4])
		found = slices.DeleteFunc(found, func(o *scene.Object) bool { return !l.holds(o, m[3], anchor) })
	}
	if len(found) == 0 {
		l.missing = true
		return nil
	}
	if len(found) > 1 {
		l.err = fmt.Errorf("%q fits %d objects", description, len(found))
	}
	return found[0]
}

func (l *listener) all(name, color string) (found []*scene.Object) {
	for i := range l.Objects {
		o := &l.Objects[i]
		called := l.name(o) == name || l.Picture == nil && scene.DefaultLexicon().IsA(o.Label, name)
		if called && (color == "" || slices.Contains(l.colors(o), color)) {
			found = append(found, o)
		}
	}
	return found
}

func (l *listener) colors(o *scene.Object) []string {
	switch {
	case o == nil:
		return nil
	case l.Picture != nil:
		return slices.DeleteFunc(slices.Clone(o.Attributes), func(a string) bool { return !slices.Contains(strings.Split(strings.Trim(spokenColor, "()"), "|"), a) })
	}
	return slices.DeleteFunc(relations.ColorNames(), func(c string) bool {
		return !l.graph.Judge(scene.Fact{Subject: o.ID, Relation: "color", Value: c}).Holds()
	})
}

func (l *listener) holds(o *scene.Object, relation string, anchor *scene.Object) bool {
	switch {
	case o == nil || anchor == nil:
		return false
	case l.Picture == nil && relation == "far from":
		return l.graph.Distance(o.ID, anchor.ID) > 1.5
	case l.Picture == nil:
		return l.graph.Test(o.ID, roomRules[relation], anchor.ID).Holds()
	}
	stated := strings.Split(annotations[strings.TrimPrefix(relation, "immediately ")], ",")
	return slices.ContainsFunc(l.Facts, func(f scene.Fact) bool {
		return f.Subject == o.ID && f.Anchors[0] == anchor.ID && slices.Contains(stated, f.Relation) ||
			f.Subject == anchor.ID && f.Anchors[0] == o.ID && slices.Contains(stated, "~"+f.Relation)
	})
}
