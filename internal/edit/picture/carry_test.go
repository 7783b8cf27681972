package picture

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

// TestMain doubles as an editor, which does what the plan's new value says.
func TestMain(m *testing.M) {
	if os.Getenv("BE_EDITOR") == "" {
		os.Exit(m.Run())
	}
	for requests := json.NewDecoder(os.Stdin); requests.More(); {
		var r struct {
			ID   string
			Edit struct {
				Job
				Mask string
			}
		}
		if requests.Decode(&r) != nil {
			os.Exit(2)
		}
		if r.Edit.New == "fussy" || len(r.Edit.Keep) > 0 {
			fmt.Printf("{\"id\":%q,\"refusal\":\"too hard\"}\n", r.ID)
			continue
		}
		if r.Edit.New == "green" && os.WriteFile(r.Edit.Mask, filled(255), 0o666) != nil {
			os.Exit(2)
		}
		content := map[string][]byte{"white": filled(255), "green": filled(255), "same": filled(0), "text": []byte("sorry")}[r.Edit.New]
		if content != nil && os.WriteFile(r.Edit.Output, content, 0o666) != nil {
			os.Exit(2)
		}
		fmt.Printf("{\"id\":%q,\"answer\":\"done\"}\n", r.ID)
	}
}

func filled(gray byte) []byte {
	picture := image.NewGray(image.Rect(0, 0, 6, 6))
	copy(picture.Pix, bytes.Repeat([]byte{gray}, 36))
	var b bytes.Buffer
	_ = png.Encode(&b, picture) // a buffer takes anything
	return b.Bytes()
}

func carry(t *testing.T, plans []Plan, o Options) error {
	t.Helper()
	_, err := Carry(t.Context(), lists.Map(plans, func(p Plan) Job { return Job{Plan: p} }), o)
	return err
}

func TestCarryKeepsOnlyRealEditsAndResumes(t *testing.T) {
	t.Setenv("BE_EDITOR", "1")
	var log bytes.Buffer
	o := Options{Dir: t.TempDir(), Images: []string{t.TempDir()}, Editor: `"` + os.Args[0] + `"`, Log: &log}
	o.Warn = func(warnings ...string) { log.WriteString(strings.Join(warnings, "\n")) }
	if err := os.WriteFile(filepath.Join(o.Images[0], "1.png"), filled(0), 0o666); err != nil {
		t.Fatal(err)
	}
	var plans []Plan
	for _, value := range []string{"white", "same", "text", "nothing", "white"} {
		plans = append(plans, Plan{Image: "1", Output: value + ".png", Op: Recolor, Old: "black", New: value})
	}
	plans = append(plans, Plan{Image: "2.png", Output: "lost.png", Op: Remove, Old: "cup"})
	for _, want := range []string{"edited 1 picture; 0 already done, 4 failed", "edited 0 pictures; 1 already done, 4 failed"} {
		if err := carry(t, plans, o); !strings.HasPrefix(fmt.Sprint(err), "4 of 5 picture edits failed") || !strings.Contains(log.String(), want) {
			t.Fatalf("got %v, and the log %s", err, &log)
		}
	}
	if files, _ := os.ReadDir(o.Dir); fmt.Sprint(files) != "[- contact_sheet_001.png - edit_plan.jsonl - white.png]" {
		t.Errorf("the folder holds %v", files)
	}

	o.Editor = ""
	if err := carry(t, plans[5:], o); err != nil || !strings.Contains(log.String(), "1 of 1 edited picture not made yet") {
		t.Errorf("without an editor: %v, %s", err, &log)
	}
	plans[0].Box[2]++
	if err := carry(t, plans[:1], o); err == nil || !strings.Contains(err.Error(), "made by another edit") {
		t.Errorf("an earlier edit's picture passed for a new one's: %v", err)
	}
}

func TestCarryRefusesBadPlans(t *testing.T) {
	for want, plans := range map[string][]Plan{
		"outside":           {{Image: "a", Output: "../b", Op: Remove}},
		"both named":        {{Image: "a", Output: "b", Op: Remove}, {Image: "a", Output: "b", Op: Swap}},
		"unknown operation": {{Image: "a", Output: "b", Op: "blur"}},
	} {
		if err := carry(t, plans, Options{Dir: t.TempDir()}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAResultNeverReplacesASource(t *testing.T) {
	t.Setenv("BE_EDITOR", "1")
	defer fileio.Guard("test", func(string) {})()
	dir := filepath.Dir(testenv.File(t, "1.png", string(filled(0))))
	err := carry(t, []Plan{{Image: "1", Output: "1.png", Op: Recolor, New: "white"}}, Options{Dir: dir, Images: []string{dir}, Editor: `"` + os.Args[0] + `"`})
	if after, _ := os.ReadFile(filepath.Join(dir, "1.png")); !errors.Is(err, fileio.ErrOwnInput) || !bytes.Equal(after, filled(0)) {
		t.Errorf("got %v", err)
	}
}
