package wording

import (
	"iter"
	"strings"

	"github.com/sceneprobe/sceneprobe/relations"
)

// each yields the wordings of some lists, as read and as written.
func each(lists ...string) iter.Seq2[string, string] {
	return func(yield func(read, write string) bool) {
		for item := range strings.SplitSeq(strings.Join(lists, ","), ",") {
			read, write, corrected := strings.Cut(strings.TrimSpace(item), ">")
			if !corrected {
				write = read
			}
			if read != "" && !yield(read, write) {
				return
			}
		}
	}
}

func withoutArticles(wording string) string { return strings.ReplaceAll(wording, " the ", " ") }

// A Preposition is a relation in one of the wordings that questions use.
type Preposition struct {
	Relation relations.Relation
	Text     string // in correct English, such as "to the left of"
}

// prepositions holds every wording with and without its articles, and longestFrom the most words of any with a first word.
var prepositions, longestFrom = func() (index map[string]Preposition, longest map[string]int) {
	index, longest = map[string]Preposition{}, map[string]int{}
	for _, e := range table {
		for read, write := range each(e.common, e.rarer, e.asked) {
			index[read] = Preposition{e.means, write}
			if bare := withoutArticles(read); index[bare].Text == "" {
				index[bare] = index[read]
			}
			words := strings.Fields(read)
			longest[words[0]] = max(longest[words[0]], len(words))
		}
	}
	return index, longest
}()

// Match returns the longest preposition that words start with, and how many words it takes,
// which is 0 if there is none. So "on the left of" is [relations.Left], never [relations.On].
func Match(words []string) (Preposition, int) {
	if len(words) == 0 {
		return Preposition{}, 0
	}
	for n := min(longestFrom[words[0]], len(words)); n > 0; n-- {
		if p, ok := prepositions[strings.Join(words[:n], " ")]; ok {
			return p, n
		}
	}
	return Preposition{}, 0
}

// Common lists the prepositions that are plain enough for a question to be reworded around them.
func Common() (all []string) {
	for _, e := range table {
		for read := range each(e.common) {
			all = append(all, read)
		}
	}
	return all
}

// A Link is a wording by which a description puts a subject in relation to the noun after it.
type Link struct {
	Words    []string           // with every "the" left out
	Relation relations.Relation // one of [relations.Spatial], or empty where nothing can be checked
	Inverse  bool               // the noun after it is the subject, as in "surrounded by chairs"
}

var links = func() map[string][]Link {
	index := map[string][]Link{}
	for _, e := range table {
		for read := range each(e.common, e.rarer, e.told) {
			words := strings.Fields(withoutArticles(read))
			index[words[0]] = append(index[words[0]], Link{words, e.claims, e.inverse})
		}
	}
	return index
}()

// Links returns the links that start with a word. The caller must not change them.
func Links(first string) []Link { return links[first] }

var cued = func() map[string]relations.Relation {
	index := map[string]relations.Relation{}
	for r, words := range cues {
		for word := range strings.FieldsSeq(words) {
			index[word] = r
		}
	}
	return index
}()

// Cue returns the relation that one word points to, as "next" does to [relations.Near], or "".
func Cue(word string) relations.Relation { return cued[word] }
