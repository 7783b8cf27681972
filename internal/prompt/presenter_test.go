package prompt

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

func office(chairs int) scene.Scene {
	s := scene.Scene{ID: "office", Objects: []scene.Object{
		{ID: 0, Label: "desk", Box: pointcloud.Box{Min: pointcloud.Vec{-1, -0.52, 0}, Max: pointcloud.Vec{1, 0.5, 0.8}}},
		{ID: 1, Label: "lamp", Box: pointcloud.Box{Min: pointcloud.Vec{0, 0, 0.8}, Max: pointcloud.Vec{0.2, 0.2, 1.2}}},
	}}
	for i := range chairs {
		x := 9 + 5*float64(i)
		s.Objects = append(s.Objects, scene.Object{ID: 2 + i, Label: "chair", Front: &[2]float64{0, 1},
			Box: pointcloud.Box{Min: pointcloud.Vec{x, 0, 0}, Max: pointcloud.Vec{x + 0.4, 0.4, 1}}})
	}
	return s
}

func TestGraphText(t *testing.T) {
	s := office(2)
	want := "The room holds: chair (2), desk, lamp.\n" + legend + `chair #1: at (9.2, 0.2, 0.5), size 0.4x0.4x1.0, faces (0.0, 1.0)
chair #2: at (14.2, 0.2, 0.5), size 0.4x0.4x1.0, faces (0.0, 1.0)
desk: at (0.0, 0.0, 0.4), size 2.0x1.0x0.8, rectangular
lamp: at (0.1, 0.1, 1.0), size 0.2x0.2x0.4; on desk`
	if got := graphText(&s, DefaultGraphSize); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestGraphTextIsBounded(t *testing.T) {
	s := office(20)
	whole := graphText(&s, DefaultGraphSize)
	for size := MinGraphSize; size < len(whole)+100; size += 7 {
		text := graphText(&s, size)
		if len(text) > size || !strings.Contains(text, "chair (20), desk, lamp.") || (text != whole) != strings.Contains(text, "left out") {
			t.Fatalf("in %d bytes:\n%s", size, text)
		}
	}
}

func TestRequestOwesNothingToTheAnswer(t *testing.T) {
	bare := record.Probe{ID: "q", SceneID: "office", Question: "What is on the desk?"}
	told := bare
	told.Answers, told.Objects, told.Tags = []string{"yes"}, []int{1}, map[string]string{"type": "exist"}
	load := func() (*scene.Dataset, error) { return &scene.Dataset{Scenes: []scene.Scene{office(1)}}, nil }
	p, err := Open([]record.Probe{told}, Choices{Form: Graph, LoadScenes: load})
	if err != nil {
		t.Fatal(err)
	}
	a, _ := p.Request(&bare)
	b, _ := p.Request(&told)
	if !reflect.DeepEqual(a, b) || !strings.HasSuffix(a.Prompt, "on desk\n\nWhat is on the desk?\nAnswer with a word or a short phrase.") {
		t.Errorf("%+v\n%+v", a, b)
	}
	if _, err := Open([]record.Probe{told}, Choices{PromptFile: testenv.File(t, "prompt.txt", "{{.Prompt}}{{.Answers}}")}); !strings.Contains(fmt.Sprint(err), "prompt.txt:1") {
		t.Errorf("a template that asks for the answers gave %v", err)
	}
}

func TestInstruction(t *testing.T) {
	const polar, open = "Answer yes or no.", "Answer with a word or a short phrase."
	for question, want := range map[string]string{
		"Is there a bed?": polar, "Seen from the door, is the bed on the left?": polar, "Is the door open or shut?": open,
		"Can you tell what is on the bed?": open, "The bed is where?": open, "How many beds are there?": "Answer with a number.",
		"Describe the room.": "", "Is there a bed? Answer in French.": "",
	} {
		if got := instruction(&record.Probe{Question: question}); got != want {
			t.Errorf("%s: %q, want %q", question, got, want)
		}
	}
}

func TestReadPrompt(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeffQ: {{.Question}}\r\nA:\r\n": "Q: {{.Question}}\nA:<nil>",
		"Q:\n{{.Question":                  "prompt.txt:2: unclosed action",
		"Q: {question}":                    "never shows the question",
	} {
		got, err := ReadPrompt(testenv.File(t, "prompt.txt", text))
		if !strings.Contains(fmt.Sprint(got, err), want) {
			t.Errorf("%q gave %q, %v", text, got, err)
		}
	}
}

func TestSettingsTellDefinedTemplatesApart(t *testing.T) {
	settings := func(part string) []string {
		p, err := Open(nil, Choices{PromptFile: testenv.File(t, "prompt.txt", `{{define "q"}}`+part+`{{end}}{{template "q" .}}`)})
		if err != nil {
			t.Fatal(err)
		}
		return p.Settings()
	}
	if a, b := settings("Q: {{.Question}}"), settings("{{.Question}}"); reflect.DeepEqual(a, b) {
		t.Errorf("two prompts are both %v", a)
	}
}

func TestImagesStayInTheirFolder(t *testing.T) {
	outside := testenv.File(t, "x.png", "")
	dir := filepath.Join(filepath.Dir(outside), "images")
	if err := os.CopyFS(dir, os.DirFS(filepath.Dir(testenv.File(t, "7.jpg", "")))); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"7": "7.jpg", "7.jpg": "7.jpg", "8": "lacks 1 of", "../x.png": "outside", outside: "outside"} {
		paths, err := findImages([]record.Probe{{Image: name}}, dir)
		if got := fmt.Sprint(paths[name], err); !strings.Contains(got, want) {
			t.Errorf("%s: %s, want %s", name, got, want)
		}
	}
}

func TestViewsAreDrawnOnce(t *testing.T) {
	mesh := testenv.File(t, "room.ply", "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 0\n4 0 0\n0 4 0\n4 4 2\n")
	cache := t.TempDir()
	pictures, err := cachedViews(mesh, "sum", cache, scene.Frame{})
	if err != nil || len(pictures) < 2 {
		t.Fatal(pictures, err)
	}
	if err := os.WriteFile(pictures[0], []byte("kept"), 0o600); err != nil {
		t.Fatal(err)
	}
	again, err := cachedViews(mesh, "sum", cache, scene.Frame{})
	if data, _ := os.ReadFile(pictures[0]); err != nil || !reflect.DeepEqual(again, pictures) || string(data) != "kept" {
		t.Errorf("drawn again: %v, %v", again, err)
	}
}
