package benchmark

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/prompt"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
)

//go:embed lmmstask/sceneprobe.yaml lmmstask/utils.py
var lmmsTaskFiles embed.FS

// An lmmsRow is one question of the task. Every field is a text, since the library that loads
// the rows gives each column one type, which it infers from the first of them.
type lmmsRow struct {
	Prompt string `json:"prompt"`
	Files  string `json:"files"` // the pictures or the video, from the task's folder, parted by spaces
	Target string `json:"target"`
	Probe  string `json:"probe"` // the whole record, by which the log can be scored alone
}

// exportLMMSTask writes a folder that lmms-eval runs as a task, and that may be moved. A model is given the prompts
// and the pictures that a server would get from a run. The log keeps ids, so twins and repeats are rows like any other.
func exportLMMSTask(dir string, probes []record.Probe, o ExportOptions) ([]Exported, error) {
	dir = filepath.Clean(dir)
	if err := checkLMMSTask(probes, o); err != nil {
		return nil, err
	}
	form := prompt.Form(o.SceneAs)
	if form == "" && len(o.Frames) > 0 {
		form = prompt.Frames
	}
	shown, err := prompt.Open(probes, prompt.Choices{
		Endpoint: true, Form: cmp.Or(form, prompt.None), Frames: o.Frames, MaxFrames: o.MaxFrames,
		Images: o.Images, Cache: dir, CopyImages: true, Warn: func(string) {}, // checkLMMSTask has refused what it warns of
	})
	if err != nil {
		return nil, err
	}
	rows, problems := make([]lmmsRow, len(probes)), make([]error, len(probes))
	parallel.For(len(probes), func(i int) { rows[i], problems[i] = newLMMSRow(&probes[i], shown) })
	if err := cmp.Or(problems...); err != nil {
		return nil, err
	}
	if err := fileio.WriteRecords(filepath.Join(dir, "questions.jsonl"), rows); err != nil {
		return nil, err
	}
	for _, name := range []string{"utils.py", "sceneprobe.yaml"} {
		if err := fileio.WriteFile(filepath.Join(dir, name), func(w io.Writer) error {
			text, err := lmmsTaskFiles.ReadFile("lmmstask/" + name)
			if err == nil {
				_, err = w.Write(text)
			}
			return err
		}); err != nil {
			return nil, err
		}
	}
	return []Exported{{Path: dir, Probes: len(probes), Rows: len(rows)}}, nil
}

// checkLMMSTask refuses a task whose model would be left to guess, unless that is meant.
func checkLMMSTask(probes []record.Probe, o ExportOptions) error {
	forms := []string{string(prompt.Frames), string(prompt.Video), string(prompt.None)}
	if o.SceneAs != "" && !slices.Contains(forms, o.SceneAs) {
		return suggest.Unknown("ExportOptions.SceneAs", o.SceneAs, forms)
	}
	const guess = ", or ExportOptions.SceneAs none if the model is meant to guess"
	for i := range probes {
		var err error
		switch p := &probes[i]; {
		case p.Turn > 0:
			err = errors.New("it is a turn of a dialogue, and the task keeps no history; ask it with sceneprobe run")
		case o.SceneAs == string(prompt.None):
		case p.Image != "" && len(o.Images) == 0:
			err = errors.New("its picture would not be shown; give Options.Images" + guess)
		case p.Image == "" && p.SceneID != "" && len(o.Frames) == 0:
			err = errors.New("its scene would not be shown; give ExportOptions.Frames" + guess)
		}
		if err != nil {
			return fmt.Errorf("cannot export %q to %s: %w", probes[i].ID, o.Format, err)
		}
	}
	return nil
}

func newLMMSRow(p *record.Probe, shown *prompt.Presenter) (row lmmsRow, err error) {
	r, err := shown.Request(p)
	if err != nil {
		return row, err
	}
	var files []string
	for _, path := range append(r.Images, r.Video) {
		if path != "" {
			files = append(files, prompt.MediaFolder+"/"+filepath.Base(path))
		}
	}
	probe, err := p.MarshalJSON()
	return lmmsRow{Prompt: r.Prompt, Files: strings.Join(files, " "), Target: cmp.Or(p.Answers...), Probe: string(probe)}, err
}
