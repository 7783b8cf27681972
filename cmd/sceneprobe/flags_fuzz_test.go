package main

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/scans/views"
	"github.com/sceneprobe/sceneprobe/model"
)

// FuzzFlagValues checks that a value of run or render that is accepted means the same when written out again.
func FuzzFlagValues(f *testing.F) {
	for _, seed := range []string{"exec:python a:b.py", "noisy:0.3", "oracle", "1.5", "1h30m", "640X480"} {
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
		if size, err := views.ParseSize(text); err == nil && lo.Must(views.ParseSize(fmt.Sprint(size.X, "x", size.Y))) != size {
			t.Errorf("the size is %v", size)
		}
	})
}
