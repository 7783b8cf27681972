package record

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// probeColumns tell the header of a table of probes or answers.
var probeColumns = []string{"id", "question", "answer"}

// ReadProbes reads a probe file: JSONL, or the same records as a JSON list, CSV or Parquet.
func ReadProbes(path string) ([]Probe, error) { return read[Probe](path, probeColumns...) }

// ReadAnswers reads an answer file, in the formats of [ReadProbes]. A broken line is an error.
func ReadAnswers(path string) ([]Answer, error) { return read[Answer](path, probeColumns...) }

// WriteProbes writes a probe file, whole or not at all. It is JSONL unless the name ends in .csv or
// .parquet.
func WriteProbes(path string, probes []Probe) error {
	stored := make([]storedProbe, len(probes))
	for i := range probes {
		stored[i] = probes[i].stored()
	}
	return fileio.WriteRecords(path, stored)
}

func read[T any, P interface {
	*T
	json.Unmarshaler
}](path string, columns ...string) ([]T, error) {
	records, err := fileio.ReadRecords(path, columns...)
	if err != nil {
		return nil, err
	}
	out := make([]T, len(records))
	for i, r := range records {
		if err := cmp.Or(r.Err, P(&out[i]).UnmarshalJSON(r.JSON())); err != nil {
			return nil, fileio.Errorf(path, r.Line, "%w", err)
		}
	}
	return out, nil
}

// Hash identifies a probe set by what is asked and what is right: each probe's id, scene, image,
// frames, context, question, choices and answers. The order of the probes and the file's format play no part.
// Nor do the form and the benchmark, so that answers still fit a set that has since come to state them.
func Hash(probes []Probe) string {
	type entry struct {
		start uint64 // the id's first bytes, which settle most comparisons without a visit to the probe
		*Probe
	}
	byID := make([]entry, len(probes))
	for i := range probes {
		var start [8]byte
		copy(start[:], probes[i].ID)
		byID[i] = entry{binary.BigEndian.Uint64(start[:]), &probes[i]}
	}
	slices.SortFunc(byID, func(a, b entry) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return cmp.Compare(a.ID, b.ID)
	})
	h := sha256.New()
	var buf []byte
	for _, p := range byID {
		buf = buf[:0]
		shown := []string{p.ID, p.SceneID, p.Image, p.Context, p.Question}
		if p.Clip != "" {
			shown = append(shown, "", p.Clip) // no frame has an empty name
		}
		for _, texts := range [][]string{append(shown, p.Frames...), p.Choices, p.Answers} {
			for _, text := range texts {
				buf = append(append(strconv.AppendInt(buf, int64(len(text)), 10), ':'), text...)
			}
			buf = append(buf, ';')
		}
		h.Write(buf)
	}
	return hex.EncodeToString(h.Sum(nil)[:6])
}
