package ground

import (
	"github.com/sceneprobe/sceneprobe/internal/english"
	"github.com/sceneprobe/sceneprobe/internal/phrase"
)

// A Census knows which colors and shapes each class has across rooms.
//
// A search for a room whose answer differs seeks out the graph's own mistakes: nearly all toilets are
// white, so a "brown" one is most likely a white one in bad light. The census refuses such answers.
type Census struct {
	rooms  []*Room
	counts map[[2]string]map[string]int // by attribute and class, then by sure value
}

// NewCensus returns the census of the rooms. A class is counted when it is first asked about.
func NewCensus(rooms []*Room) *Census { return &Census{rooms, map[[2]string]map[string]int{}} }

// usualShare is the least share of a class that a value needs, about the graph's rate of error.
const usualShare = 0.15

// vivid are the colors that no lighting gives to a drab object.
var vivid = english.NewSet("red orange yellow green blue purple pink")

// Credible reports false for a drab color or a shape that is rare for the class that it is given to.
func (c *Census) Credible(a Answer) bool {
	if a.property != phrase.Color && a.property != phrase.Shape || vivid[a.values[0]] {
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
		for _, r := range c.rooms {
			for i := range r.classes {
				if r.classes[i] != class {
					continue
				}
				if value, sure := r.value(i, attribute); sure {
					c.counts[key][value]++
				}
			}
		}
	}
	return c.counts[key]
}
