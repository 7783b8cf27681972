package scannet

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func TestReadSplit(t *testing.T) {
	got, err := ReadSplit(testenv.File(t, "val.txt", "\ufeffscene_id\r\n# kitchens\r\nscene0002_00 \r\n\r\n\"scene0001_00\"\r\nscene0002_00"))
	if err != nil || !slices.Equal(got, []string{"scene0001_00", "scene0002_00"}) {
		t.Errorf("got %q, %v", got, err)
	}
	for text, want := range map[string]string{
		"Validation scans\na\nb": "a|b", "Validation scans\nScene ID\na": "a", "my loft\nmy shed": "my loft|my shed", "a\nscene_id\nb": "a|b",
	} {
		if got, err := ReadSplit(testenv.File(t, "val.txt", text)); err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"\n": "lists no scans", "a\n{\"id\": 1}\n": "val.txt:2: "} {
		if _, err := ReadSplit(testenv.File(t, "val.txt", text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
