// Package prompt turns a probe into what a real model is shown: a prompt, and its scene as text,
// as pictures, as a video or as a file's path.
package prompt

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/template"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Form is the way in which a scene is shown.
type Form string

// The forms.
const (
	Graph  Form = "graph"  // the scene graph as text; see [graphText]
	Views  Form = "views"  // rendered pictures
	Path   Form = "path"   // the path of the mesh or the point array
	Frames Form = "frames" // the camera's own pictures
	Video  Form = "video"  // those frames as a video
	None   Form = "none"
)

// Presenter makes the requests for a set of probes. It is safe for concurrent use.
type Presenter struct {
	form Form
	// passNames hands on the name of a probe's picture where no folder was given, for a model that finds it
	// itself. A dialogue's is never handed on, since nothing would show that its edited picture exists.
	passNames   bool
	plain       bool // the template is plainPrompt
	prompt      *template.Template
	graphs      map[string]string                   // by scene id
	paths       map[string]string                   // by scene id
	views       map[string]func() ([]string, error) // by scene id
	images      map[string]string                   // by a probe's Image
	film        *film                               // set for Frames and Video
	imageCopies *mediaStore                         // set if the probes' own pictures are copied
	sums        fileSums
}

// Request returns what to give a model for one of the probes.
func (p *Presenter) Request(probe *record.Probe) (r model.Request, err error) {
	m := media{image: p.images[probe.Image]}
	switch draw := p.views[probe.SceneID]; {
	case draw != nil:
		m.pictures, err = draw()
	case p.film.shows(probe) && p.form == Video:
		m.video, err = p.film.video(probe)
	case p.film.shows(probe):
		m.pictures, err = p.film.pictures(probe)
	}
	if err == nil && m.image != "" && p.imageCopies != nil {
		m.image, err = p.imageCopies.addFile(m.image)
	}
	if err != nil {
		return r, err
	}
	return p.request(probe, m)
}

// media are the paths of what is shown with a prompt.
type media struct {
	pictures     []string // of the scene
	video, image string
}

func (p *Presenter) request(probe *record.Probe, m media) (r model.Request, err error) {
	f := fields{Request: model.RequestFor(probe), Scene: p.graphs[probe.SceneID], Instruction: instruction(probe)}
	if !p.plain {
		f.Prompt = probe.Prompt() // a template has a turn's instruction as a field of its own
	}
	f.Images, f.Video = slices.Clone(m.pictures), m.video
	if m.image != "" {
		f.Images = append(f.Images, m.image)
	} else if p.passNames && probe.Image != "" && probe.Kind != record.Dialogue {
		f.Images = append(f.Images, probe.Image)
	}
	switch path, ok := p.paths[probe.SceneID]; {
	case ok && p.form == Path:
		f.ScenePath, f.Scene = path, "The room's scan is the file "+path
	case ok:
		f.Scene = "The pictures show one room, first from above and then from inside."
	case p.film.shows(probe) && p.form == Video:
		f.Scene = "The video shows one room."
	case p.film.shows(probe):
		f.Scene = "The pictures are frames of a video of one room."
	}
	f.Prompt, err = execute(p.prompt, &f)
	return f.Request, err
}

// Settings sums up what the model is shown, so that a run resumes only if that is unchanged. It is
// empty for the plain request, and holds no path, since folders differ from machine to machine.
func (p *Presenter) Settings() (settings []string) {
	if p.form != None {
		settings = append(settings, "scene-as="+string(p.form))
	}
	if p.film != nil && p.film.chosen {
		settings = append(settings, fmt.Sprint("max-frames=", p.film.most))
	}
	if len(p.graphs) > 0 {
		settings = append(settings, "scenes="+digest(fmt.Sprint(p.graphs))) // fmt sorts the keys
	}
	if len(p.images) > 0 {
		settings = append(settings, "images=shown")
	}
	if text := wholeText(p.prompt); text != plainPrompt {
		settings = append(settings, "prompt="+digest(text))
	}
	return settings
}

func digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

func sceneIDs(probes []record.Probe) []string {
	ids := map[string]bool{}
	for i := range probes {
		ids[probes[i].SceneID] = true
	}
	delete(ids, "")
	return slices.Sorted(maps.Keys(ids))
}

func graphTexts(ids []string, d *scene.Dataset, size int) (map[string]string, error) {
	missing := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return d.Scene(id) != nil })
	if len(missing) > 0 {
		return nil, fmt.Errorf("Choices.Sources lacks %s; add their source with another Choices.Sources", shortfall(missing, len(ids), "scene"))
	}
	texts := make([]string, len(ids))
	parallel.For(len(ids), func(i int) { texts[i] = graphText(d.Scene(ids[i]), size) })
	graphs := map[string]string{}
	for i, id := range ids {
		graphs[id] = texts[i]
	}
	return graphs, nil
}

// shortfall words what is missing: "2 of the probes' 9 scenes (a, b)".
func shortfall(missing []string, of int, noun string) string {
	const few = 5
	names := missing
	if len(names) > few {
		names = append(names[:few:few], "...")
	}
	return fmt.Sprintf("%s of the probes' %s (%s)", table.Count(len(missing)), table.Plural(of, noun), strings.Join(names, ", "))
}
