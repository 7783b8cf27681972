package vectors

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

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
	loaded, err := l.load(distinct(fresh))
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
