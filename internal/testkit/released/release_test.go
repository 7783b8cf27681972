// Package released builds the commit that DEVELOPERS.md names, and checks that today's tree keeps
// both promises to its users: their programs keep working, and their files open whole.
package released

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A build is one version of the project.
type build struct {
	source  string // the root of its tree
	program string
	dir     string // where its commands run
}

func TestRelease(t *testing.T) {
	root, work := must(filepath.Abs("../../.."))(t), t.TempDir()
	source := checkOut(t, root, releasedCommit(t, root))
	noticeChanges(t, root)
	release, today := compile(t, source, filepath.Join(work, "release")), compile(t, root, filepath.Join(work, "today"))

	t.Run("commands", func(t *testing.T) { keeps(t, commands(t, release), commands(t, today)) })
	t.Run("go", func(t *testing.T) { checkGo(t, release, today) })
	t.Run("python", func(t *testing.T) { keeps(t, python(t, release.source), python(t, today.source)) })
	t.Run("files", func(t *testing.T) {
		release.run(t, "demo -o demo") // generates the rooms and questions
		printed := runJobs(t, release)
		t.Run("keys", func(t *testing.T) { checkKeys(t, release, today, printed) })
		t.Run("open", func(t *testing.T) { checkFilesOpen(t, release, today, printed) })
		t.Run("resume", func(t *testing.T) { checkRunsResume(t, release, today) })
	})
}

// releasedCommit returns the full hash of the commit that DEVELOPERS.md names.
func releasedCommit(t *testing.T, root string) string {
	page := must(os.ReadFile(filepath.Join(root, "DEVELOPERS.md")))(t)
	named := regexp.MustCompile("released\\s+commit\\s+is\\s+`([0-9a-f]{7,40})`").FindSubmatch(page)
	if named == nil {
		t.Fatal("DEVELOPERS.md must say: The released commit is `HASH`.")
	}
	hash, err := exec.Command("git", "-C", root, "rev-parse", "--verify", "--quiet", string(named[1])+"^{commit}").Output()
	if err != nil {
		t.Skipf("needs git, and a clone whose history holds the released commit %s (git fetch --unshallow): %v", named[1], err)
	}
	return strings.TrimSpace(string(hash))
}

// checkOut returns a folder that holds a commit's tree. It is kept in the user's cache, since Go
// would compile the release afresh at each new path.
func checkOut(t *testing.T, root, commit string) string {
	cache, err := os.UserCacheDir()
	if cache = filepath.Join(cache, "sceneprobe-ci"); err != nil || os.MkdirAll(cache, 0o750) != nil {
		cache = t.TempDir()
	}
	source := filepath.Join(cache, "release-"+commit)
	if _, err := os.Stat(source); err == nil {
		return source
	}
	archive := output(t, root, "git", "archive", "--format=zip", commit)
	draft := must(os.MkdirTemp(cache, "draft"))(t)
	defer os.RemoveAll(draft)
	check(t, os.CopyFS(draft, must(zip.NewReader(strings.NewReader(archive), int64(len(archive))))(t)))
	if err := os.Rename(draft, source); err != nil && !os.IsExist(err) { // another test may have come first
		t.Fatal(err)
	}
	return source
}

// noticeChanges lists every folder, so that go test drops a cached pass when any file changes.
// It cannot see what the compiler and Python read.
func noticeChanges(t *testing.T, root string) {
	check(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && path != root && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	}))
}

func compile(t *testing.T, source, dir string) build {
	check(t, os.Mkdir(dir, 0o750))
	b := build{source: source, program: dir + ".exe", dir: dir}
	output(t, source, "go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", b.program, "./cmd/sceneprobe")
	return b
}

// run runs a command line, whose arguments hold no spaces, and returns what it printed.
func (b build) run(t *testing.T, line string) string {
	t.Helper()
	return output(t, b.dir, b.program, strings.Fields(line)...)
}

func (b build) read(t *testing.T, name string) string {
	t.Helper()
	return string(must(os.ReadFile(filepath.Join(b.dir, name)))(t))
}

func output(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s", filepath.Base(program), strings.Join(args, " "), err, &stderr)
	}
	return string(out)
}

// facts are what a user may rely on, by name. Today's may be more than the release's, but none may go or change.
type facts map[string]string

// broken describes each of the release's facts that no longer holds.
func broken(release, today facts) []string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(release)) {
		if now, ok := today[name]; !ok {
			lines = append(lines, name+" is gone")
		} else if now != release[name] {
			lines = append(lines, name+" was "+release[name]+", and is "+now)
		}
	}
	return lines
}

func keeps(t *testing.T, release, today facts) {
	t.Helper()
	const shown = 20
	if len(release) == 0 {
		t.Error("found nothing in the release to compare with")
	}
	if lines := broken(release, today); len(lines) > 0 {
		t.Errorf("%d of %d differ from the release:\n%s", len(lines), len(release), strings.Join(lines[:min(len(lines), shown)], "\n"))
	}
}

// An edit changes a sample of what the release offered. It either breaks a promise or does not.
type edit struct {
	from, to string
	breaks   bool
}

// tryEdits shows that a check fails when it should, and only then.
func tryEdits(t *testing.T, sample string, compare func(before, after string) []string, edits []edit) {
	t.Helper()
	for _, e := range edits {
		if !strings.Contains(sample, e.from) {
			t.Fatalf("the sample has no %q", e.from)
		}
		if found := compare(sample, strings.Replace(sample, e.from, e.to, 1)); len(found) > 0 != e.breaks {
			t.Errorf("%q to %q: found %q, but breaks is %v", e.from, e.to, found, e.breaks)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}
