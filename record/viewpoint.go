package record

import (
	"encoding/json"
	"errors"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// Viewpoint is where a question is asked from, in the scene's axis-aligned frame.
type Viewpoint struct {
	Position [3]float64 `json:"position"` // in metres
	Heading  float64    `json:"heading"`  // in degrees anticlockwise from +x
	// Estimated marks a position that was placed without the scan's mesh. The heading is exact even so.
	Estimated bool `json:"estimated,omitempty"`
}

// Pose is a standpoint as SQA3D's files give it. Its frame is that of the unaligned mesh, moved so that the
// centre of its bounding box is the origin, and the agent faces along −x before the rotation.
type Pose struct {
	Position [3]float64 `json:"position"`
	Rotation [4]float64 `json:"rotation"` // a quaternion: x, y, z, w
}

// readStandpoint reads the probe's viewpoint and source pose. Neither may lack a part, since zeros would pass for a place.
func (p *Probe) readStandpoint(r *fileio.Record) error {
	if v := r.Nested("viewpoint"); v.IsObject() {
		if len(v.Get("position").Array()) != 3 || v.Get("heading").Value() == nil || json.Unmarshal([]byte(v.Raw), &p.Viewpoint) != nil {
			return errors.New(`"viewpoint" must have a "position" of three numbers and a "heading" in degrees`)
		}
	}
	if v := r.Nested("source_pose"); v.IsObject() {
		if len(v.Get("position").Array()) != 3 || len(v.Get("rotation").Array()) != 4 || json.Unmarshal([]byte(v.Raw), &p.SourcePose) != nil {
			return errors.New(`"source_pose" must have a "position" of three numbers and a "rotation" of four`)
		}
	}
	return nil
}
