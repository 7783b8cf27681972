package reply

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Located is where a reply says that something is: by ids or by boxes, and never both. With neither, it says that nothing fits.
type Located struct {
	IDs   []int // each once
	Boxes []pointcloud.Box
}

// Nowhere is how the answer "nothing fits" is spelt.
const Nowhere = "none"

// MaxBoxes is the most boxes or ids in one reply.
const MaxBoxes = 1000

// maxCoordinate keeps volumes finite.
const maxCoordinate = 1e9

// Len returns how many things are named.
func (l Located) Len() int { return len(l.IDs) + len(l.Boxes) }

// String spells the answer so that [Boxes] reads it back, to a micrometre.
func (l Located) String() string {
	if l.Len() == 0 {
		return Nowhere
	}
	parts := lists.Map(l.IDs, func(id int) string { return fmt.Sprintf("<OBJ%03d>", id) })
	for _, b := range l.Boxes {
		center, size := b.Center(), b.Size()
		numbers := lists.Map(append(center[:], size[:]...), func(x float64) string { return strconv.FormatFloat(math.Round(1e6*x)/1e6, 'f', -1, 64) })
		parts = append(parts, "["+strings.Join(numbers, ", ")+"]")
	}
	return strings.Join(parts, ", ")
}

const (
	coordinate  = `[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`
	coordinates = coordinate + `(?:[\s,]+` + coordinate + `)*`
)

var (
	coordinateIn = regexp.MustCompile(coordinate)
	// bracketed is a list of numbers, after the word that says what they are, if any.
	bracketed = regexp.MustCompile(`(?i)(?:\b(min|max|cent|pos|loc|size|extent|dim)\w*["']?\s*(?:[:=]|is|of|at)?\s*)?[\[({<]\s*(` + coordinates + `)[\s,]*[\])}>]`)
	bareList  = regexp.MustCompile(`(?i)^(?:yes\W+)?[\[(]?\s*(` + coordinate + `(?:(?:[\s,]|and)+` + coordinate + `)*)\s*[\])]?\.?$`)
	taggedID  = regexp.MustCompile(`(?i)\b(?:object|obj|proposal|id)(?:[ _]?id)?s?["']?[ _:#=-]{0,3}\[?(\d{1,9}(?:(?:, ?|,? and )\d{1,9})*)(\.\d|\w)?`)
	digitsIn  = regexp.MustCompile(`\d+`)
	emptyList = regexp.MustCompile(`^(?:\{\s*"\w+"\s*:\s*)?\[\s*\]\s*\}?\.?$`)
)

// Boxes reads where a reply says that something is. It reports the rule by which there is no answer, or "".
//
// A box is six numbers, its centre and then its size; or two triples named as centre and size, or as min and max; or
// eight corners. An id is written as in "<OBJ007>", "obj_7" or "object 7", or the reply is just whole numbers. Where
// a reply could be either, byID decides. That nothing fits must be said: a reply that declines has no answer.
func Boxes(text string, byID bool) (Located, string) {
	text = afterLastLeadIn(text)
	ids := taggedIDs(text)
	boxes, sound := bracketedBoxes(text)
	if list := bareList.FindStringSubmatch(text); list != nil {
		written := strings.TrimSuffix(list[1], ".")
		if numbers := withoutNoTurn(coordinatesIn(written)); !strings.ContainsAny(written, ".-eE") && (byID || len(numbers) != 6) {
			ids = idsIn(written)
		} else if len(numbers) == 6 {
			box, ok := BoxAround(pointcloud.Vec(numbers), pointcloud.Vec(numbers[3:]))
			boxes, sound = []pointcloud.Box{box}, ok
		}
	}
	switch {
	case len(ids) > MaxBoxes || len(boxes) > MaxBoxes:
		return Located{}, ruleOutOfRange
	case len(ids) > 0 && (byID || len(boxes) == 0):
		return Located{IDs: lists.AddNew(nil, ids...)}, ""
	case !sound:
		return Located{}, ruleUnparsed
	case len(boxes) > 0:
		return Located{Boxes: boxes}, ""
	case emptyList.MatchString(text):
		return Located{}, ""
	}
	return Located{}, deniesAny(text)
}

// afterLastLeadIn drops the reasoning before a line that opens with "Answer:" or its like, since that may name other objects.
func afterLastLeadIn(text string) string {
	for end := len(text); end >= 0; {
		end = strings.LastIndexByte(text[:end], '\n')
		if rest, ok := cutLeadIn(text[end+1:]); ok {
			return rest
		}
	}
	return strings.TrimSpace(text)
}

