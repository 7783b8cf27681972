package benchmark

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
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A loopExport writes a JSON list, a row for each question. The probe that row is given has its whole prompt
// as its question, at least one answer, and at least one object with its name.
type loopExport struct {
	row   func(p *record.Probe) any
	check func(p *record.Probe) error // optional: why the format cannot hold the probe
}

const (
	// constantObject is on every row, since LEO shows the model a question's objects first. Every
	// ScanNet scan has an object 0.
	constantObject     = 0
	constantObjectName = "object"
)

// ExportOptions says how to export.
type ExportOptions struct {
	Format string // one of [ExportFormats]
	// TrueObjects keeps each question's own object ids, as published accuracies do. They hint at the
	// answer, and give the two sides of a pair different input.
	TrueObjects bool
	// Images are the folders of the probes' pictures, for a format that has its own.
	Images []string
	// Alignments take a viewpoint to SQA3D's frame. Each is a folder of raw scans, which is exact, or a JSON file
	// with each scan's axisAlignment, which leaves the position an estimate. A folder also aligns the poses of Frames.
	Alignments []string
	// Frames are the folders of the scans' frames, for a format that shows them. A probe that names no
	// frames gets MaxFrames evenly spaced ones, or else 32, and 20 for LLaVA-3D.
	Frames    []string
	MaxFrames int
	// SceneAs is the form in which lmms-eval shows a scene: "frames", which is the default, "video" or "none".
	SceneAs string
	// Scenes, if given, are written as text into the prompts of training data.
	Scenes *scene.Dataset
}

// Exported describes a file that [Export] wrote.
type Exported struct {
	Path         string `json:"path"`
	Probes       int    `json:"probes"`
	Rows         int    `json:"rows"`         // fewer than Probes where some ask the same of one scene
	Placeholders int    `json:"placeholders"` // rows whose truth is unknown
	// WithoutImages counts the dialogues whose pair of pictures was not at hand.
	WithoutImages int `json:"without_images,omitempty"`
	// Videos counts the sets of posed frames that were written beside the file.
	Videos int `json:"videos,omitempty"`
	// LeftOut counts the probes, repeats aside, that training data cannot hold.
	LeftOut int `json:"left_out,omitempty"`

	notes *[]string // further warnings; a pointer keeps the type comparable
}

// Warnings says what the file lacks.
func (e Exported) Warnings() (warnings []string) {
	if e.notes != nil {
		warnings = slices.Clone(*e.notes)
	}
	if e.WithoutImages > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: no pictures were written for %s; give Options.Images the folders of the source and the edited pictures",
			e.Path, table.Plural(e.WithoutImages, "dialogue")))
	}
	if e.LeftOut > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: %s left out; a record needs a known short answer, and a preference also another side whose answer is wrong",
			e.Path, table.Plural(e.LeftOut, "probe")))
	}
	if e.Placeholders > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: the placeholder answer %q is on %s whose truth is unknown, so the loop's own scores mean nothing; use sceneprobe score",
			e.Path, formats.Placeholder, table.Plural(e.Placeholders, "row")))
	}
	return warnings
}

// RepeatPath returns where the repeat control goes when the other probes go to path.
func RepeatPath(path string) string {
	ext := filepath.Ext(path)
	return strings.TrimSuffix(path, ext) + ".repeat" + ext
}

// Export writes the probes for another code base's evaluation loop, each (scene, question) once.
// The repeat control, if any, goes to a second file.
func Export(path string, probes []record.Probe, o ExportOptions) ([]Exported, error) {
	if b := named(o.Format); b.export != nil {
		return b.exportSets(path, probes, o)
	}
	if export := writers[o.Format]; export != nil {
		return export(path, probes, o)
	}
	return nil, suggest.Unknown("format", o.Format, ExportFormats())
}

// writers are the formats that are written and never read as questions.
var writers = map[string]func(path string, probes []record.Probe, o ExportOptions) ([]Exported, error){
	"lmms-eval":    exportLMMSTask,
	"video-3d-llm": video3DExport.export,
	"sharegpt":     shareGPT.export,
	"preference":   preference.export,
}

// ExportFormats lists the values of ExportOptions.Format.
func ExportFormats() (names []string) {
	names = slices.Collect(maps.Keys(writers))
	for _, b := range benchmarks {
		if b.export != nil {
			names = append(names, b.reader.Name)
		}
	}
	slices.Sort(names)
	return names
}

func (e loopExport) export(path string, probes []record.Probe, o ExportOptions) ([]Exported, error) {
	asked := make([]record.Probe, 0, len(probes))
	var repeats []record.Probe
	for _, p := range probes {
		if err := e.accepts(&p); err != nil {
			return nil, fmt.Errorf("cannot export %q to %s: %w", p.ID, o.Format, err)
		}
		if p.Role == record.Repeat {
			repeats = append(repeats, p)
		} else {
			asked = append(asked, p)
		}
	}
	first, err := e.write(path, asked, o)
	if err != nil || len(repeats) == 0 {
		return []Exported{first}, err
	}
	second, err := e.write(RepeatPath(path), repeats, o)
	return []Exported{first, second}, err
}

func (e loopExport) accepts(p *record.Probe) error {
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

func (e loopExport) write(path string, probes []record.Probe, o ExportOptions) (Exported, error) {
	distinct := formats.WithoutTwins(probes)
	done := Exported{Path: path, Probes: len(probes), Rows: len(distinct)}
	for i := range distinct {
		p := &distinct[i]
		p.Question = p.Prompt()
		if len(p.Answers) == 0 {
			p.Answers = []string{formats.Placeholder}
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
func (e loopExport) encode(w io.Writer, probes []record.Probe) error {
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
