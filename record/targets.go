package record

import (
	"fmt"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// TargetsTag marks a probe for a box that may have any number of targets, and says how many: "zero", "single" or "multiple".
const TargetsTag = "targets"

// Pointing returns the answer that names objects by their ids, or says that nothing fits where there are none.
func Pointing(ids []int) string { return reply.Located{IDs: ids}.String() }

// Locates reports whether a probe's reply is held against where its targets are.
func (p *Probe) Locates() bool { return p.Form == BoxForm || p.Form == CaptionForm }

// Targets returns what a probe that [Probe.Locates] is about: the ids of annotated objects, or else boxes. They are its
// Objects, or for a box those of all its answers. The answer "none" says that nothing fits. Known is false where it has no truth.
func (p *Probe) Targets() (ids []int, boxes []pointcloud.Box, known bool) {
	if len(p.Objects) > 0 || p.Form != BoxForm || len(p.Answers) == 0 {
		return p.Objects, nil, len(p.Objects) > 0
	}
	found, fault := reply.Boxes(strings.Join(p.Answers, ", "), false)
	return found.IDs, found.Boxes, fault == ""
}

func (p *Probe) checkTargets() error {
	ids, _, known := p.Targets()
	switch {
	case len(p.Answers) == 0:
	case p.Form == BoxForm && !known:
		return fmt.Errorf(`probe %q has the form %q, but its answers are %.80q; write each box as [x, y, z, dx, dy, dz], list the ids in "objects", or answer %q`,
			p.ID, p.Form, p.Answers, reply.Nowhere)
	case p.Form == CaptionForm && len(ids) != 1:
		return fmt.Errorf(`probe %q has the form %q and %d objects; give the id of the one that it describes in "objects"`, p.ID, p.Form, len(ids))
	}
	return nil
}
