package meteor

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find returns SCENEPROBE_METEOR if that is set, else the METEOR folder of the first complete
// pycocoevalcap installation. The value "off" finds nothing.
func Find() (dir string, ok bool) {
	if dir := os.Getenv("SCENEPROBE_METEOR"); dir != "" {
		if dir == "off" {
			return "", false
		}
		return dir, true
	}
	if paths := os.Getenv("PYTHONPATH"); paths != "" {
		if dir, ok := installedIn(filepath.SplitList(paths)); ok {
			return dir, true
		}
	}
	for _, prefix := range pythonPrefixes() {
		if dir, ok := installedIn(siteDirs(prefix)); ok {
			return dir, true
		}
	}
	return "", false
}

func installedIn(sites []string) (string, bool) {
	for _, site := range sites {
		dir := filepath.Join(site, "pycocoevalcap", "meteor")
		if _, err := locate(dir); err == nil {
			return dir, true
		}
	}
	return "", false
}

// pythonPrefixes returns the folders that a Python may be installed in, the active ones first.
func pythonPrefixes() []string {
	prefixes := []string{os.Getenv("VIRTUAL_ENV"), os.Getenv("CONDA_PREFIX")}
	for _, bin := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(bin) {
			continue
		}
		bin = filepath.Clean(bin)
		if filepath.Base(bin) == "shims" { // pyenv
			prefixes = append(prefixes, subdirs(filepath.Join(filepath.Dir(bin), "versions"), "")...)
		}
		python := cmp.Or(firstFile("python3", bin), firstFile("python", bin), firstFile("python.exe", bin))
		if python == "" {
			continue
		}
		prefixes = append(prefixes, filepath.Dir(bin), bin) // on Windows, Python sits in its prefix
		if target, err := filepath.EvalSymlinks(python); err == nil {
			prefixes = append(prefixes, filepath.Dir(filepath.Dir(target)))
		}
	}
	prefixes = append(prefixes, userPrefixes()...)
	if self, err := os.Executable(); err == nil {
		prefixes = append(prefixes, filepath.Dir(filepath.Dir(self)))
	}
	var distinct []string
	for _, prefix := range append(prefixes, "/usr/local") { // where Debian's Python puts what pip installs
		if prefix != "" && !slices.Contains(distinct, prefix) {
			distinct = append(distinct, prefix)
		}
	}
	return distinct
}

// userPrefixes returns where `pip install --user` installs on Linux, macOS and Windows.
func userPrefixes() []string {
	prefixes := []string{os.Getenv("PYTHONUSERBASE")}
	if home, err := os.UserHomeDir(); err == nil {
		prefixes = append(prefixes, filepath.Join(home, ".local"))
		prefixes = append(prefixes, subdirs(filepath.Join(home, "Library", "Python"), "")...)
	}
	if data := os.Getenv("APPDATA"); data != "" {
		prefixes = append(prefixes, subdirs(filepath.Join(data, "Python"), "Python")...)
	}
	return prefixes
}

// siteDirs returns the folders under a prefix that may hold packages. The prefix itself is one, for
// an executable that lies inside a Python package.
func siteDirs(prefix string) []string {
	sites := []string{prefix, filepath.Join(prefix, "site-packages"), filepath.Join(prefix, "Lib", "site-packages")}
	for _, lib := range subdirs(filepath.Join(prefix, "lib"), "python") {
		sites = append(sites, filepath.Join(lib, "site-packages"), filepath.Join(lib, "dist-packages"))
	}
	return sites
}

// subdirs returns the entries of dir whose names start with prefix. Unlike a glob, it takes any
// character in dir literally.
func subdirs(dir, prefix string) []string {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds nothing for us
	var paths []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}
