package prompt

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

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
	Form       Form        // by default None without Sources, else Graph for an endpoint and Path for the rest
	Sources    []string    // of scenes
	Frame      scene.Frame // of the Sources, for views
	GraphSize  int
	Cache      string   // of views; by default in the user's cache folder
	Images     []string // the folders of the probes' own pictures
	PromptFile string   // by default the chat prompt for an endpoint or a graph, else the plain one

	LoadScenes func() (*scene.Dataset, error) // reads the Sources, if graphs are to be shown
	Warn       func(message string)
}

// Open finds every scene and picture that the probes need and tries the template on each probe, so that
// what is wrong comes out before the first question. Only the drawing of views is left for later.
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
	if err := p.findScenes(&c, sceneIDs(probes), files); err != nil {
		return nil, err
	}
	for i := range probes {
		if _, err := p.request(&probes[i], nil); err != nil {
			return nil, err
		}
	}
	if p.form == Graph && !mentions(p.prompt, "Scene") {
		c.Warn(c.PromptFile + " has no {{.Scene}}, so the model is never shown the scenes")
	}
	if c.Endpoint && c.Form != None {
		c.warnOfUnseen(probes, p.form)
	}
	return p, nil
}

func (c *Choices) form() Form {
	switch {
	case c.Form != "":
		return c.Form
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
	} else if c.Endpoint || p.form == Graph {
		text = chatPrompt
	}
	p.plain = text == plainPrompt
	p.prompt, err = parsePrompt(c.PromptFile, text)
	return err
}

// findScenes prepares the scenes in the presenter's form.
func (p *Presenter) findScenes(c *Choices, ids []string, files map[string][]string) (err error) {
	switch p.form {
	case None:
		return nil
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
	if c.Cache == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("no folder to keep the views in (%w); give Choices.Cache", err)
		}
		c.Cache = filepath.Join(dir, "sceneprobe", "views")
	}
	p.views = p.lazyViews(c.Cache, c.Frame)
	return nil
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
		c.Warn("the model is never shown the scenes of " + table.Plural(scenes, "probe") + "; give Choices.Sources" + cure)
	}
	if images > 0 {
		c.Warn("the model is never shown the pictures of " + table.Plural(images, "probe") + "; give Choices.Images" + cure)
	}
}
