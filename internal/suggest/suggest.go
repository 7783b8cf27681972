// Package suggest finds what a misspelt name was meant to be.
package suggest

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Hint returns `; did you mean "x"?` for the known name nearest to typed, or "" where none is near.
func Hint(typed string, known []string) string {
	typed = strings.ToLower(typed)
	best, least := "", max(2, len(typed)/4)+1
	for _, name := range known {
		lower := strings.ToLower(name)
		distance := least
		if len(typed) >= 3 && strings.HasPrefix(lower, typed) {
			distance = 1
		} else if max(len(lower)-len(typed), len(typed)-len(lower)) < least {
			distance = levenshtein.ComputeDistance(typed, lower)
		}
		if distance < least && distance < len(typed) {
			best, least = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// Unknown returns the error for a name that is not one of a few known ones, and lists those.
// What says which kind of name it is, such as "protocol".
func Unknown(what, typed string, known []string) error {
	return fmt.Errorf("unknown %s %q (choose from %s)%s", what, typed, strings.Join(known, ", "), Hint(typed, known))
}
