package meteor

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFind(t *testing.T) {
	root := filepath.Join(t.TempDir(), "pyenv [1]")
	prefix := filepath.Join(root, "versions", "3.11")
	site := filepath.Join(prefix, "lib", "python3.11", "site-packages")
	installed := writeData(filepath.Join(site, "pycocoevalcap", "meteor"), tinyTable)
	check(os.Mkdir(filepath.Join(prefix, "bin"), 0o700))
	check(os.WriteFile(filepath.Join(prefix, "bin", "python3"), nil, 0o600))
	cases := [][3]string{
		{"VIRTUAL_ENV", prefix, installed},
		{"CONDA_PREFIX", prefix, installed},
		{"PYTHONUSERBASE", prefix, installed},
		{"PYTHONPATH", site, installed},
		{"PATH", filepath.Join(prefix, "bin"), installed},
		{"PATH", filepath.Join(root, "shims"), installed},
		{"SCENEPROBE_METEOR", "wrong", "wrong"},
		{"SCENEPROBE_METEOR", "off", ""},
	}
	for _, c := range cases {
		for _, other := range cases {
			t.Setenv(other[0], "")
		}
		t.Setenv(c[0], c[1])
		if got, ok := Find(); got != c[2] || ok != (c[2] != "") {
			t.Errorf("%s=%s: got %q, %v; want %q", c[0], c[1], got, ok, c[2])
		}
	}
}

func TestLocate(t *testing.T) {
	root := t.TempDir()
	dir := writeData(filepath.Join(root, "meteor"), tinyTable)
	want := source{filepath.Join(dir, jarName), filepath.Join(dir, "data", tableName)}
	for _, path := range []string{root, dir, want.jar} {
		if got, err := locate(path); got != want {
			t.Errorf("locate(%s) = %v, %v; want %v", path, got, err, want)
		}
	}
}
