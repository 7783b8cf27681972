// Package vectors ranks words by how near they are in meaning, so that a false name or attribute
// can be a near miss.
package vectors

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// Source ranks words. It is safe for concurrent use.
type Source interface {
	// Nearest returns the distinct words of among, without word itself, nearest first. Ties go by the
	// alphabet, and words that the source does not know come last.
	Nearest(word string, among []string) ([]string, error)
}

// unknown is below every cosine.
const unknown = -2

// rank orders the words by falling likeness.
func rank(word string, among []string, likeness func(other string) float64) []string {
	type scored struct {
		word     string
		likeness float64
	}
	list := make([]scored, 0, len(among))
	for _, other := range among {
		if other != word {
			// Rounded, so that the order does not hang on how a processor adds up.
			list = append(list, scored{other, math.Round(likeness(other) * 1e6)})
		}
	}
	slices.SortFunc(list, func(a, b scored) int {
		if a.likeness != b.likeness {
			return cmp.Compare(b.likeness, a.likeness)
		}
		return cmp.Compare(a.word, b.word)
	})
	return slices.Compact(lists.Map(list, func(s scored) string { return s.word }))
}

// lazy holds the vectors of the words that it has been asked about, nil for those that have none.
type lazy struct {
	mu      sync.Mutex
	vectors Vectors
	load    func(words []string) (Vectors, error)
}

// OnDemand returns the source that loads the vectors of words when they are first asked about. No word is
// loaded twice.
func OnDemand(load func(words []string) (Vectors, error)) Source {
	return &lazy{vectors: Vectors{}, load: load}
}

func (l *lazy) add(words []string) error {
	fresh := slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		_, asked := l.vectors[word]
		return asked
	})
	if len(fresh) == 0 {
		return nil
	}
	loaded, err := l.load(lists.Distinct(fresh))
	if err != nil {
		return err
	}
	for _, word := range fresh {
		l.vectors[word] = nil
	}
	maps.Copy(l.vectors, loaded)
	return nil
}

func (l *lazy) Nearest(word string, among []string) ([]string, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.add(append([]string{word}, among...)); err != nil {
		return nil, err
	}
	return l.vectors.Nearest(word, among)
}

// Checked is [OnDemand] for the vectors of a user's file or model, which it calls by name. It warns of the
// words that they lack, and fails where they have none at all.
func Checked(name string, load func(words []string) (Vectors, error), warn func(string)) Source {
	known := 0
	return OnDemand(func(words []string) (Vectors, error) {
		found, err := load(words)
		switch known += len(found); {
		case err != nil:
			return nil, err
		case known == 0:
			return nil, fmt.Errorf("%s: no vector for any of the words, such as %q; give vectors of English words", name, words[0])
		}
		if missing := found.Missing(words); len(missing) > 0 {
			warn(fmt.Sprintf("%s: no vector for %s, such as %q; such a word counts as far from every other", name, table.Plural(len(missing), "word"), missing[0]))
		}
		return found, nil
	})
}
