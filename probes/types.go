package probes

import (
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/english"
	"github.com/sceneprobe/sceneprobe/internal/phrase"
)

// typeRules are tried in order on a question's lower-case words.
var typeRules = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{"quantity", regexp.MustCompile(`\bhow (many|much)\b|` + asksFor(`number|count|amount|quantity`))},
	{"color", regexp.MustCompile(asksFor(`colou?r(s|ed)?|shade of|hue|tone`) + `|^how .* (colou?red|painted)$`)},
	{"shape", regexp.MustCompile(asksFor(`shape[sd]?|form`) + `|^how .* shaped$|\bshaped like( what)?$`)},
	{"comparison", regexp.MustCompile(`\b(compared?|comparison|differs?|difference|in common)\b|\bsame (colou?r|shape|size|height|type|kind)\b|` +
		`^(what|which)( \w+){0,2} (is|are) (\w+ than|(the )?(similar|identical|different|(larg|bigg|small|tall|short|long|wid|high|low|dark|light)(er|est)))\b|` +
		`^(is|are) .* than\b`)},
	{"size", regexp.MustCompile(asksFor(`size[sd]?|height|length|width|depth`) + `|\bhow (big|large|small|tall|long|wide|short|thick|deep)\b`)},
	{"usage", regexp.MustCompile(`\bused (for|to|as)\b|\b(purpose|function)\b|^what .*\b(for|use|used)$|^what (can|do|would) (you|i|one|people) (use|do)\b`)},
	{"distance", regexp.MustCompile(`\bhow (far|close|near)\b|` + asksFor(`distance`))},
	{"direction", regexp.MustCompile(`\bwhere$|^(\w+ )?where\b|\bwhere (is|are|does|do) (the|a|an)\b|` +
		`\b(what|which) (side|direction|way|part|corner|end|wall|position|area)\b|^what (is|are) the (position|location|direction)\b`)},
	{"other", regexp.MustCompile(`\bmade (of|from|out of)( what)?$|^(how|why|who|when|is|are|does|do)\b|` + asksFor(`material|pattern|style|texture|brand`))},
	{"containment", regexp.MustCompile(`^what (does|do) .* (contain|hold)$|^what (contains|holds)\b|\b(filled with|full of|contains?|holds?)( what)?$`)},
	{"direction", regexp.MustCompile(`^what (does|do) .* face$|^what (faces|surrounds)\b|\bfaces? what\b`)},
	{"contact", regexp.MustCompile(`^what (covers|supports|touches|is covering)\b|\b(covered (with|by)|on it|on top)$`)},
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
	for _, rule := range typeRules {
		if rule.pattern.MatchString(text) && (rule.name != "comparison" || !asksForAnchor(question)) {
			return rule.name
		}
	}
	if m := asksKind.FindStringSubmatch(text); m != nil && !categories[english.Singular(m[1])] {
		return "other"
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
