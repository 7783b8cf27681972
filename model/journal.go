package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// syncEvery bounds what the crash of a whole machine can lose. A killed process loses nothing.
const syncEvery = 2 * time.Second

// ErrLocked is why a file that another run is writing to is refused.
var ErrLocked = errors.New("another run is writing to this file; wait for it to end, or give each shard a file of its own with {shard} in the name")

// A journal is an answer file that is being appended to.
type journal struct {
	path  string
	file  *os.File
	stamp record.Answer // the model, probe set and shard that every line carries

	answers map[string]string // of earlier runs, by probe id
	inputs  map[string]string // the Inputs of those answers
	failed  map[string]int    // how often, likewise

	regular bool  // not a device or a pipe
	size    int64 // as this process left it
	synced  time.Time
	broken  error // of a write, after which the file may end in a torn line
}

// openLog opens or creates a file that grows in place, unless it is one of the command's inputs.
func openLog(path string, flags int) (*os.File, error) {
	if err := fileio.CheckOutput(path); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, fileio.OpenError(path, err)
	}
	file, err := os.OpenFile(path, flags|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fileio.OpenError(path, err)
	}
	return file, nil
}

// openJournal opens or creates an answer file, and locks it. It refuses one that another run wrote,
// and drops a last line that a killed run left unfinished.
func openJournal(path string, stamp record.Answer, warn func(string)) (*journal, error) {
	file, err := openLog(path, os.O_RDWR|appendFlag)
	if err != nil {
		return nil, err
	}
	j := &journal{path: path, file: file, stamp: stamp, answers: map[string]string{}, inputs: map[string]string{}, failed: map[string]int{}, synced: time.Now()}
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		return j, nil
	}
	j.regular = true
	if err = lock(file); errors.Is(err, ErrLocked) {
		err = fileio.Errorf(path, 0, "%w", err)
	} else {
		if err != nil && warn != nil {
			warn(fmt.Sprintf("%s: this file system has no locks (%v), so a second run on the file is noticed only once it writes", path, err))
		}
		err = j.replay()
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return j, nil
}

// replay reads the earlier answers, and changes the file only once all of it has proved to be ours.
func (j *journal) replay() error {
	data, err := io.ReadAll(j.file)
	if err != nil {
		return fileio.OpenError(j.path, err)
	}
	number, whole := 0, 0
	for line := range bytes.Lines(data) {
		number++
		text := bare(line)
		if !bytes.HasSuffix(line, []byte("\n")) && j.torn(text) {
			break
		}
		if err := j.recall(text); err != nil {
			return fileio.Errorf(j.path, number, "%w; %s", err, afreshCure)
		}
		whole += len(line)
	}
	j.size = int64(whole)
	if whole < len(data) {
		if err := j.file.Truncate(j.size); err != nil {
			return fileio.OpenError(j.path, err)
		}
	}
	if _, err := j.file.Seek(j.size, io.SeekStart); err != nil {
		return fileio.OpenError(j.path, err)
	}
	if whole > 0 && data[whole-1] != '\n' {
		return j.write([]byte("\n"))
	}
	return nil
}

// idField matches a line of ours as far as the end of its id, or of the line if that comes first.
var idField = regexp.MustCompile(`^\{"v":\d+,"id":"(?:[^"\\]|\\.?)*"?`)

// torn reports whether a last line is an answer cut short. With no answer of ours above it, it must
// begin exactly as ours do.
func (j *journal) torn(line []byte) bool {
	line = bytes.TrimRight(line, "\x00") // what some file systems leave after a power cut
	if json.Valid(line) {
		return false
	}
	if len(j.answers)+len(j.failed) > 0 {
		return len(line) == 0 || line[0] == '{'
	}
	begins := func(text []byte, start string) bool {
		return bytes.HasPrefix(text, []byte(start[:min(len(start), len(text))]))
	}
	id := idField.Find(line)
	if id == nil {
		return len(line) > 0 && begins(line, fmt.Sprintf(`{"v":%d,"id":"`, record.Version))
	}
	return begins(line[len(id):], `,"answer":"`) || begins(line[len(id):], `,"error":"`)
}

// recall notes one line of an earlier run.
func (j *journal) recall(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	a, err := parseLine(line)
	if err == nil {
		err = checkStamp(&a, &j.stamp)
	}
	switch {
	case err != nil:
		return err
	case a.Shard != j.stamp.Shard:
		return fmt.Errorf("holds answers of another shard (%s, not %s)", cmp.Or(a.Shard, "the whole set"), cmp.Or(j.stamp.Shard, "the whole set"))
	case a.Error != "":
		j.failed[a.ID]++
	default:
		j.note(a)
	}
	return nil
}

func (j *journal) note(a record.Answer) {
	j.answers[a.ID], _ = fileio.CutText(a.Answer)
	j.inputs[a.ID] = a.Inputs
}

// bare returns a line without a byte order mark or the space around it.
func bare(line []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))) }

func parseLine(line []byte) (a record.Answer, err error) {
	if err := json.Unmarshal(line, &a); err != nil {
		return a, fmt.Errorf("not an answer of an earlier run (%w)", err)
	}
	return a, nil
}

// checkStamp refuses an answer of another model, or to other probes.
func checkStamp(a, stamp *record.Answer) error {
	switch {
	case a.Model == "":
		return errors.New("holds answers that run did not write")
	case a.Model != stamp.Model:
		return fmt.Errorf("holds answers of the model %q, not %q", a.Model, stamp.Model)
	case a.ProbesHash != stamp.ProbesHash:
		return fmt.Errorf("holds answers to another probe set (%s, not %s)", a.ProbesHash, stamp.ProbesHash)
	}
	return nil
}

// append stamps the answers and writes them in one call.
func (j *journal) append(answers []record.Answer) error {
	var lines []byte
	for _, a := range answers {
		a.Model, a.ProbesHash, a.Shard = j.stamp.Model, j.stamp.ProbesHash, j.stamp.Shard
		line, err := a.MarshalJSON()
		if err != nil {
			return err
		}
		lines = append(append(lines, line...), '\n')
	}
	if err := j.write(lines); err != nil || time.Since(j.synced) < syncEvery {
		return err
	}
	j.broken = j.sync()
	return j.broken
}

func (j *journal) write(data []byte) error {
	if j.broken == nil {
		n, err := j.file.Write(data)
		j.size += int64(n)
		if err != nil {
			j.broken = fileio.OpenError(j.path, err)
		}
	}
	return j.broken
}

// sync puts the answers on the disk, and checks the file's size: some cluster file systems grant a
// lock that other nodes do not see.
func (j *journal) sync() error {
	if !j.regular {
		return nil
	}
	err := j.file.Sync()
	j.synced = time.Now()
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return fileio.OpenError(j.path, err)
	}
	if info, err := j.file.Stat(); err == nil && info.Size() != j.size {
		return fileio.Errorf(j.path, 0, "another process changed this file during the run; stop it, and run the same command again")
	}
	return nil
}

func (j *journal) close() (err error) {
	if j.broken == nil {
		err = j.sync()
	}
	return errors.Join(err, j.file.Close())
}
