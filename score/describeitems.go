package score

import (
	"slices"
	"unicode/utf8"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
)

// FalseClaim is a part of a description that the annotation contradicts.
type FalseClaim struct {
	Start, End int // in bytes
	Why        string
	Objects    []int // the ids of the objects that show it
	// Absent is the class that it names, where its fault is that the scan has none.
	Absent string
}

func (it *item) falseClaims() (found []FalseClaim) {
	if it.findings == nil {
		return nil
	}
	for _, f := range slices.Concat(it.findings.Mentions, it.findings.Claims) {
		if f.Verdict == check.Contradicted {
			claim := FalseClaim{Start: f.Start, End: f.End, Why: f.Evidence, Objects: f.Objects}
			if f.Absent {
				claim.Absent = f.Subject
			}
			found = append(found, claim)
		}
	}
	slices.SortStableFunc(found, func(a, b FalseClaim) int { return a.Start - b.Start })
	return found
}

// A claimRow is a mention or a claim in an items file. Its span counts characters, as Python does.
type claimRow struct {
	Kind     claims.Kind   `json:"kind"`
	Subject  string        `json:"subject"`
	Value    string        `json:"value,omitempty"`
	Anchors  []string      `json:"anchors,omitempty"`
	Negated  bool          `json:"negated,omitempty"`
	Start    int           `json:"start"`
	End      int           `json:"end"`
	Text     string        `json:"text"`
	Verdict  check.Verdict `json:"verdict"`
	Evidence string        `json:"evidence"`
	Objects  []int         `json:"objects"`
}

// addFindings adds to a description's row its classes, and its mentions and claims in the order of the text.
func (it *item) addFindings(row *fileio.Row) {
	if it.findings == nil {
		return
	}
	claims := []claimRow{}
	for _, f := range slices.Concat(it.findings.Mentions, it.findings.Claims) {
		start := utf8.RuneCountInString(it.answer[:f.Start])
		claims = append(claims, claimRow{
			f.Kind, f.Subject, f.Value, f.Anchors, f.Negated, start, start + utf8.RuneCountInString(f.Text),
			f.Text, f.Verdict, f.Evidence, append([]int{}, f.Objects...),
		})
	}
	slices.SortStableFunc(claims, func(a, b claimRow) int { return a.Start - b.Start })
	row.Add("scene_id", it.SceneID)
	row.Add("named", append([]string{}, it.findings.Named...))
	row.Add("absent", append([]string{}, it.findings.Absent...))
	row.Add("claims", claims)
}
