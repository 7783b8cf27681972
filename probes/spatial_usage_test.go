package probes_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/realdata"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
)

// purposes is the checker's own idea of what is made for each use, and of what else could serve. It owes
// nothing to the lexicon's uses.
var purposes = map[string]struct{ made, could *regexp.Regexp }{
	"sit on":          {ending("chair|couch|stool|bench|ottoman|recliner|loveseat|futon"), ending("seat|bed|toilet|table|desk|stairs|mattress")},
	"lie down on":     {ending("bed|couch|futon"), ending("bench|mattress|rug|recliner")},
	"put a drink on":  {ending("table|desk|counter|nightstand|island|bar|workbench"), ending("dresser|cabinet|shelf|bookshelf|stool|stand|windowsill")},
	"store things in": {ending("cabinet|dresser|wardrobe|closet|storage bin|storage container|chest|locker"), ending("box|shelf|bookshelf|basket|suitcase|nightstand|backpack")},
	"heat food with":  {ending("stove|oven|microwave"), ending("toaster|kettle|cooker")},
}

func ending(words string) *regexp.Regexp { return regexp.MustCompile(`(` + words + `)$`) }

// checkUse confirms that a thing of the answer's class is made for the use, and that by either measure it is
// well nearer than everything else that could serve.
func (r *reading) checkUse(answers []string) error {
	for use, p := range purposes {
		if !r.says(use) {
			continue
		}
		anchor := r.the[0]
		serves := func(o object) bool {
			return p.made.MatchString(words.Name(o.Label)) || p.could.MatchString(words.Name(o.Label))
		}
		if len(answers) != 1 || !p.made.MatchString(answers[0]) || serves(anchor) {
			return errors.New("not one answer that is made for the use, or the anchor would serve")
		}
		all := r.candidates()
		if !slices.ContainsFunc(all, func(o object) bool {
			return words.Name(o.Label) == answers[0] && !slices.ContainsFunc(all, func(u object) bool {
				return words.Name(u.Label) != answers[0] && serves(u) && min(gap(u, anchor)-gap(o, anchor), stride(u, anchor)-stride(o, anchor)) < 0.2
			})
		}) {
			return fmt.Errorf("no %s is plainly the nearest", answers[0])
		}
		return nil
	}
	return errors.New("an unknown use")
}

var onlyUsage = probes.SpatialOptions{Types: []string{"usage"}}

func TestSpatialUsageOnRealRooms(t *testing.T) {
	d := realdata.ScanNet(t, "")
	set := spatialProbes(t, d, onlyUsage)
	confirmSpatial(t, d, set, 150)
	for pair := range slices.Chunk(set, 2) {
		a, b := pair[0], pair[1]
		if a.Answers, b.Answers = b.Answers, a.Answers; checkPair(d, &a, &b) == nil {
			t.Errorf("%s passes with its answers swapped", a.Group)
		}
	}
}

func TestSpatialUsageComesOnlyWhenAskedFor(t *testing.T) {
	d := generatedScenes(60)
	set := spatialProbes(t, d, onlyUsage)
	confirmSpatial(t, d, set, 1)
	if slices.ContainsFunc(spatialProbes(t, d, probes.SpatialOptions{}), func(p record.Probe) bool {
		return p.Tags[record.TypeTag] == "usage"
	}) {
		t.Error("the default set holds usage")
	}
}
