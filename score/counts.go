package score

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// Counts accounts for every probe and every answer. Expected = Answered + Missing + Error.
type Counts struct {
	Expected  int `json:"expected"`
	Answered  int `json:"answered"`
	Missing   int `json:"missing"`
	Duplicate int `json:"duplicate"` // further replies to an answered probe; the first counts
	Unknown   int `json:"unknown"`   // replies to no probe of this set
	Malformed int `json:"malformed"` // lines that could not be read
	Error     int `json:"error"`     // probes whose every call failed
	Empty     int `json:"empty"`     // answered with nothing, which is wrong
	Truncated int `json:"truncated"` // answered, but cut off
	Unparsed  int `json:"unparsed"`  // answered, but with no option, neither yes nor no, or no short answer where one is judged, which is wrong
	// Abstained counts refusals and hedges. Those that leave no answer are among the unparsed too.
	Abstained int `json:"abstained,omitempty"`
}

// String lists the counts that are not zero.
func (c Counts) String() string {
	parts := []string{table.Count(c.Answered) + " of " + table.Count(c.Expected) + " answered"}
	for _, count := range []struct {
		n    int
		what string
	}{
		{c.Missing, "missing"}, {c.Error, "failed"}, {c.Malformed, "malformed"}, {c.Duplicate, "duplicate"},
		{c.Unknown, "unknown"}, {c.Empty, "empty"}, {c.Truncated, "truncated"}, {c.Unparsed, "unparsed"}, {c.Abstained, "abstained"},
	} {
		if count.n > 0 {
			parts = append(parts, table.Count(count.n)+" "+count.what)
		}
	}
	return strings.Join(parts, ", ")
}

func (c Counts) complete() bool { return c.Missing+c.Error+c.Malformed == 0 }

// IncompleteError reports that answers are missing, failed or malformed.
type IncompleteError struct {
	Counts  Counts
	Details []string // an example of each kind of gap
}

// Error gives the counts, and the details a line each.
func (e *IncompleteError) Error() string {
	return strings.Join(append([]string{"the answers are incomplete: " + e.Counts.String()}, e.Details...), "\n  ")
}
