package vectors

import (
	"math"
	"slices"
	"sync"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// company holds each word's unit vector of positive PMI with the others. The matrix is sparse.
type company struct {
	number        map[string]int
	rows, columns [][]cell
	cosines       []func() []float64 // of one word with all, worked out when first asked for
}

type cell struct {
	at     int
	weight float64
}

// Cooccurrence returns the source for which two words are near if they keep the same company. A
// group is words that occur together, such as a scene's labels.
//
// Likeness is the cosine between the words' vectors of max(0, log(N·n(a,c) / (n(a)·n(c)))) over all
// words c, a itself included, where n counts the groups that hold the words and N all groups.
func Cooccurrence(groups [][]string) Source {
	c := &company{number: map[string]int{}}
	for i, word := range lists.Distinct(slices.Concat(groups...)) {
		c.number[word] = i
	}
	size := len(c.number)
	members, holders := make([][]int, len(groups)), make([][]int, size)
	for g, group := range groups {
		for _, word := range group {
			if i := c.number[word]; len(holders[i]) == 0 || holders[i][len(holders[i])-1] != g {
				members[g], holders[i] = append(members[g], i), append(holders[i], g)
			}
		}
	}
	c.rows, c.columns = make([][]cell, size), make([][]cell, size)
	together := make([]float64, size)
	for a := range size {
		clear(together)
		for _, g := range holders[a] {
			for _, b := range members[g] {
				together[b]++
			}
		}
		var square float64
		for b, n := range together {
			if lift := n * float64(len(groups)) / float64(len(holders[a])*len(holders[b])); lift > 1 {
				pmi := math.Log(lift)
				c.rows[a], square = append(c.rows[a], cell{b, pmi}), square+pmi*pmi
			}
		}
		for i := range c.rows[a] {
			e := &c.rows[a][i]
			e.weight /= math.Sqrt(square)
			c.columns[e.at] = append(c.columns[e.at], cell{a, e.weight})
		}
		c.cosines = append(c.cosines, sync.OnceValue(func() []float64 { return c.withAll(a) }))
	}
	return c
}

func (c *company) withAll(a int) []float64 {
	cosines := make([]float64, len(c.rows))
	for _, context := range c.rows[a] {
		for _, other := range c.columns[context.at] {
			cosines[other.at] += context.weight * other.weight
		}
	}
	return cosines
}

func (c *company) Nearest(word string, among []string) ([]string, error) {
	var cosines []float64
	if a, known := c.number[word]; known {
		cosines = c.cosines[a]()
	}
	return rank(word, among, func(other string) float64 {
		if b, known := c.number[other]; known && cosines != nil {
			return cosines[b]
		}
		return unknown
	}), nil
}
