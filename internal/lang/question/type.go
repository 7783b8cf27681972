package question

import (
	"regexp"
	"strings"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/relations"
)

// typeRules are tried in order on a question's lower-case words. A pattern can match only where one
// of its cues is among the words, which spares most of the matching. "^is" is "is" as the first word,
// "it$" is "it" as the last, and "?side" is "side" after "what" or "which".
var typeRules = []struct {
	name    string
	cues    string
	pattern func() *regexp.Regexp
}{
	{"quantity", `how number count amount quantity`,
		compiledOnUse(`\bhow (many|much)\b|` + asksFor(`number|count|amount|quantity`))},
	{"color", `color colors colored colour colours coloured shade hue tone painted`,
		compiledOnUse(asksFor(`colou?r(s|ed)?|shade of|hue|tone`) + `|^how .* (colou?red|painted)$`)},
	{"shape", `shape shapes shaped form`,
		compiledOnUse(asksFor(`shape[sd]?|form`) + `|^how .* shaped$|\bshaped like( what)?$`)},
	{"comparison", `compare compared comparison differ differs difference common same than similar identical different
		larger largest bigger biggest smaller smallest taller tallest shorter shortest
		longer longest wider widest higher highest lower lowest darker darkest lighter lightest`,
		compiledOnUse(`\b(compared?|comparison|differs?|difference|in common)\b|\bsame (colou?r|shape|size|height|type|kind)\b|` +
			`^(what|which)( \w+){0,2} (is|are) (\w+ than|(the )?(similar|identical|different|(larg|bigg|small|tall|short|long|wid|high|low|dark|light)(er|est)))\b|` +
			`^(is|are) .* than\b`)},
	{"size", `size sizes sized height length width depth how`,
		compiledOnUse(asksFor(`size[sd]?|height|length|width|depth`) + `|\bhow (big|large|small|tall|long|wide|short|thick|deep)\b`)},
	{"usage", `used purpose function for$ use you i one people`,
		compiledOnUse(`\bused (for|to|as)\b|\b(purpose|function)\b|^what .*\b(for|use|used)$|^what (can|do|would) (you|i|one|people) (use|do)\b`)},
	{"distance", `how distance`,
		compiledOnUse(`\bhow (far|close|near)\b|` + asksFor(`distance`))},
	{"direction", `where ?side direction ?way ?part ?corner ?end ?wall position ?area location`,
		compiledOnUse(`\bwhere$|^(\w+ )?where\b|\bwhere (is|are|does|do) (the|a|an)\b|` +
			`\b(what|which) (side|direction|way|part|corner|end|wall|position|area)\b|^what (is|are) the (position|location|direction)\b`)},
	{"other", `made how why who when ^is ^are ^does ^do material pattern style texture brand`,
		compiledOnUse(`\bmade (of|from|out of)( what)?$|^(how|why|who|when|is|are|does|do)\b|` + asksFor(`material|pattern|style|texture|brand`))},
	{"containment", `contain contains hold holds filled full`,
		compiledOnUse(`^what (does|do) .* (contain|hold)$|^what (contains|holds)\b|\b(filled with|full of|contains?|holds?)( what)?$`)},
	{"direction", `face faces surrounds`,
		compiledOnUse(`^what (does|do) .* face$|^what (faces|surrounds)\b|\bfaces? what\b`)},
	{"contact", `covers supports touches covering covered it$ top$`,
		compiledOnUse(`^what (covers|supports|touches|is covering)\b|\b(covered (with|by)|on it|on top)$`)},
}

func compiledOnUse(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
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
	last := ""
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		switch cued |= rulesByCue[word]; last {
		case "":
			cued |= rulesByCue["^"+word]
		case "what", "which":
			cued |= rulesByCue["?"+word]
		}
		last = word
	}
	return cued | rulesByCue[last+"$"]
}

// asksFor returns a pattern for the ways to ask for an attribute: "what color", "what is the color
// of", "what kind of color" and "what is the chair's color".
func asksFor(attribute string) string {
	return strings.ReplaceAll(`\b(what|which) ((kind|type|sort) of |(is|are|was) (the )?(main |overall |total )?|two |2 )?(X)\b|`+
		`^what (is|are) .*'s (X)$`, "X", attribute)
}

var (
	asksKind = regexp.MustCompile(`\b(?:what|which) (?:is the )?(?:kind|type|sort)s? of (\S+)`)

	relationTypes = map[relations.Relation]string{
		relations.Left: "direction", relations.Right: "direction", relations.Above: "direction",
		wording.Below: "direction", relations.Under: "direction", relations.Front: "direction",
		relations.Behind: "direction", relations.Between: "direction", wording.Around: "direction",
		wording.Across: "direction", wording.Facing: "direction",
		relations.Closest: "distance", relations.Farthest: "distance", relations.Near: "distance",
		wording.Far: "distance", wording.At: "distance",
		relations.On: "contact", wording.Touching: "contact",
		relations.Inside: "containment",
	}
	// categories name no class, so "what kind of furniture" asks for an object, not an attribute.
	categories = english.NewSet(`object item thing furniture piece appliance device equipment fixture
		machine container decoration structure electronic instrument seating`)
)

// IsCategory reports whether a noun in the singular is too broad to name a class, as "furniture" is.
func IsCategory(noun string) bool { return categories[noun] }

// TypeOf returns the type of what is asked, such as color or direction, and "other" if no rule finds one.
// The public probes.TypeOf lists the types.
func TypeOf(asked string) string {
	words := english.Words(strings.Replace(strings.ToLower(asked), "what's", "what is", 1))
	text := strings.Join(words, " ")
	cued := cuedRules(text)
	for i, rule := range typeRules {
		if cued&(1<<i) != 0 && rule.pattern().MatchString(text) && (rule.name != "comparison" || !asksForAnchor(asked)) {
			return rule.name
		}
	}
	if strings.Contains(text, "kind") || strings.Contains(text, "type") || strings.Contains(text, "sort") {
		if m := asksKind.FindStringSubmatch(text); m != nil && !categories[english.Singular(m[1])] {
			return "other"
		}
	}
	if name, ok := relationTypes[AskedRelation(anchorViewer(words))]; ok {
		return name
	}
	return "other"
}

// asksForAnchor reports whether the question is like "What is the larger desk next to?", where
// "larger" only picks out the desk.
func asksForAnchor(asked string) bool {
	q, err := Parse(asked)
	return err == nil && q.Gap == Object
}
