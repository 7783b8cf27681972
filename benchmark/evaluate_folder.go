package benchmark

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

// shardFolder holds an evaluation's answers until its last shard has finished.
const shardFolder = "shards"

const folderCure = "write to a new folder, or give Evaluation.Afresh to start again and keep these files under other names"

// answerFiles lists the files of answers that the folder has.
func (e *Evaluation) answerFiles() (paths []string) {
	if _, err := os.Stat(e.path(AnswersFile)); err == nil {
		paths = append(paths, e.path(AnswersFile))
	}
	entries, _ := os.ReadDir(e.path(shardFolder)) // it is missing unless there were shards
	for _, entry := range entries {
		if fits, _ := filepath.Match("[0-9]*-of-[0-9]*.jsonl", entry.Name()); fits {
			paths = append(paths, filepath.Join(e.Dir, shardFolder, entry.Name()))
		}
	}
	return paths
}

// begin gives the folder its probes, and refuses one that has others. Starting afresh leaves the inputs where they are.
func (e *Evaluation) begin(afresh bool, inputs []string) error {
	if info, err := os.Stat(e.Dir); err == nil && !info.IsDir() {
		return fileio.Errorf(e.Dir, 0, "is a file; name a folder to write into")
	}
	path := e.path(ProbesFile)
	stale := append(e.answerFiles(), e.resultFiles()...)
	_, err := os.Stat(path)
	fits := false
	if !errors.Is(err, fs.ErrNotExist) {
		there, err := record.ReadProbes(path)
		if fits = err == nil && record.Hash(there) == record.Hash(e.Questions.Probes); !fits {
			if !afresh {
				return errors.Join(err, fileio.Errorf(path, 0, "holds other probes than those to be asked; %s", folderCure))
			}
			stale = append(stale, path)
		}
	}
	if afresh {
		if err := e.setAside(slices.DeleteFunc(stale, func(path string) bool { return isAmong(path, inputs) })); err != nil {
			return err
		}
	}
	if fits {
		return nil
	}
	// Shards that start together all write this file, with the same bytes.
	return fileio.UpdateFile(path, func(w io.Writer) error { return fileio.EncodeLines(w, e.Questions.Probes) })
}

func (e *Evaluation) resultFiles() []string {
	return lists.Map([]string{ResultFile, TableFile, ReportFile}, e.path)
}

// setAside keeps those of the files that exist under other names.
func (e *Evaluation) setAside(paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			if err := model.SetAside(path, e.warn); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkOwner refuses to put answers in place of the folder's, unless they hold every reply that it has.
func (e *Evaluation) checkOwner(answers []record.Answer, inputs []string) error {
	type reply struct{ id, text string }
	given := map[reply]bool{}
	for _, a := range answers {
		given[reply{a.ID, a.Answer}] = true
	}
	for _, path := range e.answerFiles() {
		if isAmong(path, inputs) {
			continue
		}
		there, err := record.ReadAnswers(path)
		if err != nil {
			return errors.Join(err, fileio.Errorf(path, 0, "holds other answers; %s", folderCure))
		}
		if i := slices.IndexFunc(there, func(a record.Answer) bool { return a.Error == "" && !given[reply{a.ID, a.Answer}] }); i >= 0 {
			return fileio.Errorf(path, 0, "holds other answers, such as that of %q to %s; %s", there[i].Model, there[i].ID, folderCure)
		}
	}
	return nil
}
