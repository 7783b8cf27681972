package probes

import (
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/english"
	"github.com/sceneprobe/sceneprobe/internal/lazy"
	"github.com/sceneprobe/sceneprobe/internal/phrase"
)

// typeRules are tried in order on a question's lower-case words. A pattern can match only where one
// of its cues is among the words, which spares most of the matching. "^is" is "is" as the first word.
var typeRules = []struct {
	name    string
	cues    string
	pattern func() *regexp.Regexp
}{
	{"quantity", `how number count amount quantity`,
		lazy.Regexp(`\bhow (many|much)\b|` + asksFor(`number|count|amount|quantity`))},
	{"color", `color colors colored colour colours coloured shade hue tone painted`,
		lazy.Regexp(asksFor(`colou?r(s|ed)?|shade of|hue|tone`) + `|^how .* (colou?red|painted)$`)},
	{"shape", `shape shapes shaped form`,
		lazy.Regexp(asksFor(`shape[sd]?|form`) + `|^how .* shaped$|\bshaped like( what)?$`)},
	{"comparison", `compare compared comparison differ differs difference common same than similar identical different
		larger largest bigger biggest smaller smallest taller tallest shorter shortest
		longer longest wider widest higher highest lower lowest darker darkest lighter lightest`,
		lazy.Regexp(`\b(compared?|comparison|differs?|difference|in common)\b|\bsame (colou?r|shape|size|height|type|kind)\b|` +
			`^(what|which)( \w+){0,2} (is|are) (\w+ than|(the )?(similar|identical|different|(larg|bigg|small|tall|short|long|wid|high|low|dark|light)(er|est)))\b|` +
			`^(is|are) .* than\b`)},
	{"size", `size sizes sized height length width depth how`,
		lazy.Regexp(asksFor(`size[sd]?|height|length|width|depth`) + `|\bhow (big|large|small|tall|long|wide|short|thick|deep)\b`)},
	{"usage", `used purpose function for use you i one people`,
		lazy.Regexp(`\bused (for|to|as)\b|\b(purpose|function)\b|^what .*\b(for|use|used)$|^what (can|do|would) (you|i|one|people) (use|do)\b`)},
	{"distance", `how distance`,
		lazy.Regexp(`\bhow (far|close|near)\b|` + asksFor(`distance`))},
	{"direction", `where side direction way part corner end wall position area location`,
		lazy.Regexp(`\bwhere$|^(\w+ )?where\b|\bwhere (is|are|does|do) (the|a|an)\b|` +
			`\b(what|which) (side|direction|way|part|corner|end|wall|position|area)\b|^what (is|are) the (position|location|direction)\b`)},
	{"other", `made how why who when ^is ^are ^does ^do material pattern style texture brand`,
		lazy.Regexp(`\bmade (of|from|out of)( what)?$|^(how|why|who|when|is|are|does|do)\b|` + asksFor(`material|pattern|style|texture|brand`))},
	{"containment", `contain contains hold holds filled full`,
		lazy.Regexp(`^what (does|do) .* (contain|hold)$|^what (contains|holds)\b|\b(filled with|full of|contains?|holds?)( what)?$`)},
	{"direction", `face faces surrounds`,
		lazy.Regexp(`^what (does|do) .* face$|^what (faces|surrounds)\b|\bfaces? what\b`)},
	{"contact", `covers supports touches covering covered it top`,
		lazy.Regexp(`^what (covers|supports|touches|is covering)\b|\b(covered (with|by)|on it|on top)$`)},
}

// rulesByCue holds, for each cue, a bit for each rule that lists it.
var rulesByCue = func() map[string]uint {
	rules := map[string]uint{}
	for i, rule := range typeRules {
		for cue := range strings.FieldsSeq(rule.cues) {
			rules[cue] |= 1 << i
		}
	}
	return rules
}()

func cuedRules(text string) (cued uint) {
	first := true
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if cued |= rulesByCue[word]; first {
			cued, first = cued|rulesByCue["^"+word], false
		}
	}
	return cued
}

// asksFor returns a pattern for the ways to ask for an attribute: "what color", "what is the color
// of", "what kind of color" and "what is the chair's color".
func asksFor(attribute string) string {
	return strings.ReplaceAll(`\b(what|which) ((kind|type|sort) of |(is|are|was) (the )?(main |overall |total )?|two |2 )?(X)\b|`+
		`^what (is|are) .*'s (X)$`, "X", attribute)
}

var (
	asksKind = regexp.MustCompile(`\b(?:what|which) (?:is the )?(?:kind|type|sort)s? of (\S+)`)

	relationTypes = map[phrase.Relation]string{
		phrase.Left: "direction", phrase.Right: "direction", phrase.Above: "direction",
		phrase.Below: "direction", phrase.Under: "direction", phrase.Front: "direction",
		phrase.Behind: "direction", phrase.Between: "direction", phrase.Around: "direction",
		phrase.Across: "direction", phrase.Facing: "direction",
		phrase.Closest: "distance", phrase.Farthest: "distance", phrase.Near: "distance",
		phrase.Far: "distance", phrase.At: "distance",
		phrase.On: "contact", phrase.Touching: "contact",
		phrase.In: "containment",
	}
	// categories name no class, so "what kind of furniture" asks for an object, not an attribute.
	categories = english.NewSet(`object item thing furniture piece appliance device equipment fixture
		machine container decoration structure electronic instrument seating`)
)

// TypeOf returns the type of a question: direction, containment, contact, distance, color, shape,
// size, comparison, quantity, usage or other.
//
// The type is that of what is asked, not of a phrase that picks out the object: "What color is the
// chair left of the desk?" is color. "Where is ...?" is direction whatever its answer, so that
// a question has one type with or without answers.
func TypeOf(question string) string {
	words := english.Words(strings.Replace(strings.ToLower(question), "what's", "what is", 1))
	text := strings.Join(words, " ")
	cued := cuedRules(text)
	for i, rule := range typeRules {
		if cued&(1<<i) != 0 && rule.pattern().MatchString(text) && (rule.name != "comparison" || !asksForAnchor(question)) {
			return rule.name
		}
	}
	if strings.Contains(text, "kind") || strings.Contains(text, "type") || strings.Contains(text, "sort") {
		if m := asksKind.FindStringSubmatch(text); m != nil && !categories[english.Singular(m[1])] {
			return "other"
		}
	}
	if name, ok := relationTypes[phrase.AskedRelation(words)]; ok {
		return name
	}
	return "other"
}

// asksForAnchor reports whether the question is like "What is the larger desk next to?", where
// "larger" only picks out the desk.
func asksForAnchor(question string) bool {
	q, err := phrase.Parse(question)
	return err == nil && q.Gap == phrase.Object
}
