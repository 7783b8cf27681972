package benchmark

import (
	"errors"
	"math"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
)

// matricesFile is where several code bases keep each scan's axisAlignment: 16 numbers, row by row.
const matricesFile = "scans_axis_alignment_matrices.json"

// sqa3DPose returns an annotation's standpoint, or nil where it lacks a part.
func sqa3DPose(r *fileio.Record) *record.Pose {
	at, turn := r.Get("position"), r.Get("rotation")
	var n [7]float64
	for i, v := range []gjson.Result{at.Get("x"), at.Get("y"), at.Get("z"), turn.Get("_x"), turn.Get("_y"), turn.Get("_z"), turn.Get("_w")} {
		if v.Type != gjson.Number {
			return nil
		}
		n[i] = v.Num
	}
	return &record.Pose{Position: [3]float64(n[:3]), Rotation: [4]float64(n[3:])}
}

// viewpointOf takes a pose to the aligned frame, given where its origin lies there. The position is on the floor.
func viewpointOf(pose *record.Pose, alignment mgl64.Mat4, origin mgl64.Vec3) *record.Viewpoint {
	at := alignment.Mat3().Mul3x1(pose.Position).Add(origin)
	yaw := 2*math.Atan2(pose.Rotation[2], pose.Rotation[3]) + math.Atan2(alignment.At(1, 0), alignment.At(0, 0))
	round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 } // so that every processor writes the same bytes
	return &record.Viewpoint{
		Position: [3]float64{round(at[0]), round(at[1]), 0},
		Heading:  round(math.Mod(round(mgl64.RadToDeg(yaw)+180+720), 360)), // the agent faces along −x
	}
}

// estimateViewpoints uses the matrices in a folder, if it has them. Only the mesh gives a pose's origin,
// so it is taken to be that of the aligned frame, which ScanNet puts near the middle of the room.
func estimateViewpoints(probes []record.Probe, folder string) error {
	path := filepath.Join(folder, matricesFile)
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	records, err := fileio.ReadRecords(path)
	if err != nil {
		return err
	}
	if len(records) != 1 || records[0].Err != nil {
		return fileio.Errorf(path, 0, "is not one JSON object with a matrix for each scan")
	}
	matrices := map[string]mgl64.Mat4{}
	for _, f := range records[0].Fields {
		var m mgl64.Mat4
		numbers := f.Value.Array()
		for i := range min(len(numbers), len(m)) {
			m[i] = numbers[i].Num
		}
		if len(numbers) != len(m) || math.Abs(m.Det()-1) > 0.01 {
			return fileio.Errorf(path, 0, "%q is not the 16 numbers of a rotation and a shift", f.Name)
		}
		matrices[f.Name] = m.Transpose()
	}
	for i := range probes {
		p := &probes[i]
		if m, ok := matrices[p.SceneID]; ok && p.SourcePose != nil {
			p.Viewpoint = viewpointOf(p.SourcePose, m, mgl64.Vec3{})
			p.Viewpoint.Estimated = true
		}
	}
	return nil
}

// PlaceViewpoints gives each probe that has a source pose its exact viewpoint, where the paths hold the mesh
// of its scan as it was before alignment. Other probes stay as they are.
func PlaceViewpoints(probes []record.Probe, scans ...string) error {
	byScan, order := map[string][]*record.Probe{}, []string{}
	for i := range probes {
		if p := &probes[i]; p.SourcePose != nil && (p.Viewpoint == nil || p.Viewpoint.Estimated) {
			if byScan[p.SceneID] = append(byScan[p.SceneID], p); len(byScan[p.SceneID]) == 1 {
				order = append(order, p.SceneID)
			}
		}
	}
	if len(order) == 0 || len(scans) == 0 {
		return nil
	}
	folderOf, err := dataset.ScanFolders(scans)
	if err != nil {
		return err
	}
	for _, id := range order {
		if folder, ok := folderOf(id); ok {
			if err := placeIn(folder, byScan[id]); err != nil {
				return err
			}
		}
	}
	return nil
}

func placeIn(folder string, probes []*record.Probe) error {
	scan, err := dataset.Open(folder)
	if err != nil {
		return err
	}
	mesh, err := scan.Mesh()
	if err != nil || mesh.Origin != "" || mesh.Alignment == (mgl64.Mat4{}) || mesh.Alignment == mgl64.Ident4() { // the mesh may have been sampled or aligned already
		return err
	}
	origin := mgl64.TransformCoordinate(pointcloud.Bounds(mesh.Mesh.Points).Center(), mesh.Alignment)
	for _, p := range probes {
		p.Viewpoint = viewpointOf(p.SourcePose, mesh.Alignment, origin)
	}
	return nil
}
