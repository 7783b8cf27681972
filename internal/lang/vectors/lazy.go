package vectors

import (
	"maps"
	"slices"
	"sync"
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
