package explorer

import (
	"bytes"
	"image/jpeg"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestFramesBecomeThumbnailsWithinTheLimit(t *testing.T) {
	c := &catalog{Questions: []question{
		{Scene: "scene0000_00", Frames: []string{"00000", "none"}},
		{Scene: "elsewhere", Frames: []string{"00000"}},
		{Scene: "scene0000_00", Frames: []string{"00000", "00003"}},
	}}
	if a, _ := newAlbum(c, Options{}, 3); !strings.Contains(a.note, "Give --frames") {
		t.Errorf("without folders, the note is %q", a.note)
	}
	o := Options{Frames: []string{t.TempDir(), testenv.Data(t, "frames")}}
	a, err := newAlbum(c, o, 3)
	if err != nil {
		t.Fatal(err)
	}
	size, err := jpeg.DecodeConfig(bytes.NewReader(a.pictures["scene0000_00"]["00000"]))
	if err != nil || size.Width != thumbnailSide || size.Height >= size.Width {
		t.Errorf("the thumbnail is %+v: %v", size, err)
	}
	for _, want := range []string{"1 of 4 frames", "of 2 are not in", overBudget} {
		if !strings.Contains(a.note, want) {
			t.Errorf("the note %q lacks %q", a.note, want)
		}
	}
	o.NoGeometry = true
	if a, _ := newAlbum(c, o, 3); len(a.pictures) > 0 {
		t.Error("a report without geometry has pictures")
	}
}
