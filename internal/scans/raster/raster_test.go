package raster

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/measure"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

func randomVec(r *rand.Rand, size float64) pointcloud.Vec {
	return pointcloud.Vec{r.NormFloat64(), r.NormFloat64(), r.NormFloat64()}.Mul(size)
}

// litter returns triangles of all sizes around a camera, some of which pass behind it, and the camera.
func litter(r *rand.Rand) (mesh *pointcloud.Mesh, owners []int32, pose mgl64.Mat4, k dataset.Intrinsics) {
	mesh, far := &pointcloud.Mesh{}, randomVec(r, 1000)
	for i := range 1 + r.IntN(300) {
		at, size := randomVec(r, 2).Add(far), math.Pow(10, 2*r.Float64()-1.7)
		for range 3 {
			mesh.Points, owners = append(mesh.Points, at.Add(randomVec(r, size))), append(owners, r.Int32N(6)-1)
			mesh.Colors = append(mesh.Colors, [3]uint8{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32())})
		}
		mesh.Faces = append(mesh.Faces, [3]int{3 * i, 3*i + 1, 3*i + 2})
	}
	pose = mgl64.Translate3D(far.Elem()).Mul4(mgl64.HomogRotate3D(7*r.Float64(), randomVec(r, 1).Normalize()))
	k = dataset.Intrinsics{Width: 1 + r.IntN(50), Height: 1 + r.IntN(40), Fx: 15 + 30*r.Float64(), Fy: 15 + 30*r.Float64(), Cx: 30 * r.Float64(), Cy: 20 * r.Float64()}
	return mesh, owners, pose, k
}

// cast is the slow oracle: it tries one ray on every face.
func cast(mesh *pointcloud.Mesh, eye, ray pointcloud.Vec) (face int, depth float64, weights [3]float64) {
	face, depth = -1, math.Inf(1)
	for i, f := range mesh.Faces {
		p := mesh.Points[f[0]]
		x := mgl64.Mat3FromCols(mesh.Points[f[1]].Sub(p), mesh.Points[f[2]].Sub(p), ray.Mul(-1)).Inv().Mul3x1(eye.Sub(p))
		if x[0] >= 0 && x[1] >= 0 && x[0]+x[1] <= 1 && x[2] > 0 && x[2] < depth {
			face, depth, weights = i, x[2], [3]float64{1 - x[0] - x[1], x[0], x[1]}
		}
	}
	return face, depth, weights
}

func TestPixelsAreThoseOfRayCasting(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	hits, wrong := 0, 0
	for range 20 {
		mesh, owners, pose, k := litter(r)
		c := NewModel(mesh, owners).NewCanvas()
		c.Draw(pose, k)
		picture := c.Shade(nil, mesh.Colors, color.RGBA{})
		for i := range c.Face {
			x, y := i%k.Width, i/k.Width
			face, depth, weights := cast(mesh, pose.Col(3).Vec3(), pose.Mat3().Mul3x1(k.Unproject(float64(x), float64(y), 1)))
			if face != int(c.Face[i]) {
				wrong++
			} else if face >= 0 {
				hits++
				f, green := mesh.Faces[face], 0.0
				for corner, w := range weights {
					green += w * float64(mesh.Colors[f[corner]][1])
				}
				if c.Owner(i) != owners[f[slices.Index(weights[:], slices.Max(weights[:]))]] ||
					math.Abs(float64(c.Depth[i])/depth-1) > 1e-3 || math.Abs(float64(picture.RGBAAt(x, y).G)-green) > 0.51 {
					wrong++
				}
			}
		}
	}
	if hits < 2000 || wrong > hits/1000 { // a ray along an edge may go either way
		t.Errorf("%d pixels differ from ray casting, and %d hit the same face", wrong, hits)
	}
}

// checkKernels fails unless every kernel draws the same bits, and counts the pixels that it draws.
func checkKernels(t *testing.T, m *Model, poses []mgl64.Mat4, k dataset.Intrinsics) {
	t.Helper()
	want, got := m.NewCanvas(), m.NewCanvas()
	want.kernels = available[0]
	for _, pose := range poses {
		want.Draw(pose, k)
		counts := make([]int32, m.nOwners)
		for i := range want.Face {
			if owner := want.Owner(i); owner >= 0 {
				counts[owner]++
			}
		}
		for _, got.kernels = range available {
			if got.Draw(pose, k); !slices.Equal(got.Depth, want.Depth) || !slices.Equal(got.Face, want.Face) || !slices.Equal(got.Point, want.Point) {
				t.Fatalf("%s draws another picture than the portable kernels", got.kernels.name)
			}
			if counted := got.Count(pose, k); !slices.Equal(counted, counts) {
				t.Fatalf("%s counts %v, and draws %v", got.kernels.name, counted, counts)
			}
		}
	}
}

