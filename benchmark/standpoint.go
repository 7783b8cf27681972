package benchmark

import (
	"cmp"
	"errors"
	"maps"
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

// A poseFrame is a scan's alignment, and where the origin of SQA3D's poses lies in the aligned frame.
type poseFrame struct {
	alignment mgl64.Mat4
	origin    mgl64.Vec3
}

// yaw is the angle by which the alignment turns the scan, in radians.
func (f *poseFrame) yaw() float64 { return math.Atan2(f.alignment.At(1, 0), f.alignment.At(0, 0)) }

// viewpointOf takes a pose to the aligned frame. The position is on the floor.
func (f *poseFrame) viewpointOf(pose *record.Pose) *record.Viewpoint {
	at := f.alignment.Mat3().Mul3x1(pose.Position).Add(f.origin)
	yaw := 2*math.Atan2(pose.Rotation[2], pose.Rotation[3]) + f.yaw()
	round := func(x float64) float64 { return math.Round(x*1e4) / 1e4 } // so that every processor writes the same bytes
	return &record.Viewpoint{
		Position: [3]float64{round(at[0]), round(at[1]), 0},
		Heading:  round(math.Mod(round(mgl64.RadToDeg(yaw)+180+720), 360)), // the agent faces along −x
	}
}

// poseOf is the inverse of viewpointOf. The height is 0, as in SQA3D's files.
func (f *poseFrame) poseOf(v *record.Viewpoint) *record.Pose {
	at := f.alignment.Mat3().Transpose().Mul3x1(mgl64.Vec3(v.Position).Sub(f.origin))
	sin, cos := math.Sincos((mgl64.DegToRad(v.Heading-180) - f.yaw()) / 2)
	return &record.Pose{
		Position: [3]float64{mgl64.Round(at[0], 4), mgl64.Round(at[1], 4)},
		Rotation: [4]float64{2: mgl64.Round(sin, 8), 3: mgl64.Round(cos, 8)},
	}
}

// readFrames reads a file of matrices. Only the mesh gives a pose's origin, so it is taken to be that of
// the aligned frame, which ScanNet puts near the middle of the room.
func readFrames(path string) (map[string]*poseFrame, error) {
	records, err := fileio.ReadRecords(path)
	if err != nil {
		return nil, err
	}
	if len(records) != 1 || records[0].Err != nil {
		return nil, fileio.Errorf(path, 0, "is not one JSON object with a matrix for each scan")
	}
	frames := map[string]*poseFrame{}
	for _, f := range records[0].Fields {
		var m mgl64.Mat4
		numbers := f.Value.Array()
		for i := range min(len(numbers), len(m)) {
			m[i] = numbers[i].Num
		}
		if len(numbers) != len(m) || math.Abs(m.Det()-1) > 0.01 {
			return nil, fileio.Errorf(path, 0, "%q is not the 16 numbers of a rotation and a shift", f.Name)
		}
		frames[f.Name] = &poseFrame{alignment: m.Transpose()}
	}
	return frames, nil
}

// meshFrame returns the exact frame of a raw scan, or nil if its mesh may have been sampled or aligned already.
func meshFrame(folder string) (*poseFrame, error) {
	scan, err := dataset.Open(folder)
	if err != nil {
		return nil, err
	}
	mesh, err := scan.Mesh()
	if err != nil || mesh.Origin != "" || mesh.Alignment == (mgl64.Mat4{}) || mesh.Alignment == mgl64.Ident4() {
		return nil, err
	}
	return &poseFrame{mesh.Alignment, mgl64.TransformCoordinate(pointcloud.Bounds(mesh.Mesh.Points).Center(), mesh.Alignment)}, nil
}

// poseFrames looks a scan's frame up in folders of raw scans, and then in files of matrices. It gives nil for one that is in neither.
func poseFrames(paths []string) (func(sceneID string) (*poseFrame, error), error) {
	var folders []string
	estimated, exact := map[string]*poseFrame{}, map[string]*poseFrame{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			folders = append(folders, path)
			continue
		}
		frames, err := readFrames(path)
		if err != nil {
			return nil, err
		}
		maps.Copy(estimated, frames)
	}
	folderOf, err := dataset.ScanFolders(folders)
	return func(id string) (_ *poseFrame, err error) {
		if _, tried := exact[id]; !tried {
			exact[id] = nil
			if folder, ok := folderOf(id); ok {
				exact[id], err = meshFrame(folder)
			}
		}
		return cmp.Or(exact[id], estimated[id]), err
	}, err
}

// estimateViewpoints uses the matrices in a folder, if it has them.
func estimateViewpoints(probes []record.Probe, folder string) error {
	path := filepath.Join(folder, matricesFile)
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return nil
	}
	frames, err := readFrames(path)
	for i := range probes {
		if p := &probes[i]; frames[p.SceneID] != nil && p.SourcePose != nil {
			p.Viewpoint = frames[p.SceneID].viewpointOf(p.SourcePose)
			p.Viewpoint.Estimated = true
		}
	}
	return err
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
	frame, err := meshFrame(folder)
	if frame == nil {
		return err
	}
	for _, p := range probes {
		p.Viewpoint = frame.viewpointOf(p.SourcePose)
	}
	return nil
}
