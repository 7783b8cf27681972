package formats

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
)

// An exporter lays out one row. The probe has its whole prompt as its question, at least one answer,
// and at least one object with its name.
type exporter struct {
	row   func(p *record.Probe) any
	check func(p *record.Probe) error // optional: why the format cannot hold the probe
}

var exporters = map[string]exporter{
	"scanqa":     {row: scanQARow},
	"llava3d":    {row: llava3DRow},
	"chat-scene": {row: chatSceneRow},
	"3d-pope":    {row: pope3DRow, check: checkPOPE3D},
}

// ExportFormats lists the names that [Export] takes.
func ExportFormats() []string { return append(slices.Sorted(maps.Keys(exporters)), visDiaName) }

const (
	// Placeholder stands where the truth is unknown, since loops fail on an empty list of answers.
	Placeholder = "unknown"
	// constantObject is on every row, since LEO shows the model a question's objects first. Every
	// ScanNet scan has an object 0.
	constantObject     = 0
	constantObjectName = "object"
)

// ExportOptions says how to export.
type ExportOptions struct {
	Format string
	// TrueObjects keeps each question's own object ids, as published accuracies do. They hint at the
	// answer, and give the two sides of a pair different input.
	TrueObjects bool
	// Images are the folders of the probes' pictures, for a format that has its own.
	Images []string
}

// Exported describes a file that [Export] wrote.
type Exported struct {
	Path         string `json:"path"`
	Probes       int    `json:"probes"`
	Rows         int    `json:"rows"`         // fewer than Probes where some ask the same of one scene
	Placeholders int    `json:"placeholders"` // rows whose truth is unknown
	// WithoutImages counts the dialogues whose pair of pictures was not at hand.
	WithoutImages int `json:"without_images,omitempty"`
}

// RepeatPath returns where the repeat control goes when the other probes go to path.
func RepeatPath(path string) string {
	ext := filepath.Ext(path)
	return strings.TrimSuffix(path, ext) + ".repeat" + ext
}

// Export writes the probes as a JSON list for another code base's evaluation loop, each (scene,
// question) once. The repeat control, if any, goes to a second file.
func Export(path string, probes []record.Probe, o ExportOptions) ([]Exported, error) {
	if o.Format == visDiaName {
		done, err := exportVisDia(path, probes, o.Images)
		return []Exported{done}, err
	}
	format, ok := exporters[o.Format]
	if !ok {
		return nil, suggest.Unknown("format", o.Format, ExportFormats())
	}
	asked := make([]record.Probe, 0, len(probes))
	var repeats []record.Probe
	for _, p := range probes {
		if err := format.accepts(&p); err != nil {
			return nil, fmt.Errorf("cannot export %q to %s: %w", p.ID, o.Format, err)
		}
		if p.Role == record.Repeat {
			repeats = append(repeats, p)
		} else {
			asked = append(asked, p)
		}
	}
	first, err := format.write(path, asked, o)
	if err != nil || len(repeats) == 0 {
		return []Exported{first}, err
	}
	second, err := format.write(RepeatPath(path), repeats, o)
	return []Exported{first, second}, err
}

func (e exporter) accepts(p *record.Probe) error {
	switch {
	case e.check != nil:
		return e.check(p)
	case p.SceneID == "":
		return fmt.Errorf("it has no scene_id; ask it with sceneprobe run")
	case p.Turn > 0:
		return fmt.Errorf("it is a turn of a dialogue, and the loop keeps no history; ask it with sceneprobe run")
	}
	return nil
}

func (e exporter) write(path string, probes []record.Probe, o ExportOptions) (Exported, error) {
	distinct := withoutTwins(probes)
	done := Exported{Path: path, Probes: len(probes), Rows: len(distinct)}
	for i := range distinct {
		p := &distinct[i]
		p.Question = p.Prompt()
		if len(p.Answers) == 0 {
			p.Answers = []string{Placeholder}
			done.Placeholders++
		}
		if !o.TrueObjects || len(p.Objects) == 0 {
			p.Objects, p.ObjectNames = []int{constantObject}, nil
		}
		if len(p.ObjectNames) != len(p.Objects) {
			p.ObjectNames = slices.Repeat([]string{constantObjectName}, len(p.Objects))
		}
	}
	return done, fileio.WriteFile(path, func(w io.Writer) error { return e.encode(w, distinct) })
}

// encode writes the indented list a row at a time, since the whole would take more memory than the probes.
func (e exporter) encode(w io.Writer, probes []record.Probe) error {
	text := bytes.NewBufferString("[")
	enc := indenter(text, " ")
	for i := range probes {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString("\n ")
		if err := enc.Encode(e.row(&probes[i])); err != nil {
			return err
		}
		if _, err := w.Write(text.Bytes()[:text.Len()-1]); err != nil { // without Encode's line break
			return err
		}
		text.Reset()
	}
	_, err := io.WriteString(w, text.String()+"\n]\n")
	return err
}

func indenter(w io.Writer, prefix string) *json.Encoder {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent(prefix, " ")
	return enc
}

// withoutTwins keeps the first probe with each input, and gives it the truth if any twin knows it.
func withoutTwins(probes []record.Probe) []record.Probe {
	out, first := make([]record.Probe, 0, len(probes)), make(map[input]int, len(probes))
	for _, p := range probes {
		in := inputOf(&p)
		if at, seen := first[in]; !seen {
			first[in] = len(out)
			out = append(out, p)
		} else if kept := &out[at]; len(kept.Answers) == 0 {
			kept.Answers, kept.Objects, kept.ObjectNames = p.Answers, p.Objects, p.ObjectNames
		}
	}
	return out
}

// dropPlaceholders makes the truth unknown again where an export wrote [Placeholder].
func dropPlaceholders(f *questionFile) error {
	dropped := 0
	for i := range f.Probes {
		if p := &f.Probes[i]; slices.Equal(p.Answers, []string{Placeholder}) {
			p.Answers = nil
			dropped++
		}
	}
	if dropped > 0 {
		f.warnf("%d questions have an export's placeholder %q for an answer, so their truth is unknown; "+
			"for pairs and groups, score against the probe file", dropped, Placeholder)
	}
	return nil
}
