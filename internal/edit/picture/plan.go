// Package picture plans edits to pictures, and has a user's image editor carry them out.
package picture

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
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

func (b Box) rect() image.Rectangle { return image.Rect(b[0], b[1], b[2], b[3]) }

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

// distinct checks the jobs and drops repeats.
func distinct(jobs []Job) (kept []Job, err error) {
	byOutput := map[string]Plan{}
	for _, j := range jobs {
		switch earlier, seen := byOutput[j.Output]; {
		case !filepath.IsLocal(j.Image) || !filepath.IsLocal(j.Output):
			return nil, fmt.Errorf("the picture %q or its edit %q lies outside its folder; give the picture a plain name", j.Image, j.Output)
		case j.Image == j.Output || seen && earlier != j.Plan:
			return nil, fmt.Errorf("two different pictures are both named %q; give each edit a name of its own", j.Output)
		case !slices.Contains([]string{Remove, Recolor, Swap}, j.Op):
			return nil, fmt.Errorf("%s: unknown operation %q; use remove, recolor or swap", j.Output, j.Op)
		case !seen:
			j.V = Version
			byOutput[j.Output], kept = j.Plan, append(kept, j)
		}
	}
	return kept, nil
}

// A folderPlan is the lines of a folder's plan, by the name of their result.
type folderPlan map[string]Job

// readPlan returns the earlier edits that were made or refused. They stay in the plan, so that the
// result of one edit never passes for that of another.
func (o *Options) readPlan(jobs []Job) (folderPlan, error) {
	path, plan := filepath.Join(o.Dir, PlanFile), folderPlan{}
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return plan, nil
	}
	records, err := fileio.ReadRecords(path)
	if err != nil {
		return nil, err
	}
	planned := map[string]Plan{}
	for _, j := range jobs {
		planned[j.Output] = j.Plan
	}
	for _, r := range records {
		var old Job
		if r.Err != nil || json.Unmarshal([]byte(r.Raw), &old) != nil || old.V > Version {
			return nil, fileio.Errorf(path, r.Line, "not an edit that this sceneprobe can read; give Options.Dir another folder")
		}
		p, again := planned[old.Output]
		switch other, exists := again && p != old.Plan, o.exists(&old); {
		case exists && other:
			return nil, fileio.Errorf(path, r.Line, "%s was made by another edit than the one now planned; give Options.Dir another folder", old.Output)
		case exists, old.Refused != "" && !other:
			plan[old.Output] = old
		}
	}
	return plan, nil
}

func (p folderPlan) lines() []Job {
	return slices.SortedFunc(maps.Values(p), func(a, b Job) int { return strings.Compare(a.Output, b.Output) })
}

func (p folderPlan) write(dir string) error {
	return fileio.UpdateFile(filepath.Join(dir, PlanFile), func(w io.Writer) error { return fileio.EncodeLines(w, p.lines()) })
}
