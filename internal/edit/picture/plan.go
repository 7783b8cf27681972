// Package picture plans edits to pictures, and has a user's image editor carry them out.
package picture

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Version is that of the plan record.
const Version = 1

// PlanFile is the name of the edit plan within the folder of edited pictures.
const PlanFile = "edit_plan.jsonl"

// The operations.
const (
	Remove  = "remove"  // Old is the object's name
	Recolor = "recolor" // Old and New are colours
	Swap    = "swap"    // Old and New are names
)

// Box is left, top, right and bottom, in pixels from a picture's top left corner.
type Box [4]int

// BoxOf returns the box of an object in a picture's scene.
func BoxOf(b pointcloud.Box) Box {
	return Box{int(b.Min[0]), int(b.Min[1]), int(b.Max[0]), int(b.Max[1])}
}

// Plan is one edit to one picture.
type Plan struct {
	Image  string `json:"image"`  // the source's name within the folder of pictures
	Output string `json:"output"` // the result's name within the folder of edited pictures
	Box    Box    `json:"box"`
	Op     string `json:"op"`
	Old    string `json:"old"`
	New    string `json:"new"`
	Object string `json:"object,omitempty"` // the name of what is in the box, for a recolouring's instruction
}

// line is a plan as it is written.
type line struct {
	V int `json:"v"`
	Plan
}

// instruction words the plan for an editor that takes a prompt.
func (p *Plan) instruction() string {
	switch {
	case p.Op == Remove:
		return fmt.Sprintf("Remove the %s.", p.Old)
	case p.Op == Swap:
		return fmt.Sprintf("Replace the %s with: %s.", p.Old, p.New)
	case p.Object != "":
		return fmt.Sprintf("Make the %s %s %s.", p.Old, p.Object, p.New)
	}
	return fmt.Sprintf("Change the color from %s to %s.", p.Old, p.New)
}

// distinct checks the plans and drops repeats.
func distinct(plans []Plan) (kept []Plan, err error) {
	byOutput := map[string]Plan{}
	for _, p := range plans {
		switch earlier, seen := byOutput[p.Output]; {
		case !filepath.IsLocal(p.Image) || !filepath.IsLocal(p.Output):
			return nil, fmt.Errorf("the picture %q or its edit %q lies outside its folder; give the picture a plain name", p.Image, p.Output)
		case p.Image == p.Output || seen && earlier != p:
			return nil, fmt.Errorf("two different pictures are both named %q; give each edit a name of its own", p.Output)
		case !slices.Contains([]string{Remove, Recolor, Swap}, p.Op):
			return nil, fmt.Errorf("%s: unknown operation %q; use remove, recolor or swap", p.Output, p.Op)
		case !seen:
			byOutput[p.Output], kept = p, append(kept, p)
		}
	}
	return kept, nil
}

// writePlan writes the folder's plan. An earlier plan's edits stay in it if their pictures exist, so
// that the result of one edit never passes for that of another.
func writePlan(dir string, plans []Plan) error {
	path := filepath.Join(dir, PlanFile)
	var records []fileio.Record
	if info, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) && (err != nil || info.Size() > 0) {
		if records, err = fileio.ReadRecords(path); err != nil {
			return err
		}
	}
	lines, byOutput := make([]line, len(plans)), map[string]Plan{}
	for i, p := range plans {
		lines[i], byOutput[p.Output] = line{Version, p}, p
	}
	for _, r := range records {
		var old line
		if r.Err != nil || json.Unmarshal([]byte(r.Raw), &old) != nil || old.V > Version {
			return fileio.Errorf(path, r.Line, "not an edit that this sceneprobe can read; give Options.Dir another folder")
		}
		switch p, again := byOutput[old.Output]; {
		case imagefile.Find([]string{dir}, old.Output) == "":
		case !again:
			lines = append(lines, old)
		case p != old.Plan:
			return fileio.Errorf(path, r.Line, "%s was made by another edit than the one now planned; give Options.Dir another folder", old.Output)
		}
	}
	slices.SortFunc(lines, func(a, b line) int { return strings.Compare(a.Output, b.Output) })
	return fileio.UpdateFile(path, func(w io.Writer) error { return fileio.EncodeLines(w, lines) })
}
