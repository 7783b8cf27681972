package model

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// A journal is an answer file that is being appended to.
type journal struct {
	path     string
	file     *os.File
	stamp    record.Answer   // the model, probe set and shard that every line carries
	answered map[string]bool // by probe id
}

// openJournal opens or creates an answer file. It refuses one that another run wrote, and drops a
// last line that a killed run left unfinished.
func openJournal(path string, stamp record.Answer) (*journal, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, fileio.OpenError(path, err)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return nil, fileio.OpenError(path, err)
	}
	j := &journal{path, file, stamp, map[string]bool{}}
	if err := j.replay(); err != nil {
		file.Close()
		return nil, err
	}
	return j, nil
}

func (j *journal) replay() error {
	if info, err := j.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return err
	}
	data, err := os.ReadFile(j.path)
	if err != nil {
		return fileio.OpenError(j.path, err)
	}
	number, size := 0, 0
	for line := range bytes.Lines(data) {
		number++
		if !bytes.HasSuffix(line, []byte("\n")) && bytes.HasPrefix(line, []byte(`{"v":`)[:min(len(line), 5)]) {
			return j.file.Truncate(int64(size))
		}
		size += len(line)
		var a record.Answer
		switch err := json.Unmarshal(line, &a); {
		case len(bytes.TrimSpace(line)) == 0:
		case err != nil:
			return fileio.Errorf(j.path, number, "not an answer of an earlier run (%w); write to a new file", err)
		case a.Model != j.stamp.Model:
			return fileio.Errorf(j.path, number, "holds answers of the model %q, not %q; write to a new file", a.Model, j.stamp.Model)
		case a.ProbesHash != j.stamp.ProbesHash:
			return fileio.Errorf(j.path, number, "holds answers to another probe set (%s, not %s); write to a new file", a.ProbesHash, j.stamp.ProbesHash)
		case a.Error == "":
			j.answered[a.ID] = true
		}
	}
	return nil
}

// append stamps the answers and writes them in one call.
func (j *journal) append(answers []record.Answer) error {
	for i := range answers {
		answers[i].Model, answers[i].ProbesHash = j.stamp.Model, j.stamp.ProbesHash
	}
	var buf bytes.Buffer
	if err := fileio.EncodeLines(&buf, answers); err != nil {
		return err
	}
	if _, err := j.file.Write(buf.Bytes()); err != nil {
		return fileio.OpenError(j.path, err)
	}
	return nil
}
