package pointcloud

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"testing"
)

func triangleSoup(rng *rand.Rand, faces int) *Mesh {
	m := &Mesh{}
	for i := range 3 * faces {
		m.Points = append(m.Points, Vec{rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()})
		m.Colors = append(m.Colors, [3]uint8{uint8(rng.Uint32()), uint8(rng.Uint32()), uint8(rng.Uint32())})
		if i%3 == 0 {
			m.Faces = append(m.Faces, [3]int{i, i + 1, i + 2})
		}
	}
	return m
}

func mustRender(t testing.TB, m *Mesh, o RenderOptions) *Picture {
	t.Helper()
	p, err := Render(m, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// castRay is the oracle: it meets the ray through (x, y) with the plane of every face.
func castRay(m *Mesh, o RenderOptions, x, y float64) (color Vec, depth float64) {
	c := o.Camera
	forward := c.At.Sub(c.Eye).Normalize()
	right := forward.Cross(Vec{0, 0, 1}).Normalize()
	offset := right.Mul(x - float64(o.Width)/2).Add(right.Cross(forward).Mul(float64(o.Height)/2 - y)).Mul(1 / float64(o.Width))
	from, ray := c.Eye, forward.Add(offset.Mul(2*math.Tan(c.FOV/2*math.Pi/180)))
	if c.Span > 0 {
		from, ray = c.Eye.Add(offset.Mul(c.Span)), forward
	}
	depth = math.Inf(1)
	for _, f := range m.Faces {
		a := m.Points[f[0]]
		normal := m.Points[f[1]].Sub(a).Cross(m.Points[f[2]].Sub(a))
		d := a.Sub(from).Dot(normal) / ray.Dot(normal)
		hit := from.Add(ray.Mul(d))
		if d < 0.05 || d >= depth || o.Ceiling != nil && hit[2] > *o.Ceiling || o.Sides == FrontSides && ray.Dot(normal) > 0 {
			continue
		}
		mix, inside := Vec{}, true
		for k, point := range f {
			w := m.Points[f[(k+1)%3]].Sub(hit).Cross(m.Points[f[(k+2)%3]].Sub(hit)).Dot(normal) / normal.LenSqr()
			rgb := m.Colors[point]
			mix, inside = mix.Add(Vec{float64(rgb[0]), float64(rgb[1]), float64(rgb[2])}.Mul(w)), inside && w >= 0
		}
		if inside {
			color, depth = mix, d
		}
	}
	return color, depth
}

func TestRenderMatchesRayCasting(t *testing.T) {
	for seed := range uint64(32) {
		m := triangleSoup(rand.New(rand.NewPCG(seed, 1)), 20)
		// The eye is among the triangles, so many cross the near plane.
		o := RenderOptions{Camera: Camera{Eye: m.Points[0].Add(Vec{0.2, 0.1, 0.3}), FOV: 90}, Width: 24, Height: 17, Sides: Sides(seed & 1)}
		o.Camera.Span = float64(seed & 2)
		if seed&4 != 0 {
			o.Ceiling = new(0.3)
		}
		p := mustRender(t, m, o)
		for i, got := range p.Depth {
			var sum, color Vec
			var depth float64
			for _, s := range [][2]float64{{0.25, 0.25}, {0.75, 0.25}, {0.25, 0.75}, {0.75, 0.75}} {
				color, depth = castRay(m, o, float64(i%o.Width)+s[0], float64(i/o.Width)+s[1])
				sum = sum.Add(color)
			}
			if math.Abs(float64(got)-depth) > 1e-5 {
				t.Fatalf("seed %d, pixel %d: depth %v, want %v", seed, i, got, depth)
			}
			for k := range 3 {
				if got := p.Image.Pix[4*i+k]; math.Abs(float64(got)-sum[k]/4) > 1 {
					t.Fatalf("seed %d, pixel %d: channel %d is %d, want %.1f", seed, i, k, got, sum[k]/4)
				}
			}
		}
	}
}

func TestLeftIsLeft(t *testing.T) {
	for name, c := range map[string]Camera{
		"facing north": {Eye: Vec{0, -5, 0}, FOV: 60},
		"from above":   {Eye: Vec{0, 0, 5}, Span: 6},
	} {
		m := &Mesh{Points: []Vec{{-1, 1, 1}}} // west, north and high
		x, y, _ := c.Project(m.Points[0], 100, 100)
		p := mustRender(t, m, RenderOptions{Camera: c, Width: 100, Height: 100})
		if x >= 50 || y >= 50 || p.Point[int(y)*100+int(x)] != 0 {
			t.Errorf("%s: the point is at %.0f, %.0f; want it drawn at the upper left", name, x, y)
		}
	}
}

// sheets returns n points scattered over each of two squares, at z = 0 and z = 1.
func sheets(n int) *Mesh {
	rng, m := rand.New(rand.NewPCG(1, 2)), &Mesh{}
	for i := range 2 * n {
		m.Points = append(m.Points, Vec{2*rng.Float64() - 1, 2*rng.Float64() - 1, float64(i % 2)})
	}
	return m
}

func TestSplatsHideWhatIsBehindAtAnyDensity(t *testing.T) {
	for _, n := range []int{1000, 50000} {
		m := sheets(n)
		m.Points = append(m.Points, Vec{math.NaN(), 0, 2}, Vec{0, math.Inf(1), 2})
		for z, ceiling := range []float64{0.5, 9} {
			p := mustRender(t, m, RenderOptions{Camera: Camera{Eye: Vec{0, 0, 3}, Span: 1.8}, Width: 200, Height: 200, Ceiling: &ceiling})
			right := 0
			for _, point := range p.Point {
				if point >= 0 && m.Points[point][2] == float64(z) {
					right++
				}
			}
			if right < len(p.Point)*95/100 {
				t.Errorf("%d points, ceiling %v: %d of %d pixels show the nearest sheet", n, ceiling, right, len(p.Point))
			}
		}
	}
}

func TestRenderIsTheSameOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	o := RenderOptions{Camera: Camera{Eye: Vec{2, 2, 2}, FOV: 70}, Width: 61, Height: 47}
	for _, m := range []*Mesh{triangleSoup(rand.New(rand.NewPCG(3, 4)), 50), sheets(2000)} {
		runtime.GOMAXPROCS(1)
		one := mustRender(t, m, o)
		runtime.GOMAXPROCS(7)
		if !reflect.DeepEqual(one, mustRender(t, m, o)) {
			t.Error("one core and seven draw different pictures")
		}
	}
}

func TestRenderRefusesBadInput(t *testing.T) {
	good := RenderOptions{Camera: Camera{Eye: Vec{1, 0, 0}, FOV: 60}, Width: 8, Height: 8}
	for name, spoil := range map[string]func(*Mesh, *RenderOptions){
		"size":    func(_ *Mesh, o *RenderOptions) { o.Width = 0 },
		"eye":     func(_ *Mesh, o *RenderOptions) { o.Camera.Eye = Vec{} },
		"fov":     func(_ *Mesh, o *RenderOptions) { o.Camera.FOV = math.NaN() },
		"face":    func(m *Mesh, _ *RenderOptions) { m.Faces = [][3]int{{0, 1, 2}} },
		"colours": func(m *Mesh, _ *RenderOptions) { m.Colors = make([][3]uint8, 1) },
	} {
		m, o := &Mesh{}, good
		mustRender(t, m, o)
		spoil(m, &o)
		if _, err := Render(m, o); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func BenchmarkRenderFiveMillionPoints(b *testing.B) {
	m := sheets(2_500_000)
	for b.Loop() {
		mustRender(b, m, RenderOptions{Camera: Camera{Eye: Vec{2, 2, 3}, FOV: 50}, Width: 1024, Height: 768})
	}
}
