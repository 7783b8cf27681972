package score

import "github.com/sceneprobe/sceneprobe/record"

// A group is the items that are judged together.
type group struct {
	original *item
	variants []*item
	repeat   *item
	gaps     int // variants without an answer
}

// members returns the original, then the variants.
func (g *group) members() []*item { return append([]*item{g.original}, g.variants...) }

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
	for _, g := range r.groups {
		if g.original.form == textForm && isPair(g.original.Probe) {
			var answers []string
			for _, it := range g.members() {
				answers = append(answers, it.Answers...)
			}
			for _, it := range g.members() {
				it.pairAnswers = answers
			}
		}
	}
}
