package answer

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
)

// A Census knows which rooms hold each class, and which colors and shapes it has across them.
//
// A search for a room whose answer differs seeks out the graph's own mistakes: nearly all toilets are
// white, so a "brown" one is most likely a white one in bad light. The census refuses such answers.
type Census struct {
	rooms   []*Room
	members map[string][]member          // by class
	holders map[string][]bool            // by a name that was asked about, then by room
	counts  map[[2]string]map[string]int // by attribute and class, then by sure value
}

// A member is an object, by its room's position and its own.
type member struct{ room, object int }

// NewCensus returns the census of the rooms, which share a lexicon. A class is counted when it is first asked about.
func NewCensus(rooms []*Room) *Census {
	c := &Census{rooms, map[string][]member{}, map[string][]bool{}, map[[2]string]map[string]int{}}
	for i, r := range rooms {
		for object, class := range r.classes {
			c.members[class] = append(c.members[class], member{i, object})
		}
	}
	return c
}

// Sieve returns a quick test of a room, given by its position. One that fails it lacks an object that the
// question names, and so has no [Proven] answer.
func (c *Census) Sieve(q Query) func(room int) bool {
	var named [][][]bool // by noun, then by way to read it, then by room
	for link := (&question.Link{Object: q.named()}); link != nil; link = link.Object.Link {
		if n := link.Object; n.IsObject() {
			ways := [][]bool{c.holding(n.Noun)}
			for i := range n.Modifiers {
				ways = append(ways, c.holding(strings.Join(n.Modifiers[i:], " ")+" "+n.Noun))
			}
			named = append(named, ways)
		}
	}
	return func(room int) bool {
		for _, ways := range named {
			if !slices.ContainsFunc(ways, func(holds []bool) bool { return holds[room] }) {
				return false
			}
		}
		return true
	}
}

// holding tells, for each room, whether it has an object of the class that the words name, or a kind of it.
func (c *Census) holding(name string) []bool {
	if c.holders[name] == nil {
		holds := make([]bool, len(c.rooms))
		for class, members := range c.members {
			if lexicon := c.rooms[0].lexicon; lexicon.IsA(class, lexicon.Class(name)) {
				for _, m := range members {
					holds[m.room] = true
				}
			}
		}
		c.holders[name] = holds
	}
	return c.holders[name]
}

// usualShare is the least share of a class that a value needs, about the graph's rate of error.
const usualShare = 0.15

// vivid are the colors that no lighting gives to a drab object.
var vivid = english.NewSet("red orange yellow green blue purple pink")

// Credible reports false for a drab color or a shape that is rare for the class that it is given to.
func (c *Census) Credible(a Answer) bool {
	if a.property != question.Color && a.property != question.Shape || vivid[a.values[0]] {
		return true
	}
	counts, total := c.count(string(a.property), a.class), 0
	for _, n := range counts {
		total += n
	}
	return float64(counts[a.values[0]]) >= usualShare*float64(total)
}

func (c *Census) count(attribute, class string) map[string]int {
	key := [2]string{attribute, class}
	if c.counts[key] == nil {
		c.counts[key] = map[string]int{}
		for _, m := range c.members[class] {
			if value, sure := c.rooms[m.room].value(m.object, attribute); sure {
				c.counts[key][value]++
			}
		}
	}
	return c.counts[key]
}
