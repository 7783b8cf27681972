package film

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/edit"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
)

// ProbeFrames is how many frames each side of a pair or a dialogue has, unless another number is asked for.
const ProbeFrames = 8

// Why a group of probes is left out.
const (
	noMesh      = "the scene has no mesh to draw"
	editUnseen  = "no frames within the limit plainly show what was edited"
	askedUnseen = "no frames within the limit show all that is asked about"
)

// Probes films each group of probes that is about one of the edited scenes in dir, and gives every probe of it a
// clip in dir's [Folder]. All sides of a group have the same poses, the unedited one too. Sources hold the scans.
//
// A group whose frames cannot show the edit, and the objects that it asks about, is left out and counted by reason.
// Other probes stay as they are, to be shown real frames. If there are none at all, they are drawn too.
func Probes(probes []record.Probe, dir string, sources []string, o Options) (kept []record.Probe, skipped map[string]int, err error) {
	c := crew{options: o, dir: dir, written: map[string]bool{}}
	if c.changes, err = edit.ReadChanges(dir); err != nil || len(c.changes) == 0 && len(o.Frames) > 0 {
		return probes, nil, err
	}
	if len(c.changes) > 0 {
		sources = append(slices.Clone(sources), dir)
	}
	if c.locate, err = dataset.ScanFolders(sources); err != nil {
		return nil, nil, err
	}
	probes, skipped = slices.Clone(probes), map[string]int{}
	bySource, dropped := c.groupsBySource(probes), map[string]bool{}
	for _, source := range slices.Sorted(maps.Keys(bySource)) {
		reasons, err := c.filmRoom(source, bySource[source])
		if err != nil {
			return nil, nil, err
		}
		for group, reason := range reasons {
			if !dropped[group] {
				dropped[group] = true
				skipped[reason]++
			}
		}
	}
	if c.clouds > 0 {
		o.Warn(fmt.Sprintf("the frames of %s are drawn from clouds, in which small or dark things are hard to make out; look at some, or give the meshes", table.Plural(c.clouds, "scan")))
	}
	if c.walks > 0 && len(o.Frames) > 0 {
		o.Warn(fmt.Sprintf("no frames were found of %s, so their edits are drawn along a generated walk", table.Plural(c.walks, "scan")))
	}
	if c.unpainted > 0 {
		o.Warn(fmt.Sprintf("there are no photographs with depth to paint for %s, so they are drawn", table.Plural(c.unpainted, "recolouring")))
	}
	return slices.DeleteFunc(probes, func(p record.Probe) bool { return dropped[p.Group] }), skipped, nil
}

// A crew films the groups of one set of probes.
type crew struct {
	options Options
	dir     string
	changes map[string]edit.Change
	locate  func(sceneID string) (path string, ok bool)

	written                  map[string]bool // clips
	walks, clouds, unpainted int
}

// groupsBySource returns the groups to film, by the scan whose path they take. One that spans rooms is split.
func (c *crew) groupsBySource(probes []record.Probe) map[string][][]*record.Probe {
	bySource := map[string][][]*record.Probe{}
	for _, group := range lo.PartitionBy(lo.ToSlicePtr(probes), func(p *record.Probe) string { return p.Group }) {
		if p, ok := lo.Find(group, func(p *record.Probe) bool { return p.Image == "" && c.changes[p.SceneID].Source != "" }); ok {
			source := c.changes[p.SceneID].Source
			bySource[source] = append(bySource[source], group)
		} else if len(c.options.Frames) == 0 {
			for _, side := range lo.PartitionBy(group, func(p *record.Probe) string { return p.SceneID }) {
				if id := side[0].SceneID; id != "" && side[0].Image == "" {
					bySource[id] = append(bySource[id], side)
				}
			}
		}
	}
	return bySource
}

// filmRoom films the groups of one source, and returns why it has left out any.
func (c *crew) filmRoom(source string, groups [][]*record.Probe) (reasons map[string]string, err error) {
	reasons = map[string]string{}
	original, err := c.stage(source)
	if err != nil {
		return nil, err
	}
	if original == nil {
		return lo.SliceToMap(groups, func(g []*record.Probe) (string, string) { return g[0].Group, noMesh }), nil
	}
	p, err := c.options.path(original, false, max(c.options.MaxFrames, WalkFrames))
	if err != nil {
		return nil, err
	}
	if p.floor != nil {
		c.walks++
	}
	if original.cloud {
		c.clouds++
	}
	for _, group := range groups {
		reason, err := c.filmGroup(group, source, original, p)
		if err != nil {
			return nil, err
		}
		if reason != "" {
			reasons[group[0].Group] = reason
		}
	}
	return reasons, nil
}

// stage returns nil for a scene without a mesh.
func (c *crew) stage(id string) (*stage, error) {
	if path, ok := c.locate(id); ok {
		return readStage(path, c.options.Frame)
	}
	return nil, nil
}

func (c *crew) filmGroup(group []*record.Probe, source string, original *stage, p path) (reason string, err error) {
	scenes := lists.Distinct(lists.Map(group, func(p *record.Probe) string { return p.SceneID }))
	var touched []int
	recolored := true
	for _, id := range scenes {
		if change, ok := c.changes[id]; ok {
			touched, recolored = append(touched, change.Objects...), recolored && change.Op == edit.Recolor
		}
	}
	sides := make([]side, len(scenes))
	for i, id := range scenes {
		s := &sides[i]
		if s.stage, s.edited = original, touched; id != source {
			if s.stage, err = c.stage(id); s.stage == nil {
				return noMesh, err
			}
			s.edited = renumbered(touched, c.changes[id].IDs)
		}
		for _, p := range group {
			if p.SceneID == id {
				s.mentioned = append(s.mentioned, p.Objects...)
			}
		}
	}
	t := c.options.plan(p, sides, recolored, cmp.Or(c.options.MaxFrames, ProbeFrames))
	switch {
	case slices.ContainsFunc(t.missed, func(s subject) bool { return s.plain == plainEdit }):
		return editUnseen, nil
	case len(t.missed) > 0:
		return askedUnseen, nil
	case c.options.Paint && recolored && !t.painted:
		c.unpainted++
	}
	for i, id := range scenes {
		clip := id + "_" + t.digest(scenes)
		if !c.written[clip] {
			if _, err := t.shoot(filepath.Join(c.dir, Folder, clip), sides[i]); err != nil {
				return "", err
			}
			c.written[clip] = true
		}
		for _, p := range group {
			if p.SceneID == id {
				p.Clip, p.Frames = clip, names(t.frames)
				p.Tags = lo.Assign(p.Tags, map[string]string{record.LookTag: lo.Ternary(t.painted, "painted", "drawn")})
			}
		}
	}
	return "", nil
}

// digest tells a take of some scenes from any other, so that a folder can hold the clips of several probe sets.
func (t *take) digest(scenes []string) string {
	text := fmt.Appendln(nil, scenes, t.painted, t.frames[0].Color)
	for _, f := range t.frames {
		text = append(append(text, f.Name...), matrixText(f.Pose, " ")...)
	}
	return fmt.Sprintf("%.4x", sha256.Sum256(text))
}
