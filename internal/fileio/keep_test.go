package fileio

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestOnlyWhatACommandCannotMakeAgainIsKept(t *testing.T) {
	type step struct{ by, text string } // by a command, by the "user", or by probe with an "llm"
	for name, c := range map[string]struct {
		steps []step
		kept  []string
	}{
		"someone's file":       {[]step{{"user", "a"}, {"probe", "b"}, {"probe", "c"}}, []string{"a"}},
		"its own output":       {[]step{{"probe", "a"}, {"probe", "b"}}, nil},
		"the same bytes":       {[]step{{"user", "a"}, {"probe", "a"}}, nil},
		"an empty file":        {[]step{{"user", ""}, {"probe", "a"}}, nil},
		"a corrected output":   {[]step{{"probe", "a"}, {"user", "b"}, {"probe", "c"}}, []string{"b"}},
		"another command's":    {[]step{{"probe", "a"}, {"score", "b"}, {"probe", "c"}}, []string{"a", "b"}},
		"worded by a model":    {[]step{{"llm", "a"}, {"llm", "a"}, {"llm", "b"}, {"probe", "c"}}, []string{"a", "b"}},
		"a model's over plain": {[]step{{"probe", "a"}, {"llm", "b"}}, nil},
	} {
		path, notices := filepath.Join(t.TempDir(), "out.json"), 0
		for _, s := range c.steps {
			var err error
			if s.by == "user" {
				err = os.WriteFile(path, []byte(s.text), 0o600)
			} else {
				command := s.by
				if s.by == "llm" {
					command = "probe"
				}
				release := Guard(command, func(string) { notices++ })
				if s.by == "llm" {
					Unrepeatable()
				}
				err = WriteFile(path, func(w io.Writer) error { _, err := io.WriteString(w, s.text); return err })
				release()
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		var texts []string
		files, _ := filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
		for _, file := range files {
			text, _ := os.ReadFile(file)
			texts = append(texts, string(text))
		}
		if want := append([]string{c.steps[len(c.steps)-1].text}, c.kept...); !slices.Equal(texts, want) || notices != len(c.kept) {
			t.Errorf("%s: the folder holds %q, not %q, after %d notices", name, texts, want, notices)
		}
	}
}

func TestAMarkThatIsNoAttributeIsANote(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	path := filepath.Join(t.TempDir(), "out")
	setMark(path+".absent", path, "a")
	if !hasMark(path, "a") || hasMark(path, "b") || hasMark(path+"2", "a") {
		t.Error("the note does not hold just this mark of just this file")
	}
}
