package mesh

import (
	"fmt"
	"strings"
	"testing"
)

// FuzzScript checks that an edit that is accepted means the same when written out again.
func FuzzScript(f *testing.F) {
	for _, seed := range []string{"18, 3", "32=red", "18=C:/scans/a:4", "18 = 0.5,-1,1e-3"} {
		f.Add(seed)
	}
	f.Fuzz(checkEditValue)
}

func checkEditValue(t *testing.T, text string) {
	if id, dir, donor, err := parseSwap(text); err == nil {
		if id2, dir2, donor2, _ := parseSwap(fmt.Sprintf("%d=%s:%d", id, dir, donor)); id < 0 || dir == "" || id2 != id || dir2 != dir || donor2 != donor {
			t.Errorf("the swap is %d, %q, %d", id, dir, donor)
		}
	}
	if id, by, err := parseMove(text); err == nil {
		if id2, by2, _ := parseMove(fmt.Sprintf("%d=%v,%v,%v", id, by[0], by[1], by[2])); id < 0 || id2 != id || by2 != by {
			t.Errorf("the move is %d, %v", id, by)
		}
	}
	var removal, paint Script
	if removal.Remove(text) == nil && len(removal.steps) != 1+strings.Count(text, ",") || paint.Recolor(text) == nil && !strings.Contains(text, "=") {
		t.Errorf("%d removals and %d recolourings", len(removal.steps), len(paint.steps))
	}
}
