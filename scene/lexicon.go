package scene

import (
	"crypto/sha256"
	_ "embed" // for the built-in lexicon
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

//go:embed lexicon.txt
var builtinLexicon string

// A Lexicon knows the words for object classes: their synonyms and plurals, which class is a kind of
// which, and whose annotation cannot be trusted. Its methods take any label or word, in any case, with
// spaces, hyphens or underscores. It never changes, and is safe for concurrent use.
type Lexicon struct {
	entries []entry
	terms   map[string]term // by normal form, singular and plural
	starts  map[string]int  // for each first word of a term, the most words in one
	uses    []string        // in the order in which they are first stated
	hash    func() string
	others  sync.Map // label to term, for labels that are not keys of terms
}

// A term is one way to write a class.
type term struct {
	*class
	plural bool
}

type class struct {
	key, name string
	traits    trait
	lineage   []*class           // itself and every class that it is a kind of
	alike     []*class           // what any class of its lineage is confused with
	uses      map[string]Fitness // those that its own lines state
}

type trait uint8

const (
	small trait = 1 << iota
	structural
	vague
	shell
	fixed
	skipped
)

var defaultLexicon = sync.OnceValue(func() *Lexicon {
	l, err := new(Lexicon).extend("lexicon.txt", builtinLexicon)
	if err != nil {
		panic(err)
	}
	return l
})

// DefaultLexicon returns the built-in lexicon, which covers ScanNet's raw labels and the nyu40 names.
func DefaultLexicon() *Lexicon { return defaultLexicon() }

// Class returns the label's class in lower case: "sofa" and "couches" both give "couch". It is singular
// unless the thing is named in the plural, like "stairs". An unknown label gives its own singular.
func (l *Lexicon) Class(label string) string { return l.lookup(label).key }

// Name returns the label's class as it is written in a sentence, such as "TV".
func (l *Lexicon) Name(label string) string { return l.lookup(label).name }

// IsA reports whether label names the class or a kind of it: an office chair is a chair.
// An unknown label is a kind of the class that it ends in, as "red chair" is, unless it is a toy.
func (l *Lexicon) IsA(label, class string) bool { return l.lookup(label).isA(l.lookup(class).class) }

// Related reports whether one thing could bear both labels: either is a kind of the other,
// or people confuse them, as they do desks and tables.
func (l *Lexicon) Related(a, b string) bool {
	x, y := l.lookup(a).class, l.lookup(b).class
	return x.isA(y) || y.isA(x) || slices.ContainsFunc(x.alike, y.isA)
}

// Unreliable reports whether the annotation cannot give the number of such objects, nor show that there
// is none: the class is small or often labelled in groups, or the label is a plural.
func (l *Lexicon) Unreliable(label string) bool {
	t := l.lookup(label)
	return t.plural || t.traits&small != 0
}

// Skipped reports whether annotators often leave the class out, so that a scene which lists none may hold one.
// Unlike an [Lexicon.Unreliable] class, it is labelled one object at a time where it is labelled.
func (l *Lexicon) Skipped(label string) bool { return l.lookup(label).traits&skipped != 0 }

// Structural reports whether the label names a part of the building, such as a wall or the floor.
func (l *Lexicon) Structural(label string) bool { return l.lookup(label).traits&structural != 0 }

// Shell reports whether the label names a wall, the floor or the ceiling, or a kind of one.
func (l *Lexicon) Shell(label string) bool { return l.lookup(label).traits&shell != 0 }

// Fixed reports whether the label names what cannot be moved or taken away: a part of the building,
// or a thing that is built into it or fitted to it, such as a door, a sink or a curtain.
func (l *Lexicon) Fixed(label string) bool { return l.lookup(label).traits&(structural|fixed) != 0 }

// Nameable reports whether the label says what a thing is, as "object" and "furniture" do not.
func (l *Lexicon) Nameable(label string) bool { return l.lookup(label).traits&vague == 0 }

// Knows reports whether the lexicon has the label, or the class that it ends in. Of any other label
// it knows no synonym and no kind, and cannot say whether it is annotated reliably.
func (l *Lexicon) Knows(label string) bool {
	c := l.lookup(label).class
	return l.terms[c.key].class == c || len(c.lineage) > 1
}

// Hash identifies all that the lexicon says of each word, except its uses, on which no score depends.
// The layout of its files does not change it.
func (l *Lexicon) Hash() string { return l.hash() }

func (l *Lexicon) hashTerms() string {
	keys := func(classes []*class) string {
		return strings.Join(lists.Distinct(lists.Map(classes, func(c *class) string { return c.key })), ",")
	}
	h := sha256.New()
	for _, word := range slices.Sorted(maps.Keys(l.terms)) {
		t := l.terms[word]
		fmt.Fprintf(h, "%s;%t;%s;%d;%s;%s\n", word, t.plural, t.name, t.traits, keys(t.lineage), keys(t.alike))
	}
	return hex.EncodeToString(h.Sum(nil)[:4])
}

func (c *class) isA(other *class) bool { return slices.Contains(c.lineage, other) }

func (l *Lexicon) lookup(label string) term {
	if t, ok := l.terms[label]; ok {
		return t
	}
	if t, ok := l.others.Load(label); ok {
		return t.(term)
	}
	var t term
	normal := normalForm(label)
	if singular := english.Singular(normal); normal != label {
		t = l.lookup(normal)
	} else if singular != label {
		t = term{l.lookup(singular).class, true}
	} else {
		t = term{class: l.infer(label)}
	}
	stored, _ := l.others.LoadOrStore(label, t) // the first stays, so that a class has one address
	return stored.(term)
}

var (
	imitations = english.NewSet("toy miniature model doll fake")
	groupWords = english.NewSet("stack pile pair set row group bunch")
	// Words that start a phrase after the noun, as in "lamp on table".
	prepositions = english.NewSet("of with on in for under above behind near by and")
)

// infer makes a class for a singular label that the lexicon lacks, from its head noun.
func (l *Lexicon) infer(label string) *class {
	c := &class{key: label, name: label}
	c.lineage = []*class{c}
	if !strings.ContainsFunc(label, unicode.IsLetter) {
		c.traits = vague
	}
	words := strings.Fields(label)
	if len(words) > 2 && groupWords[words[0]] && words[1] == "of" {
		words, c.traits = words[2:], small
	}
	if i := slices.IndexFunc(words, func(w string) bool { return prepositions[w] }); i > 0 {
		words = words[:i]
	}
	for i, word := range words {
		if head, ok := l.terms[strings.Join(words[i:], " ")]; ok {
			c.lineage = append(c.lineage, head.lineage...)
			c.alike = head.alike
			c.traits |= head.traits &^ vague
			break
		}
		if imitations[word] {
			c.traits |= small
			break
		}
	}
	return c
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// normalForm returns the label's words in lower case, with one space between them.
func normalForm(label string) string {
	words := strings.FieldsFunc(strings.ToLower(label), func(r rune) bool { return !inWord(r) && r != '\'' })
	return strings.Join(words, " ")
}
