package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/model"
)

// FuzzFlagValues checks that a value of run, edit or render that is accepted means the same when written out again.
func FuzzFlagValues(f *testing.F) {
	for _, seed := range []string{"exec:python a:b.py", "noisy:0.3", "oracle", "1.5", "1h30m", "18, 3", "32=red", "18=C:/scans/a:4", "18 = 0.5,-1,1e-3", "640X480"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := model.ParseSpec(text); err == nil {
			named := strings.TrimSpace(s.Argument) != ""
			noise, _ := strconv.ParseFloat(s.Argument, 64)
			if s.Kind == "noisy" && !(0 <= noise && noise <= 1) || named && text != s.Kind+":"+s.Argument || !named && !s.IsReference() {
				t.Errorf("the model is %+v", s)
			}
		}
		var limit, again timeValue
		if limit.Set(text) == nil && (limit < 0 || again.Set(limit.String()) != nil || again != limit) {
			t.Errorf("the time %v reads back as %v", &limit, &again)
		}
		if size, err := parsePictureSize(text); err == nil && must(parsePictureSize(fmt.Sprint(size.X, "x", size.Y))) != size {
			t.Errorf("the size is %v", size)
		}
		checkEditValue(t, text)
	})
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
	var removal, paint editFlags
	if removal.addRemove(text) == nil && len(removal.steps) != 1+strings.Count(text, ",") || paint.addRecolor(text) == nil && !strings.Contains(text, "=") {
		t.Errorf("%d removals and %d recolourings", len(removal.steps), len(paint.steps))
	}
}