// deniesAny returns "" for a reply that says that nothing fits, and otherwise why it has no answer.
func deniesAny(text string) string {
	opening := spaced(openingOf(text))
	first, _, _ := strings.Cut(strings.TrimSpace(opening), " ")
	switch {
	case Refuses(text, Existence) || strings.HasPrefix(opening, " no idea "):
		return ruleAbstained
	case slices.Contains([]string{"no", Nowhere, "nothing"}, first), first != "yes" && containsAny(opening, absences) >= 0:
		return ""
	}
	return ruleUnparsed
}

func taggedIDs(text string) (ids []int) {
	for _, found := range taggedID.FindAllStringSubmatch(text, MaxBoxes+1) {
		if found[2] == "" { // and not the start of a measurement
			ids = append(ids, idsIn(found[1])...)
		}
	}
	return ids
}

func idsIn(text string) []int {
	return lists.Map(digitsIn.FindAllString(text, MaxBoxes+1), func(digits string) int {
		id, _ := strconv.Atoi(digits) // one out of range is the largest, and no object's
		return id
	})
}

func coordinatesIn(text string) []float64 {
	return lists.Map(coordinateIn.FindAllString(text, -1), func(number string) float64 {
		x, _ := strconv.ParseFloat(number, 64) // one out of range is infinite, and makes no box
		return x
	})
}

// withoutNoTurn drops the one or three angles after a box if all are 0. Any other seventh number may be a heading,
// a score or a class, so such a list stays no box.
func withoutNoTurn(numbers []float64) []float64 {
	if n := len(numbers); (n == 7 || n == 9) && !slices.ContainsFunc(numbers[6:], func(x float64) bool { return x != 0 }) {
		return numbers[:6]
	}
	return numbers
}

// bracketedBoxes returns the boxes among a text's lists of numbers. Sound is false where some list is part of no box.
func bracketedBoxes(text string) (boxes []pointcloud.Box, sound bool) {
	sound = true
	add := func(box pointcloud.Box, ok bool) { boxes, sound = append(boxes, box), sound && ok }
	var corners []pointcloud.Vec
	named := map[string]pointcloud.Vec{}
	for _, found := range bracketed.FindAllStringSubmatch(text, 8*(MaxBoxes+1)) {
		numbers, name := withoutNoTurn(coordinatesIn(found[2])), strings.ToLower(found[1])
		switch {
		case len(numbers) == 6 && strings.HasPrefix(name, "m"): // as in "min_max"
			add(boxBetween(pointcloud.Vec(numbers), pointcloud.Vec(numbers[3:])))
		case len(numbers) == 6:
			add(BoxAround(pointcloud.Vec(numbers), pointcloud.Vec(numbers[3:])))
		case len(numbers) != 3:
			sound = sound && len(numbers) < 3
		case name != "":
			named[tripleNames[name]] = pointcloud.Vec(numbers)
		default:
			corners = append(corners, pointcloud.Vec(numbers))
		}
		has := func(name string) bool { _, ok := named[name]; return ok }
		switch {
		case len(corners) == 8:
			bounds := pointcloud.Bounds(corners)
			add(boxBetween(bounds.Min, bounds.Max))
			corners = nil
		case has("min") && has("max"):
			add(boxBetween(named["min"], named["max"]))
			clear(named)
		case has("center") && has("size"):
			add(BoxAround(named["center"], named["size"]))
			clear(named)
		}
	}
	return boxes, sound && len(corners)+len(named) == 0
}

var tripleNames = map[string]string{"min": "min", "max": "max", "cent": "center", "pos": "center", "loc": "center", "size": "size", "extent": "size", "dim": "size"}

// BoxAround returns the box with a centre and a size, and whether there is one: no size may be negative.
func BoxAround(center, size pointcloud.Vec) (pointcloud.Box, bool) {
	return boxBetween(center.Sub(size.Mul(0.5)), center.Add(size.Mul(0.5)))
}

func boxBetween(low, high pointcloud.Vec) (pointcloud.Box, bool) {
	ok := true
	for k := range low {
		ok = ok && -maxCoordinate < low[k] && low[k] <= high[k] && high[k] < maxCoordinate
	}
	return pointcloud.Box{Min: low, Max: high}, ok
}
