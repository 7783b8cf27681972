package prompt

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// writeFrames gives a scan ten frames, each of one grey: twenty times its number, plus the shade.
func writeFrames(t *testing.T, root, id string, shade int) string {
	t.Helper()
	files := map[string][]byte{"intrinsic.txt": []byte("9 0 8\n0 9 6\n0 0 1\n")}
	for i := range 10 {
		picture := image.NewGray(image.Rect(0, 0, 17, 13))
		picture.Pix = bytes.Repeat([]byte{byte(20*i + shade)}, len(picture.Pix))
		var b bytes.Buffer
		if err := jpeg.Encode(&b, picture, &jpeg.Options{Quality: 100}); err != nil {
			t.Fatal(err)
		}
		files[fmt.Sprintf("%05d.jpg", i)], files[fmt.Sprintf("%05d.txt", i)] = b.Bytes(), []byte("1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n")
	}
	for name, data := range files {
		if err := keep(filepath.Join(root, id, name), data); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func openFrames(t *testing.T, c Choices, probes ...record.Probe) (p *Presenter, said string) {
	t.Helper()
	c.Cache, c.Warn = t.TempDir(), func(warning string) { said += warning }
	p, err := Open(probes, c)
	if err != nil {
		return nil, err.Error()
	}
	return p, said
}

func inRoom(id string, frames ...string) record.Probe {
	return record.Probe{ID: id + strings.Join(frames, ""), Group: "g", SceneID: id, Question: "Is there a bed?", Frames: frames}
}

func TestFramesAreChosenAndTheirPathsTellNothing(t *testing.T) {
	root := writeFrames(t, writeFrames(t, t.TempDir(), "room", 0), "room_edited", 5)
	probes := []record.Probe{inRoom("room"), inRoom("room", "00007", "00001", "00007", "00002", "00003"), inRoom("room_edited")}
	p, said := openFrames(t, Choices{Frames: []string{root}, MaxFrames: 4}, probes...)
	if said != "" {
		t.Fatal(said)
	}
	name, shapes := regexp.MustCompile(`[0-9a-f]{24}\.jpg$`), map[string]bool{}
	for i, want := range [][]byte{{0, 60, 120, 180}, {140, 20, 140, 40, 60}, {5, 65, 125, 185}} {
		r, err := p.Request(&probes[i])
		if err != nil {
			t.Fatal(err)
		}
		var greys []byte
		for _, path := range r.Images {
			data, _ := os.ReadFile(path)
			picture, err := jpeg.Decode(bytes.NewReader(data))
			if err != nil {
				t.Fatal(err)
			}
			greys, shapes[name.ReplaceAllString(path, "")+r.Prompt] = append(greys, picture.(*image.Gray).Pix[0]), true
		}
		if !slices.Equal(greys, want) || !strings.HasSuffix(r.Prompt, "Answer yes or no.") {
			t.Errorf("%s: shown %v, not %v, with %q", probes[i].ID, greys, want, r.Prompt)
		}
	}
	if len(shapes) != 1 {
		t.Errorf("the requests differ by more than their pictures: %v", shapes)
	}
	withheld, _ := openFrames(t, Choices{Frames: []string{root}, Form: None}, probes...)
	if r, err := withheld.Request(&probes[1]); err != nil || len(r.Images) > 0 || r.Prompt != "Is there a bed?\nAnswer yes or no." {
		t.Errorf("withheld: %+v, %v", r, err)
	}
}

func TestAResumedRunChecksItsFrames(t *testing.T) {
	root := writeFrames(t, t.TempDir(), "room", 0)
	state := func(root string, most int, probe record.Probe) string {
		p, said := openFrames(t, Choices{Frames: []string{root}, MaxFrames: most}, probe)
		if p == nil {
			t.Fatal(said)
		}
		inputs, err := p.Inputs(&probe)
		return fmt.Sprint(p.Settings(), inputs, err)
	}
	spaced, named := inRoom("room"), inRoom("room", "00001", "00002")
	if state(root, 4, spaced) != state(writeFrames(t, t.TempDir(), "room", 0), 4, spaced) || state(root, 4, named) != state(root, 5, named) {
		t.Error("the same frames count as others")
	}
	seen := map[string]bool{}
	for _, s := range []string{
		state(root, 4, spaced), state(root, 5, spaced), state(writeFrames(t, t.TempDir(), "room", 5), 4, spaced),
		state(root, 4, named), state(root, 4, inRoom("room", "00002", "00001")),
	} {
		if seen[s] {
			t.Errorf("other frames count as the same: %s", s)
		}
		seen[s] = true
	}
}

func TestWhatIsAmissWithFramesIsSaidAtOnce(t *testing.T) {
	root, other := writeFrames(t, t.TempDir(), "room", 0), writeFrames(t, t.TempDir(), "hall", 0)
	if err := os.Remove(filepath.Join(root, "room", "00004.jpg")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	for want, c := range map[string]struct {
		Choices
		record.Probe
	}{
		"lacks 1 of the probes' 2 scenes (hall)": {Choices{Frames: []string{root}}, inRoom("hall")},
		`has no frame "../hall/00001"`:           {Choices{Frames: []string{root}}, inRoom("room", "../hall/00001")},
		"a pose but no picture":                  {Choices{Frames: []string{root}}, inRoom("room", "00004")},
		"ffmpeg, which is not on the path":       {Choices{Frames: []string{root}, Form: Video}, inRoom("room")},
		"never shown the frames":                 {Choices{}, inRoom("room", "00001")},
		"from different folders":                 {Choices{Frames: []string{root, other}}, inRoom("hall")},
		"the first is used":                      {Choices{Frames: []string{root, root}}, inRoom("room")},
	} {
		if _, said := openFrames(t, c.Choices, inRoom("room"), c.Probe); !strings.Contains(said, want) {
			t.Errorf("%q lacks %q", said, want)
		}
	}
}

func TestAVideoHoldsEachFrameOnceAndInOrder(t *testing.T) {
	ffmpeg, err := findFFmpeg()
	if err != nil {
		t.Skip("needs ffmpeg on the path")
	}
	probe := inRoom("room", "00007", "00001", "00004")
	p, said := openFrames(t, Choices{Frames: []string{writeFrames(t, t.TempDir(), "room", 0)}, Form: Video}, probe)
	if p == nil {
		t.Fatal(said)
	}
	r, err := p.Request(&probe)
	if err != nil || len(r.Images) > 0 {
		t.Fatal(r, err)
	}
	greys, err := exec.Command(ffmpeg, "-i", r.Video, "-vf", "scale=1:1", "-pix_fmt", "gray", "-f", "rawvideo", "pipe:1").Output()
	if !slices.EqualFunc(greys, []int{140, 20, 80}, func(got byte, want int) bool { return max(int(got)-want, want-int(got)) <= 4 }) {
		t.Errorf("the video's greys are %v, %v", greys, err)
	}
}
