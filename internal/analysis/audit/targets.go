package audit

import (
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// targets checks that the objects to be found are annotated, and are what the question file calls them, where it names them.
func (c *checker) targets(p *record.Probe, s *scene.Scene) Finding {
	var annotated []*scene.Object
	for _, id := range p.Objects {
		o := s.Object(id)
		switch {
		case o == nil && s.Exhaustive():
			return found(check.Contradicted, "the scan has no object %d", id)
		case o == nil:
			return notCheckable
		}
		annotated = append(annotated, o)
	}
	if len(annotated) == 0 || len(p.ObjectNames) != len(annotated) {
		return notCheckable
	}
	for i, o := range annotated {
		if name := p.ObjectNames[i]; !c.lexicon.IsA(o.Label, name) && !c.lexicon.IsA(name, o.Label) {
			return found(doubtful, "called %q, but annotated: %s", name, list(annotated[i:i+1]))
		}
	}
	return found(check.Supported, "annotated: %s", list(annotated))
}

// warnOfNoTargets says what a model earns by never giving a box.
func (r *Result) warnOfNoTargets() {
	asked, empty := 0, 0
	for i := range r.Items {
		p := r.Items[i].probe
		if ids, boxes, known := p.Targets(); known && p.Form == record.BoxForm {
			if asked++; len(ids)+len(boxes) == 0 {
				empty++
			}
		}
	}
	if empty > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("nothing fits %s of %s, so always saying so earns an F1 of %.2f at any IoU",
			table.Count(empty), table.Plural(asked, "description"), 100*float64(empty)/float64(asked)))
	}
}
