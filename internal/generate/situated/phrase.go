package situated

import (
	"math"
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
)

// The words before and after an object's name that put it on a side, in the order of [relations.Sides].
var (
	facingIt = regexp.MustCompile(`\bfacing (?:an?|the) $`)
	// inPassing precedes a name that the side may not be about, as in "the lamp on the desk behind me" and "my back is facing the door".
	inPassing = regexp.MustCompile(`\b(?:from|of|on|under|back (?:is )?facing) (?:an?|the) $`)
	onSide    = [...]*regexp.Regexp{
		regexp.MustCompile(`^ (?:is )?(?:directly |right )?in front of me\b`),
		regexp.MustCompile(`^ (?:is )?(?:directly )?(?:on|to|at) my left\b`),
		regexp.MustCompile(`^ (?:is )?(?:directly |right )?behind me\b`),
		regexp.MustCompile(`^ (?:is )?(?:directly )?(?:on|to|at) my right\b`),
	}
)

// Agreement counts the phrases of a situation that put an object ahead, behind, left or right, by whether its
// middle is in that half of the room as seen from the standpoint. It reads only those of an object that is alone in its class.
func (r *Room) Agreement(situation string, s relations.Standpoint) (agree, disagree int) {
	situation = strings.ToLower(situation)
	for _, m := range r.lexicon.Find(situation) {
		named := refer.Objects(r.lexicon, r.scene, m.Class, refer.Possible)
		if m.Plural || inPassing.MatchString(situation[:m.Start]) || len(named) != 1 || r.lexicon.Shell(m.Class) || !refer.Exact(r.lexicon, r.scene, m.Class) {
			continue
		}
		for side, after := range onSide {
			if !after.MatchString(situation[m.End:]) && (side > 0 || !facingIt.MatchString(situation[:m.Start])) {
				continue
			}
			if math.Abs(math.Remainder(s.Bearing(named[0].Plan().Center)-90*float64(side), 360)) < 90 {
				agree++
			} else {
				disagree++
			}
		}
	}
	return agree, disagree
}
