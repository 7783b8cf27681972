package score

import "github.com/sceneprobe/sceneprobe/record"

// A group is the items that are judged together.
type group struct {
	original *item
	variants []*item
	repeat   *item
	gaps     int // variants without an answer
}

// gather sorts the items into groups.
func (r *run) gather() {
	byName := map[string]*group{}
	for _, it := range r.items {
		if it.Role == record.Original && byName[it.Group] == nil {
			byName[it.Group] = &group{original: it}
			r.groups = append(r.groups, byName[it.Group])
		}
	}
	for i := range r.probes {
		if g := byName[r.probes[i].Group]; g != nil && r.probes[i].Role == record.Variant {
			g.gaps++
		}
	}
	for _, it := range r.items {
		switch g := byName[it.Group]; {
		case g == nil:
		case it.Role == record.Variant:
			g.variants = append(g.variants, it)
			g.gaps--
		case it.Role == record.Repeat && g.repeat == nil:
			g.repeat = it
		}
	}
}
