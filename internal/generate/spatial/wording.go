package spatial

import (
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
)

// Wording picks one of the ways to put a question. Any value will do, so it can be drawn at random.
// Opposite keys in one wording differ in their relation and nothing else.
type Wording uint32

// Text returns the question in words.
func (k Key) Text(w Wording) string {
	templates := k.family.templates
	text := templates[int(w/2)%len(templates)]
	text = choose(text, "[", "]", k.pole)
	if before, rest, found := strings.Cut(text, "<"); found {
		options, after, _ := strings.Cut(rest, ">")
		first, second, _ := strings.Cut(options, " or ")
		if w%2 == 1 {
			first, second = second, first
		}
		text = before + first + " or " + second + after
	}
	return slot.ReplaceAllStringFunc(text, func(name string) string {
		class := k.classes[name[strings.IndexAny(name, "ABC")]-'A']
		switch {
		case strings.HasPrefix(name, "{an "):
			return english.Indefinite(class)
		case strings.HasSuffix(name, "s}"):
			return plural(class)
		}
		return class
	})
}

var slot = regexp.MustCompile(`\{(?:an )?[ABC]s?\}`)

// choose replaces each "x|y" between the brackets with its first or second part.
func choose(text, opening, closing string, part int) string {
	for {
		before, rest, found := strings.Cut(text, opening)
		if !found {
			return text
		}
		parts, after, _ := strings.Cut(rest, closing)
		text = before + strings.Split(parts, "|")[part] + after
	}
}

// plural keeps the capitals of a name such as "TV".
func plural(name string) string {
	lower := strings.ToLower(name)
	many := english.Plural(lower)
	if ending, ok := strings.CutPrefix(many, lower); ok {
		return name + ending
	}
	return many
}
