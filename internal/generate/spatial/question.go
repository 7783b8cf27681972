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
	classes [3]string // the names, or the use, that fill {A}, {B} and {C}
}

// String spells the key, as in "stacked/0/desk". Different keys have different spellings.
func (k Key) String() string {
	parts := []string{k.family.name, string(rune('0' + k.pole))}
	return strings.TrimRight(strings.Join(append(parts, k.classes[:]...), "/"), "/")
}

// Type returns the question's type, one of [Types].
func (k Key) Type() string { return k.family.kind }

// Question is a key with its truth in one scene. Questions may share slices.
type Question struct {
	Key
	Scene   *scene.Scene
	Answers []string     // every correct answer; those that hold by a margin come first
	Objects []int        // the objects named, then those that answer
	Facts   []scene.Fact // what the first answers rest on; each holds by a margin
	// borderline holds the answers that barely fail, which the other side of a pair may not have either.
	borderline []string
	// place is where a [catalog] found the question. It leaves Objects and Facts there until they are wanted.
	place place
}

// Probe returns the question as a probe in the given wording, without id, group or role.
func (q *Question) Probe(w Wording) record.Probe {
	return record.Probe{
		Kind: record.Spatial, SceneID: q.Scene.ID, Room: q.Scene.Room,
		Question: q.Text(w), Answers: q.Answers, Objects: q.Objects, Facts: q.Facts,
		Tags: map[string]string{record.TypeTag: q.Type(), record.FormTag: q.family.name},
	}
}

// Wording picks one of the ways to put a question. Any value will do, so it can be drawn at random.
// Opposite keys in one wording differ in their relation and nothing else.
type Wording uint32

// Text returns the question in words.
func (k Key) Text(w Wording) string {
	wordings := k.family.wordings()[k.pole]
	var text strings.Builder
	for rest := wordings[int(w%Wording(len(wordings)))]; ; { //nolint:gosec // a family has a handful
		before, after, found := strings.Cut(rest, "{")
		if text.WriteString(before); !found {
			return text.String()
		}
		var slot string
		slot, rest, _ = strings.Cut(after, "}")
		class := k.classes[slot[strings.IndexAny(slot, "ABC")]-'A']
		switch {
		case strings.HasPrefix(slot, "an "):
			class = english.Indefinite(class)
		case strings.HasSuffix(slot, "s"):
			class = plural(class)
		}
		text.WriteString(class)
	}
}

// spell returns each template of one pole twice, with its options in either order.
func spell(templates []string, pole int) (wordings []string) {
	for _, text := range templates {
		text = poles.ReplaceAllString(text, [2]string{"$1", "$2"}[pole])
		wordings = append(wordings, options.ReplaceAllString(text, "$1 or $2"), options.ReplaceAllString(text, "$2 or $1"))
	}
	return wordings
}

// The marks of templates.txt.
var (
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
