package question

import (
	"regexp"
	"strings"
	"sync"
)

// The properties that geometry decides, with the names that [ParseGeometric] gives for each.
const (
	Size      Property = "size"      // the object
	Distance  Property = "distance"  // two objects
	Nearest   Property = "nearest"   // the object from which the options are measured
	Direction Property = "direction" // where one stands, what one faces, and what is asked about
)

// geometricPatterns are VSI-Bench's wordings. Each says how to measure, which a looser question does not.
var geometricPatterns = sync.OnceValue(func() []barePattern {
	const (
		the     = `the ([^,?()]+?)`
		closest = `^measuring from the closest point of each object, `
		sides   = `to (?:the left or the right of the [^,?]+|my left, right, or back|my front-left, front-right, back-left, or back-right)`
	)
	return []barePattern{
		{Size, regexp.MustCompile(`^what is the length of the longest dimension \(length, width, or height\) of ` + the + `, measured in centimeters\?`)},
		{Distance, regexp.MustCompile(closest + `what is the (?:direct )?distance between ` + the + ` and ` + the + ` \(in meters\)\?`)},
		{Nearest, regexp.MustCompile(closest + `which of these objects \([^()]+\) is the closest to ` + the + `\?`)},
		{Direction, regexp.MustCompile(`^if i am standing by ` + the + ` and facing ` + the + `, is ` + the + ` ` + sides + `\?`)},
	}
})

// ParseGeometric reads a question on an object's longest side in centimetres, the gap between two in metres, the
// nearest of some, or a direction. It returns what is asked and the names in it, or "" for any other question.
func ParseGeometric(question string) (Property, []string) {
	text := strings.Join(strings.Fields(strings.ToLower(question)), " ")
	for _, p := range geometricPatterns() {
		if m := p.pattern.FindStringSubmatch(text); m != nil {
			return p.property, m[1:]
		}
	}
	return "", nil
}
