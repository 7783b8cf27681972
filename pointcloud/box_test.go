package pointcloud

import "testing"

func TestOverlapIsTheWayOutOrMinusTheGap(t *testing.T) {
	room := Box{Max: Vec{4, 4, 4}}
	for want, b := range map[float64]Box{
		2:   {Min: Vec{1, 1, 1}, Max: Vec{2, 2, 2}},
		0.5: {Min: Vec{3.5, 1, 1}, Max: Vec{6, 2, 2}},
		0:   {Min: Vec{1, 1, 4}, Max: Vec{2, 2, 4}},
		-3:  {Min: Vec{5, -4, 1}, Max: Vec{6, -3, 2}},
	} {
		if got := room.Overlap(b); got != want || b.Overlap(room) != want {
			t.Errorf("overlap with %v is %v, want %v", b, got, want)
		}
	}
}
