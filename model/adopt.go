package model

import (
	"bytes"
	"encoding/json"
	"os"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// Unanswered counts the probes that none of the files of [Run] answers. Runs may still be writing to them.
func Unanswered(probes []record.Probe, paths ...string) (n int, err error) {
	answers, err := peek(paths, func(*record.Answer) error { return nil })
	for i := range probes {
		if _, answered := answers[probes[i].ID]; !answered {
			n++
		}
	}
	return n, err
}

// peek returns the first answer to each probe in the files, if all their lines pass the check.
// It takes no lock, and so passes over a last line that is not yet whole.
func peek(paths []string, check func(*record.Answer) error) (map[string]record.Answer, error) {
	answers := map[string]record.Answer{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, fileio.OpenError(path, err)
		}
		number := 0
		for line := range bytes.Lines(data) {
			number++
			text := bare(line)
			if len(text) == 0 || !bytes.HasSuffix(line, []byte("\n")) && !json.Valid(text) {
				continue
			}
			a, err := parseLine(text)
			if err == nil {
				err = check(&a)
			}
			if err != nil {
				return nil, fileio.Errorf(path, number, "%w; %s", err, afreshCure)
			}
			if _, seen := answers[a.ID]; !seen && a.Error == "" {
				answers[a.ID] = a
			}
		}
	}
	return answers, nil
}

// adopt notes the answers that others gave to those of the probes that the journal lacks, and returns them in order.
func (j *journal) adopt(probes []*record.Probe, others map[string]record.Answer) (adopted []record.Answer) {
	for _, p := range probes {
		a, offered := others[p.ID]
		if _, answered := j.answers[p.ID]; offered && !answered {
			j.note(a)
			adopted = append(adopted, a)
		}
	}
	return adopted
}
