package vocab

import "strings"

// Pairs of names. Each list adds to the one before.
const (
	strictPairs = `black/gray gray/white white/beige beige/brown beige/yellow beige/gray
		brown/red brown/orange red/orange orange/yellow red/pink pink/purple purple/blue
		silver/gray silver/white tan/beige tan/brown tan/yellow gold/yellow gold/brown gold/orange gold/tan gold/beige
		square/rectangular round/oval`
	lenientPairs = strictPairs + ` black/blue gray/blue gray/brown brown/yellow beige/orange beige/pink red/purple
		green/blue green/yellow small/medium medium/large`
	lightPairs = lenientPairs + " black/brown black/green black/purple gray/green white/yellow"
)

var (
	near         = [...]pairs{Strict: newPairs(strictPairs), Lenient: newPairs(lenientPairs)}
	inOtherLight = newPairs(lightPairs)
)

// Near reports whether two people may give these two colours, shapes or sizes to one object. A value is
// near itself. Nearness does not chain: gray is near black and white, which are not near each other.
func (l Level) Near(a, b string) bool { return near[l].has(a, b) }

// NearInAnyLight is [Level.Near] at [Lenient], widened by what dim or warm light does to a scan's colours.
// Only colours that fail it show a person's label to be wrong.
func NearInAnyLight(a, b string) bool { return inOtherLight.has(a, b) }

type pairs map[[2]string]bool

func newPairs(list string) pairs {
	p := pairs{}
	for pair := range strings.FieldsSeq(list) {
		a, b, _ := strings.Cut(pair, "/")
		p[[2]string{a, b}], p[[2]string{b, a}] = true, true
	}
	return p
}

func (p pairs) has(a, b string) bool { return a == b || p[[2]string{a, b}] }
