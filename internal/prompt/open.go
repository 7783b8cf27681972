package prompt

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Choices are what a user asked for. [Open] settles what is left empty.
type Choices struct {
	// Endpoint says that the model is a chat server, which gets nothing but the prompt and pictures.
	// Any other model also gets the scene's id, and may load the scene itself.
	Endpoint   bool
	Form       Form        // by default Frames if there are any, else None without Sources, else Graph for an endpoint and Path for the rest
	Sources    []string    // of scenes
	Frame      scene.Frame // of the Sources, for views
	GraphSize  int
	Frames     []string // the folders of the scans' frames
	MaxFrames  int      // how many are shown with a probe that names none; by default [DefaultMaxFrames]
	Cache      string   // of views, frames and videos; by default in the user's cache folder
	CopyImages bool     // the probes' own pictures are shown from the Cache too
	Images     []string // the folders of the probes' own pictures
	PromptFile string   // by default the chat prompt for an endpoint, a graph or where there are Frames, else the plain one

	LoadScenes func() (*scene.Dataset, error) // reads the Sources, if graphs are to be shown
	Warn       func(message string)
}

// Open finds every scene and picture that the probes need and tries the template on each probe, so that
// what is wrong comes out before the first question. Only the making of views, frames and videos is left for later.
// It warns of whatever the probes ask about and the model is not shown.
func Open(probes []record.Probe, c Choices) (p *Presenter, err error) {
	p = &Presenter{form: c.form(), passNames: !c.Endpoint}
	files, err := p.locate(&c)
	if err != nil {
		return nil, err
	}
	if err := p.choosePrompt(&c); err != nil {
		return nil, err
	}
	if p.images, err = findImages(probes, c.Images...); err != nil {
		return nil, err
	}
	if err := checkPictureDialogues(probes, p.images, p.form, c.Form == None); err != nil {
		return nil, err
	}
	if err := p.findScenes(&c, probes, files); err != nil {
		return nil, err
	}
	if c.CopyImages {
		if p.imageCopies, err = c.mediaStore(); err != nil {
			return nil, err
		}
	}
	for i := range probes {
		if _, err := p.request(&probes[i], media{image: p.images[probes[i].Image]}); err != nil {
			return nil, err
		}
	}
	if p.form == Graph && !mentions(p.prompt, "Scene") {
		c.Warn(c.PromptFile + " has no {{.Scene}}, so the model is never shown the scenes")
	}
	if c.Endpoint && c.Form != None {
		c.warnOfUnseen(probes, p.form)
	}
	if n := lo.CountBy(probes, func(p record.Probe) bool { return len(p.Frames) > 0 }); n > 0 && p.film == nil && c.Form != None {
		c.Warn("the model is never shown the frames that decide " + table.Plural(n, "probe") + "; give Choices.Frames, and Choices.Form frames or video")
	}
	return p, nil
}

func (c *Choices) form() Form {
	switch {
	case c.Form != "":
		return c.Form
	case len(c.Frames) > 0:
		return Frames
	case len(c.Sources) == 0:
		return None
	case c.Endpoint:
		return Graph
	}
	return Path
}

// locate returns the files that hold each scene's points, if the form needs them. Where there are
// none and the form was left open, it becomes Graph.
func (p *Presenter) locate(c *Choices) (map[string][]string, error) {
	if p.form != Path && p.form != Views {
		return nil, nil
	}
	files, err := dataset.Locate(c.Sources)
	if err == nil && len(files) == 0 && c.Form == "" {
		c.Warn("Choices.Sources holds no meshes or points, so each scene is shown as text, as with Choices.Form graph")
		p.form = Graph
	}
	return files, err
}

func (p *Presenter) choosePrompt(c *Choices) (err error) {
	text := plainPrompt
	if c.PromptFile != "" {
		if text, err = ReadPrompt(c.PromptFile); err != nil {
			return err
		}
	} else if c.Endpoint || p.form == Graph || len(c.Frames) > 0 { // also if they are withheld, so that nothing else differs
		text = chatPrompt
	}
	p.plain = text == plainPrompt
	p.prompt, err = parsePrompt(c.PromptFile, text)
	return err
}

// findScenes prepares the scenes in the presenter's form.
func (p *Presenter) findScenes(c *Choices, probes []record.Probe, files map[string][]string) (err error) {
	ids := sceneIDs(probes)
	switch p.form {
	case None:
		return nil
	case Frames, Video:
		p.film, err = openFilm(probes, c, p.form)
		return err
	case Graph:
		d, err := c.LoadScenes()
		if err == nil {
			p.graphs, err = graphTexts(ids, d, cmp.Or(c.GraphSize, DefaultGraphSize))
		}
		return err
	}
	if p.paths, err = findPaths(ids, files); err != nil || p.form == Path {
		return err
	}
	cache, err := c.cache()
	p.views = p.lazyViews(cache, c.Frame)
	return err
}

func (c *Choices) cache() (string, error) {
	if c.Cache != "" {
		return c.Cache, nil
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no folder to keep the pictures in (%w); give Choices.Cache", err)
	}
	return filepath.Join(dir, "sceneprobe", "views"), nil
}

func (c *Choices) warnOfUnseen(probes []record.Probe, form Form) {
	var scenes, images int
	for i := range probes {
		switch p := &probes[i]; {
		case p.SceneID != "" && form != None, p.Image != "" && len(c.Images) > 0:
		case p.Image != "":
			images++
		case p.SceneID != "":
			scenes++
		}
	}
	const cure = ", or Choices.Form none if it is meant to guess"
	if scenes > 0 {
		c.Warn("the model is never shown the scenes of " + table.Plural(scenes, "probe") + "; give Choices.Sources or Choices.Frames" + cure)
	}
	if images > 0 {
		c.Warn("the model is never shown the pictures of " + table.Plural(images, "probe") + "; give Choices.Images" + cure)
	}
}
