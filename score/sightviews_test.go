package score

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// viewPairs sets each class against the next, twice, in one room. A frame shows one class.
func viewPairs(classes int) (probes []record.Probe) {
	for i := range 2 * classes {
		shown := [2]int{i % classes, (i + 1) % classes}
		for asked, class := range shown {
			for side, role := range []record.Role{record.Original, record.Variant} {
				p := probeIn("scene0000_00", fmt.Sprintf("Can you see a thing %d?", class), map[bool]string{true: "yes", false: "no"}[side == asked])
				p.Kind, p.Role, p.Group, p.Frames = record.Seen, role, fmt.Sprint(i, "/", asked), []string{fmt.Sprint(i, "/", side)}
				p.ID, p.Tags = p.Group+string(role), map[string]string{record.PairTag: record.ViewPair, record.ClassTag: fmt.Sprint(class)}
				probes = append(probes, p)
			}
		}
	}
	return probes
}

func TestViewsOfOneRoomAreJudgedOverTheirClasses(t *testing.T) {
	probes := viewPairs(12)
	r := mustScore(t, probes, replies(probes, truthOf), Options{})
	if m := r.Metrics[Sight]; r.Verdict != Looks || m.Rooms != 1 || !(m.Low > 50 && m.Low < 100) || !strings.Contains(r.Finding, "1 room only") {
		t.Errorf("%+v: %s", m, r.Finding)
	}
	few := viewPairs(4)
	if r := mustScore(t, few, replies(few, truthOf), Options{}); r.Verdict != Unknown {
		t.Errorf("on four classes: %s", r.Finding)
	}
}

func TestGuessersOfViewsSeldomPass(t *testing.T) {
	const runs = 100
	probes, rng := viewPairs(12), rand.New(rand.NewPCG(1, 2))
	for name, key := range map[string]func(*record.Probe) string{
		"afresh":             func(p *record.Probe) string { return p.ID },
		"by the frame alone": func(p *record.Probe) string { return p.Frames[0] },
	} {
		passed := 0
		for range runs {
			said := map[string]string{}
			r := mustScore(t, probes, replies(probes, func(p *record.Probe) string {
				if said[key(p)] == "" {
					said[key(p)] = []string{"yes", "no"}[rng.IntN(2)]
				}
				return said[key(p)]
			}), Options{})
			passed += int(oneIf(r.Verdict == Looks))
		}
		if t.Logf("%s: %d of %d", name, passed, runs); passed > runs/20 {
			t.Errorf("a guesser that answers %s looks in %d of %d runs", name, passed, runs)
		}
	}
}
