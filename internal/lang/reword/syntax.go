package reword

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// A rule rewrites the questions of one form. In its pattern, {name} is one of the slots, and in
// its results it is what that slot matched.
type rule struct {
	topic Topic // General rules serve every topic
	pattern
	direct, embedded []string
}

// A slot is a part of a question: what it looks like, and a further test of what it matched.
type slot struct {
	pattern string
	fits    func(words []string) bool
}

var place = "(?:" + strings.Join(wording.Common(), "|") + ")"

const states = `odd|even|open|closed|shut|on|off|true|false|large|small|larger|smaller|big|round|square|rectangular|oval|empty|full|tidy|messy|inherited|acquired`

var slots = map[string]slot{
	"be":       {`is|are`, nil},
	"wh":       {`what|which`, nil},
	"property": {`colou?r|shape|pattern|size`, nil},
	"np":       {`(?:the|this|these|an?|my) .+?`, isNounPhrase},
	"simple":   {`(?:the|this|these|an?|my) .+?`, func(w []string) bool { return isNominal(w[1:]) }},
	"noun":     {`.+?`, isNominal},
	"some":     {`(?:an?|any) .+?`, func(w []string) bool { return isNominal(w[1:]) }},
	"prep":     {place, nil},
	"place":    {place, nil},
	"pp":       {`(?:(?:directly|immediately|right) )?(?:` + place + ` .+|to (?:my|the|your) (?:left|right).*)`, isComplete},
	"nearest":  {`(?:closest|nearest|farthest|furthest) (?:to|from) .+`, isComplete},
	"located":  {`located|placed|situated|positioned|found`, nil},
	"posture":  {`sitting|standing|hanging|lying|resting|leaning|mounted|stored|kept|attached|hung|placed|located|tucked|pushed`, nil},
	"finite":   {`sits|stands|hangs|lies|rests`, nil},
	"state":    {states, nil},
	"other":    {states, nil},
	"go":       {`go|walk|turn|move|head|look|face`, nil},
	"modal":    {`should|would|do|can|must`, nil},
	"rest":     {`.+`, nil},
	"clause":   {`[^,;]+`, func(w []string) bool { return !slices.Contains(w, "or") && !slices.Contains(w, "any") }},
	// A predicate leaves no gap, so the word before it is its subject.
	"predicate": {`(?:(?:is|are) (?:\w+ed|shown|not|more|most|correct|true|farthest|closest|closer|larger|smaller|bigger|taller|in|on)\b|` +
		`(?:(?:better|best|correctly) )?(?:has|contains|matches|states|shows|describes|uses|supports|does not)\b)[^,;:]*`, isWhole},
	"measure": {`(?:the (?:expected )?|[A-Z]\w+'s )(?:name|capital|source|volume|mass|temperature|probability|ratio|meaning|` +
		`length|height|direction|phenotype|genotype|purpose) (?:of|for|that) [^,;]+`, isWhole},
	"done":   {`(?:\w{3,}ed|hung|built|kept|set|put|stuck|hidden|hanging|leaning|holding|covering|blocking|lining|facing|touching|supporting|surrounding)(?: up)?`, nil},
	"toward": {place + `|to|from|into|onto|upon|with|towards?`, nil},
	"stay":   {`sit|stand|hang|lie|rest|lean|face`, nil},
	"part":   {`side|part|corner|end|area`, nil},
	"verb":   {`use|suggest|mean|show|describe|contain|support|indicate`, nil},
}

var slotName = regexp.MustCompile(`\{(\w+)\}`)

//go:embed rules.txt
var ruleTable string

// rules are tried in order.
var rules = func() (all []rule) {
	for heading, templates := range lists.Outline(ruleTable) {
		topic, expr, _ := strings.Cut(heading, " ")
		expr = slotName.ReplaceAllStringFunc(expr, func(name string) string {
			name = strings.Trim(name, "{}")
			return "(?P<" + name + ">" + slots[name].pattern + ")"
		})
		r := rule{topic: topics[topic], pattern: newPattern("^(?:" + expr + ")$")}
		for _, template := range templates {
			if sentence, embeds := strings.CutPrefix(template, "> "); embeds {
				r.embedded = append(r.embedded, sentence)
			} else {
				r.direct = append(r.direct, template)
			}
		}
		all = append(all, r)
	}
	return all
}()