func TestAllKernelsGiveTheSameBits(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for i := range 300 {
		mesh, owners, pose, k := litter(r)
		switch v := r.IntN(len(mesh.Points)); i % 8 {
		case 0:
			mesh.Points[v][r.IntN(3)] = []float64{math.NaN(), math.Inf(1), 1e15, 1e30, 1e300}[r.IntN(5)]
		case 1:
			mesh.Points[v] = pose.Col(3).Vec3()
		case 2:
			mesh.Faces[0][1] = 0
		case 3:
			pose[12+r.IntN(3)] = math.Pow(10, 40*r.Float64())
		}
		checkKernels(t, NewModel(mesh, owners), []mgl64.Mat4{pose}, k)
	}
	checkKernels(t, NewModel(&pointcloud.Mesh{}, nil), []mgl64.Mat4{mgl64.Ident4()}, dataset.Intrinsics{Width: 5, Height: 3, Fx: 1, Fy: 1})
}

// Every pixel's centre lies on a corner or an edge of this wall, where a crack would show.
func TestSharedEdgesLeaveNoCrack(t *testing.T) {
	const side = 40
	mesh := &pointcloud.Mesh{}
	for i := range side * side {
		mesh.Points = append(mesh.Points, pointcloud.Vec{float64(i%side-side/2) * 0.1, float64(i/side-side/2) * 0.1, 3})
		if i%side > 0 && i >= side {
			mesh.Faces = append(mesh.Faces, [3]int{i, i - 1, i - side}, [3]int{i - 1, i - side, i - side - 1})
		}
	}
	k := dataset.Intrinsics{Width: 61, Height: 61, Fx: 60, Fy: 60, Cx: 30.25, Cy: 30}
	c := NewModel(mesh, make([]int32, len(mesh.Points))).NewCanvas()
	for _, shift := range [][2]float64{{30.25, 30}, {30, 30.25}, {30.5, 30.5}, {30, 30}} {
		k.Cx, k.Cy = shift[0], shift[1]
		if got := c.Count(mgl64.Ident4(), k)[0]; got != 61*61 {
			t.Errorf("with the centre at %v, the wall covers %d of %d pixels", shift, got, 61*61)
		}
	}
	if n := testing.AllocsPerRun(3, func() { c.Count(mgl64.Ident4(), k); c.Draw(mgl64.Ident4(), k) }); n != 0 {
		t.Errorf("a frame takes %v allocations", n)
	}
}

func realWalk(tb testing.TB) (*Model, []dataset.Frame) {
	tb.Helper()
	scan, err := dataset.Open(testenv.Data(tb, "scannet/scans/scene0000_00"))
	if err != nil {
		tb.Fatal(err)
	}
	mesh, err := scan.Mesh()
	if err != nil {
		tb.Fatal(err)
	}
	frames, err := dataset.FrameSource{Path: testenv.Data(tb, "frames/posed_images"), ID: mesh.ID, Mesh: mesh}.Read()
	if err != nil {
		tb.Fatal(err)
	}
	s, _ := measure.Scene(mesh)
	return NewModel(mesh.Aligned(), measure.Owners(mesh, s.Objects)), frames.List
}

func TestRealDepthIsTheSensors(t *testing.T) {
	m, frames := realWalk(t)
	c := m.NewCanvas()
	var gaps []float64
	for _, f := range lists.Spaced(frames, 20) {
		sensed, err := f.DepthImage(nil)
		if err != nil {
			t.Fatal(err)
		}
		c.Draw(f.Pose, f.Depth)
		for i := 0; i < len(sensed); i += 37 {
			if sensed[i] > 0 && c.Depth[i] > 0 {
				gaps = append(gaps, math.Abs(float64(sensed[i]-c.Depth[i])))
			}
		}
	}
	slices.Sort(gaps)
	if len(gaps) < 100_000 || gaps[len(gaps)/2] > 0.02 {
		t.Errorf("the median of %d gaps is over 2 cm", len(gaps))
	}
	t.Logf("median gap %.2f cm over %d pixels", 100*gaps[len(gaps)/2], len(gaps))
	checkKernels(t, m, []mgl64.Mat4{frames[0].Pose, frames[40].Pose, frames[80].Pose}, frames[0].Depth)
}

func BenchmarkFrame(b *testing.B) {
	m, frames := realWalk(b)
	c := m.NewCanvas()
	each := func(name string, do func(f *dataset.Frame)) {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				do(&frames[i%len(frames)])
			}
		})
	}
	for _, c.kernels = range available {
		each("count/"+c.kernels.name, func(f *dataset.Frame) { c.Count(f.Pose, f.Depth) })
	}
	each("draw", func(f *dataset.Frame) { c.Draw(f.Pose, f.Depth) })
	picture := c.Shade(nil, nil, color.RGBA{})
	each("shade", func(*dataset.Frame) { picture = c.Shade(picture, m.mesh.Colors, color.RGBA{}) })
	each("model", func(*dataset.Frame) { NewModel(m.mesh, m.owners).ownerTags() })
}
