// Package meaning compares short answers by what they say rather than by how they say it.
package meaning

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Gist is what a reply says in answer to a question: its classes, colours, number or the like,
// sorted. Where it has none of what was asked for, it is the whole reply in normal form.
type Gist []string

// String joins the gist's terms.
func (g Gist) String() string { return strings.Join(g, ", ") }

// Same reports whether two replies mean the same.
func (g Gist) Same(other Gist) bool { return slices.Equal(g, other) }

// Reader reads the replies to one question. It is for one goroutine.
type Reader struct {
	*Memo
	examples []string
	slot     slot
	echoes   []string
	gists    map[string]Gist
}

// NewReader returns the reader for a question. The examples are answers of the kind that it asks
// for, such as its correct ones; they show whether that is a colour, a number or an object.
func NewReader(lexicon *scene.Lexicon, question string, examples []string) Reader {
	return NewMemo(lexicon, question).Reader(examples)
}

// Read returns a reply's gist: its first term that does not merely repeat the question, and any
// that are listed with it. "There is a lamp and a mug on the desk" gives lamp and mug.
// Where the examples place or count an object, as "under the desk" does, the gist does too.
func (r Reader) Read(said string) Gist {
	gist := slices.Clone(r.terms(said))
	if !r.slot.classes {
		return gist
	}
	named := bearingsOf(reply.Normalize(reply.Short(said)))
	for _, example := range r.examples {
		shown := bearingsOf(r.Normal(example))
		if len(shown.places()) > 0 {
			gist = append(gist, named.places()...)
		}
		if len(shown.numbers) > 0 {
			gist = append(gist, named.numbers...)
		}
	}
	slices.Sort(gist)
	return slices.Compact(gist)
}

// terms is the gist without the bearings of an object.
func (r Reader) terms(said string) Gist { return recall(r.gists, said, r.findTerms) }

func (r Reader) findTerms(said string) Gist {
	said = reply.Short(said)
	terms := slices.DeleteFunc(r.slot.find(r.lexicon, said), func(t term) bool { return t.denied })
	if len(terms) == 0 {
		return Gist{canonical(r.lexicon, said)}
	}
	first := max(slices.IndexFunc(terms, func(t term) bool { return !slices.Contains(r.echoes, t.value) }), 0)
	gist := Gist{terms[first].value}
	for _, t := range terms[first+1:] {
		if !t.listed {
			break
		}
		gist = append(gist, t.value)
	}
	slices.Sort(gist)
	return slices.Compact(gist)
}

// Right reports whether a reply is one of the correct answers, or lists only correct ones. A class
// may be named more broadly or more narrowly than its label: "chair" for an office chair. A reply
// earns nothing by an answer from which it differs in a direction, a relation, a clock position or a number.
func (r Reader) Right(response string, answers []string) bool {
	said := r.Normal(reply.Short(response))
	if said == "" {
		return false
	}
	if slices.ContainsFunc(answers, func(answer string) bool { return r.Normal(answer) == said }) {
		return true
	}
	gist := r.terms(response)
	if !r.among(gist, answers) {
		return false
	}
	named, asked := bearingsOf(said), bearingsOf(r.Normal(r.question))
	return r.among(gist, slices.DeleteFunc(slices.Clone(answers), func(answer string) bool {
		return named.against(bearingsOf(r.Normal(answer)), asked)
	}))
}

// among reports whether each term of a gist is that of some answer.
func (r Reader) among(gist Gist, answers []string) bool {
	return !slices.ContainsFunc(gist, func(value string) bool {
		return !slices.ContainsFunc(answers, func(answer string) bool {
			return slices.ContainsFunc(r.terms(answer), func(truth string) bool {
				return value == truth || r.slot.classes && r.kindOfEachOther(value, truth)
			})
		})
	})
}

func (r Reader) kindOfEachOther(a, b string) bool {
	whole := func(text string) bool { // and not a sentence that happens to end in a class
		found := r.lexicon.Find(text)
		return len(found) == 1 && found[0].End-found[0].Start == len(text)
	}
	return (r.lexicon.IsA(a, b) || r.lexicon.IsA(b, a)) && whole(a) && whole(b)
}

// canonical is a text's normal form, with each class under its one name.
func canonical(lexicon *scene.Lexicon, text string) string {
	return reply.Normalize(renamed(lexicon, text))
}

func renamed(lexicon *scene.Lexicon, text string) string {
	var out strings.Builder
	end := 0
	for _, m := range lexicon.Find(text) {
		out.WriteString(text[end:m.Start])
		out.WriteString(m.Class)
		end = m.End
	}
	return out.String() + text[end:]
}
