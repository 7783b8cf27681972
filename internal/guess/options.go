package guess

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// A family of traits makes one feature of an option.
type family int

const (
	anywhere   family = iota // its text
	inTemplate               // its text, in questions of this template
	withFiller               // the same, with each filler
	atPosition               // its place among the options
	partAt                   // of a list: each part, at its place
	partBefore               // of a list: each part, before each later one
	families
)

// A trait is something that may be true of an option. Its two cells count how often an option with it was
// offered, and how often it was right, times the number of options. So they are equal for a trait that tells nothing.
type trait struct {
	family         family
	offered, right int32
}

type traitKey struct {
	family             family
	frame, text, other string
}

// belief is how many questions' worth of belief in chance each family starts with.
var belief = [families]int32{anywhere: 3, inTemplate: 6, withFiller: 6, atPosition: 40, partAt: 8, partBefore: 8}

// longestList bounds the parts of an option that are paired.
const longestList = 8

// readOptions sets the traits of each option, in the order shown.
func (t *tally) readOptions(q *query) {
	q.traits = make([][]trait, len(q.probe.Choices))
	for at, option := range q.probe.Choices {
		add := func(key traitKey) {
			found, seen := t.traits[key]
			if !seen {
				found = trait{key.family, t.newCell(), t.newCell()}
				t.traits[key] = found
			}
			q.traits[at] = append(q.traits[at], found)
		}
		text := t.normal[t.answerID(option)]
		add(traitKey{family: anywhere, text: text})
		add(traitKey{inTemplate, q.frame, text, ""})
		for slot, filler := range q.fillers {
			add(traitKey{withFiller, q.frame, text, strconv.Itoa(slot) + filler})
		}
		if q.probe.Kind != record.Choices { // which shows each question in several orders, of which only one teaches
			add(traitKey{atPosition, q.frame, strconv.Itoa(at), ""})
		}
		parts := strings.Split(option, ",")
		if len(parts) < 2 || len(parts) > longestList {
			continue
		}
		for i := range parts {
			parts[i] = reply.Normalize(parts[i])
			add(traitKey{partAt, q.frame, parts[i], strconv.Itoa(i)})
			for _, earlier := range parts[:i] {
				add(traitKey{partBefore, q.frame, earlier, parts[i]})
			}
		}
	}
}

// traitCells returns the cells that a taught query's options add to, each as often as it adds.
func (t *tally) traitCells(q *query) (cells []int32) {
	for at, traits := range q.traits {
		right := slices.Contains(q.truths, t.answerID(q.probe.Choices[at]))
		for _, tr := range traits {
			if cells = append(cells, tr.offered); right {
				for range q.traits {
					cells = append(cells, tr.right)
				}
			}
		}
	}
	return cells
}

// weighTraits sets, for each family, the log of how many times likelier than chance an option with these
// traits is to be right. The traits of a family overlap, so their sum is divided by the root of their number.
func (t *tally) weighTraits(traits []trait, f *vector) {
	var sums, n [families]float64
	for _, tr := range traits {
		prior := belief[tr.family]
		sums[tr.family] += math.Log(float64(t.counts[tr.right]+prior) / float64(t.counts[tr.offered]+prior))
		n[tr.family]++
	}
	for i, sum := range sums {
		f[oftenChosen+i] = float32(sum / math.Sqrt(max(n[i], 1)))
	}
}