// restructure rewrites a question, given without its capital and its end mark, by the first rule that fits.
func restructure(text string, topic Topic) (direct, embedded []string) {
	for _, r := range rules {
		if r.topic != General && r.topic != topic || !r.cued(text) {
			continue
		}
		if values, ok := r.match(text); ok {
			return fill(r.direct, values), fill(r.embedded, values)
		}
	}
	return nil, nil
}

func (r rule) match(text string) (map[string]string, bool) {
	m := r.regexp().FindStringSubmatch(text)
	if m == nil {
		return nil, false
	}
	values := map[string]string{}
	for i, name := range r.regexp().SubexpNames() {
		if name == "" || m[i] == "" {
			continue
		}
		if words := english.Words(m[i]); slots[name].fits != nil && (len(words) == 0 || !slots[name].fits(words)) {
			return nil, false
		}
		values[name] = strings.TrimSuffix(m[i], ",")
	}
	// {is}, {does}, {has} and the ending {s} agree with the noun phrase, whatever the source made of it.
	values["is"], values["does"], values["has"], values["s"] = "is", "does", "has", "s"
	if isPlural(values["np"]+values["simple"]+values["some"], values["be"]) {
		values["is"], values["does"], values["has"], values["s"] = "are", "do", "have", ""
	}
	return values, true
}

var closeUp = strings.NewReplacer(" ?", "?", " .", ".")

func fill(templates []string, values map[string]string) []string {
	return lists.Map(templates, func(template string) string {
		text := slotName.ReplaceAllStringFunc(template, func(name string) string { return values[strings.Trim(name, "{}")] })
		return closeUp.Replace(oneLine(text))
	})
}

// isPlural reports whether a noun phrase takes a plural verb, given the one that the source used, if any.
func isPlural(nounPhrase, be string) bool {
	words := english.Words(nounPhrase)
	end := 1
	for end < len(words) && !isClosedClass(words[end]) && (end == 1 || !isParticiple(words[end]) || end+1 < len(words) && !isClosedClass(words[end+1])) {
		end++
	}
	return be == "are" || len(words) > 1 && english.IsPlural(words[end-1])
}

// isNominal reports whether the words are a noun with what describes it, like "red toy box".
func isNominal(words []string) bool {
	if _, ok := question.ParseNoun(strings.Join(words, " ")); ok && !slices.ContainsFunc(words, func(w string) bool { return prepositions[w] }) {
		return true
	}
	if len(words) == 0 || len(words) > 5 || isParticiple(words[len(words)-1]) || directionOf(words[len(words)-1]) != "" {
		return false
	}
	return !slices.ContainsFunc(words, func(w string) bool { return isClosedClass(w) && w != "of" && w != "and" })
}

// isWhole reports whether no preposition at the end waits for its object.
func isWhole(words []string) bool {
	last := words[len(words)-1]
	return !prepositions[last] || last == "below" || last == "above"
}

// isComplete reports whether a phrase has no gap, no question word and no verb outside a relative clause.
func isComplete(words []string) bool {
	last := words[len(words)-1]
	relative := false
	for i, word := range words {
		relative = relative || i > 0 && (word == "that" || word == "which" || word == "i" || word == "where")
		modal := word == "can" && i > 0 && !isClosedClass(words[i-1]) // "trash can"
		if word == "what" || word == "or" || auxiliaries[word] && !relative && !modal {
			return false
		}
	}
	return relative || !prepositions[last] && !isParticiple(last)
}

func isNounPhrase(words []string) bool {
	return len(words) > 1 && isComplete(words) && !strings.Contains(strings.Join(words, " "), " for ")
}
