package spatial

import "github.com/sceneprobe/sceneprobe/internal/parallel"

// A place is where a question lies in a list of sheets.
type place struct {
	sheet, question int32
}

// A catalog groups the questions of all sheets by key. Most keys have one answer wherever they are asked,
// and so give no pair; it tells which without unpacking their questions.
type catalog struct {
	sheets []*Sheet
	// Keys are numbered in the order in which they are met. An even key's opposite is the next.
	keys   []entry
	places []place // of each key's questions in turn
}

// An entry is what a catalog knows of one key.
type entry struct {
	start, count int32 // in places
	answer       int32 // the first answer of its first question, as a word's number
	varied       bool  // another question has another first answer
	closed       bool  // a coin could answer
}

//nolint:gosec // far fewer questions and words fit in memory than in an int32
func newCatalog(sheets []*Sheet) *catalog {
	total := 0
	for _, s := range sheets {
		total += s.Len()
	}
	c, keyOf := &catalog{sheets: sheets, places: make([]place, total)}, make([]int32, 0, total)
	words, numbers := map[string]int32{}, map[[4]int32]int32{}
	for _, s := range sheets {
		word := make([]int32, len(s.words))
		for i, w := range s.words {
			if words[w] == 0 {
				words[w] = int32(len(words) + 1)
			}
			word[i] = words[w]
		}
		last, even := [4]int32{-1}, int32(0) // opposites mostly come one after the other
		for i := range s.Len() {
			u := s.at(i)
			form, pole := u.number(), u.number()
			if name := [4]int32{int32(form), word[u.number()], word[u.number()], word[u.number()]}; name != last {
				var known bool
				if even, known = numbers[name]; !known {
					even = int32(len(c.keys))
					numbers[name], c.keys = even, append(c.keys, entry{closed: families[form].reply.closed()}, entry{})
				}
				last = name
			}
			u.number() // of answers, which is never 0
			e, answer := &c.keys[even+int32(pole)], word[u.number()]
			if e.count++; e.count == 1 {
				e.answer = answer
			}
			e.varied = e.varied || answer != e.answer
			keyOf = append(keyOf, even+int32(pole))
		}
	}
	start := int32(0)
	for i := range c.keys {
		e := &c.keys[i]
		e.start, e.count, start = start, 0, start+e.count
	}
	for i, s := range sheets {
		for j, key := range keyOf[:s.Len()] {
			e := &c.keys[key]
			c.places[e.start+e.count] = place{int32(i), int32(j)}
			e.count++
		}
		keyOf = keyOf[s.Len():]
	}
	return c
}

// questions returns a key's questions, without their objects and facts.
func (c *catalog) questions(e entry) []*Question {
	store, questions := make([]Question, e.count), make([]*Question, e.count)
	for i, at := range c.places[e.start : e.start+e.count] {
		u := c.sheets[at.sheet].at(int(at.question))
		store[i] = Question{Key: u.key(), Scene: u.scene, Answers: u.sharedWords(), borderline: u.sharedWords(), place: at}
		questions[i] = &store[i]
	}
	return questions
}

// complete gives each side of the pairs its objects and facts.
func (c *catalog) complete(pairs []Pair) []Pair {
	bySheet := make([][]**Question, len(c.sheets)) // so that each sheet is fetched from memory once
	for i := range pairs {
		for _, side := range [...]**Question{&pairs[i].Original, &pairs[i].Variant} {
			bySheet[(*side).place.sheet] = append(bySheet[(*side).place.sheet], side)
		}
	}
	parallel.For(len(bySheet), func(i int) {
		for _, side := range bySheet[i] {
			*side = c.sheets[i].question(int((*side).place.question))
		}
	})
	return pairs
}
