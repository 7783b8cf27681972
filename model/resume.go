package model

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
)

// afreshCure ends every refusal to resume.
const afreshCure = "write to a new file, or give RunOptions.Afresh to start again and keep this one under another name"

// SetAside keeps a file under a free name, which warn is told, unless a run is writing to it.
func SetAside(path string, warn func(string)) error {
	file, err := openLog(path, os.O_RDWR)
	if err != nil {
		return err
	}
	err = lock(file)
	file.Close()
	if errors.Is(err, ErrLocked) {
		return fileio.Errorf(path, 0, "%w", err)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // a link goes on leading to the answers
	}
	kept, err := fileio.Keep(path)
	if err != nil {
		return fileio.Errorf(path, 0, "%w", err)
	}
	if kept != "" {
		warn(fmt.Sprintf("%s starts afresh; what it held is kept as %s", path, kept))
	}
	return nil
}

// checkInputs refuses earlier answers that were given on other files than their probes are shown with
// now. Those that do not record their files pass, with a warning.
func (r *runner) checkInputs(probes []record.Probe) error {
	j := r.journal
	problems, unknown := make([]error, len(probes)), make([]bool, len(probes))
	parallel.For(len(probes), func(i int) {
		p := &probes[i]
		then, answered := j.inputs[p.ID]
		if !answered {
			return
		}
		now, err := r.Inputs(p)
		if err == nil && then != "" && now != then {
			err = fileio.Errorf(j.path, 0, "holds answers about other scans or pictures: the files of %s have changed since %s was answered; put them back, %s",
				cmp.Or(p.Image, p.SceneID), p.ID, afreshCure)
		}
		problems[i], unknown[i] = err, then == "" && now != ""
	})
	if err := cmp.Or(problems...); err != nil {
		return err
	}
	if cmp.Or(unknown...) {
		r.Warn(j.path + " has answers that do not record their scans or pictures, so these are taken to be unchanged")
	}
	return nil
}
