package absence

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Listed reports whether the scan lists all that could be of the class in its room, so that a part of the room which
// holds none of the [Index.Suspects] lacks the class. No rescan may list more such things, and nobody may have written
// of a look-alike that the scan lacks. If there are rescans, one must give as many objects the label: else it is in doubt.
func (x *Index) Listed(s *scene.Scene, class string) bool {
	count := func(scan *scene.Scene, name string, least refer.Grade) int {
		return len(refer.Objects(x.lexicon, scan, name, least))
	}
	unlisted := func(named string) bool { return x.CouldBe(named, class) && count(s, named, refer.Kind) == 0 }
	if !x.deniable(s, class) || slices.ContainsFunc(x.named[s.RoomID()], unlisted) {
		return false
	}
	own, rescanned, confirmed := len(x.Could(s, class)), false, false
	for _, scan := range x.Scans(s) {
		if len(x.Could(scan, class)) > own {
			return false
		}
		if scan.ID != s.ID && scan.Covers(x.lexicon, class) {
			rescanned, confirmed = true, confirmed || count(scan, class, refer.Kind) >= count(s, class, refer.Same)
		}
	}
	return confirmed || !rescanned
}

// Suspects returns the scan's objects that are, or may be taken for, or may hold one of the class: those that
// [Index.CouldBe] one, furniture that one may be built into, and things without a name that have the size of one.
func (x *Index) Suspects(s *scene.Scene, class string) []*scene.Object {
	found, members := x.Could(s, class), refer.Objects(x.lexicon, s, class, refer.Kind)
	for i := range s.Objects {
		o := &s.Objects[i]
		passes := func(member *scene.Object) bool { return refer.PassesFor(o, member) }
		if x.mayHost(o, class) || !x.lexicon.Nameable(o.Label) && slices.ContainsFunc(members, passes) {
			found = lists.AddNew(found, o)
		}
	}
	return found
}
