// Package spatial makes questions from the scene graph, in two steps. [Ask] lists the questions that
// one scene can answer, each under a [Key] that means the same in any scene. [Pairs] sets questions
// whose answers differ side by side, and balances them.
package spatial

import (
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Key is what a question asks, apart from its wording and its scene.
type Key struct {
	family  *family
	pole    int       // which of the family's two opposite questions; 0 where it has one
	classes [3]string // the names that fill {A}, {B} and {C}
}

// String spells the key, as in "stacked/0/desk". Different keys have different spellings.
func (k Key) String() string {
	parts := []string{k.family.name, string(rune('0' + k.pole))}
	return strings.TrimRight(strings.Join(append(parts, k.classes[:]...), "/"), "/")
}

// Type returns the question's type, one of [Types].
func (k Key) Type() string { return k.family.kind }

// opposite returns the key with its relation inverted. No question has it if the family has one pole.
func (k Key) opposite() Key {
	k.pole = 1 - k.pole
	return k
}

// Question is a key with its truth in one scene. Questions may share slices.
type Question struct {
	Key
	Scene   *scene.Scene
	Answers []string     // every correct answer; those that hold by a margin come first
	Objects []int        // the objects named, then those that answer
	Facts   []scene.Fact // what the first answers rest on; each holds by a margin
	// borderline holds the answers that barely fail, which the other side of a pair may not have either.
	borderline []string
}

// Probe returns the question as a probe in the given wording, without id, group or role.
func (q *Question) Probe(w Wording) record.Probe {
	return record.Probe{
		Kind: record.Spatial, SceneID: q.Scene.ID, Room: q.Scene.Room,
		Question: q.Text(w), Answers: q.Answers, Objects: q.Objects, Facts: q.Facts,
		Tags: map[string]string{record.TypeTag: q.Type(), formTag: q.family.name},
	}
}

// formTag is the tag that names a question's family.
const formTag = "form"

// Wording picks one of the ways to put a question. Any value will do, so it can be drawn at random.
// Opposite keys in one wording differ in their relation and nothing else.
type Wording uint32

// Text returns the question in words.
func (k Key) Text(w Wording) string {
	templates := k.family.templates
	text := templates[int(w/2)%len(templates)]
	text = poles.ReplaceAllString(text, [2]string{"$1", "$2"}[k.pole])
	text = options.ReplaceAllString(text, [2]string{"$1 or $2", "$2 or $1"}[w%2])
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

// The marks of templates.txt.
var (
	slot    = regexp.MustCompile(`\{(?:an )?[ABC]s?\}`)
	poles   = regexp.MustCompile(`\[(.*?)\|(.*?)\]`)
	options = regexp.MustCompile(`<(.*?) or (.*?)>`)
)

// plural keeps the capitals of a name such as "TV".
func plural(name string) string {
	lower := strings.ToLower(name)
	many := english.Plural(lower)
	if ending, ok := strings.CutPrefix(many, lower); ok {
		return name + ending
	}
	return many
}
