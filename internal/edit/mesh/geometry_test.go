package mesh

import (
	"math"
	"testing"
)

func TestTriangulateMatchesTheDefinition(t *testing.T) {
	var points []vec2
	for i := range 400 { // an exact lattice, the worst case, with scattered points beside it
		points = append(points, vec2{float64(i%20) * 0.05, float64(i/20) * 0.05}, vec2{1.5 + noise(i, 1), 0.5 + noise(i, 2)})
	}
	points = append(points, vec2{-0.5, -0.5}, vec2{2.5, -0.5}, vec2{2.5, 1.5}, vec2{-0.5, 1.5})
	area := 0.0
	for _, f := range triangulate(points) {
		a, b, c := points[f[0]], points[f[1]], points[f[2]]
		area += math.Abs(turn(a, b, c)) / 2
		for _, p := range points {
			lift := func(q vec2) vec { return q.Sub(p).Vec3(q.Sub(p).LenSqr()) }
			if lift(a).Dot(lift(b).Cross(lift(c))) > 1e-6 {
				t.Fatalf("%v lies in the circle through %v, %v, %v", p, a, b, c)
			}
		}
	}
	if math.Abs(area-6) > 1e-6 {
		t.Errorf("the triangles cover %g m², want 6", area)
	}
}

func TestHullDistance(t *testing.T) {
	h := hull([]vec2{{0, 0}, {2, 0}, {1, 1}, {2, 2}, {0, 2}, {2, 2}})
	for p, want := range map[vec2]float64{{1, 1.5}: 0, {3, 1}: 1, {5, 6}: 5} {
		if got := h.distance(p); math.Abs(got-want) > 1e-9 {
			t.Errorf("distance to %v = %g, want %g", p, got, want)
		}
	}
}
