package present

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/internal/source"
	"github.com/sceneprobe/sceneprobe/internal/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Choices are what a user asked for. [Open] settles what is left empty.
type Choices struct {
	// Endpoint says that the model is a chat server, which gets nothing but the prompt and pictures.
	// Any other model also gets the scene's id, and may load the scene itself.
	Endpoint   bool
	Form       Form     // by default None without Sources, else Graph for an endpoint and Path for the rest
	Sources    []string // of scenes
	GraphSize  int
	Cache      string   // of views; by default in the user's cache folder
	Images     []string // the folders of the probes' own pictures
	PromptFile string   // by default the chat prompt for an endpoint or a graph, else the plain one

	LoadScenes func() (*scene.Dataset, error) // reads the Sources, if graphs are to be shown
	Warn       func(message string)
}

// Open returns the presenter of the probes. It warns of whatever they ask about and the model is not shown.
func Open(probes []record.Probe, c Choices) (*Presenter, error) {
	o := options{Form: c.form(), GraphSize: c.GraphSize, Images: c.Images, Prompt: plainPrompt, PassImageNames: !c.Endpoint, Guess: c.Form == None}
	err := c.findScenes(&o)
	if err != nil {
		return nil, err
	}
	if c.PromptFile != "" {
		if o.Prompt, err = ReadPrompt(c.PromptFile); err != nil {
			return nil, err
		}
	} else if c.Endpoint || o.Form == Graph {
		o.Prompt = chatPrompt
	}
	p, err := newPresenter(probes, o)
	if err != nil {
		return nil, err
	}
	if o.Form == Graph && !mentions(p.prompt, "Scene") {
		c.Warn(c.PromptFile + " has no {{.Scene}}, so the model is never shown the scenes")
	}
	if c.Endpoint && !o.Guess {
		c.warnOfUnseen(probes, o.Form)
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

// findScenes fills in the options with what their form needs of the sources.
func (c *Choices) findScenes(o *options) (err error) {
	if o.Form == Path || o.Form == Views {
		if o.Files, err = source.Locate(c.Sources); err != nil {
			return err
		}
		if len(o.Files) == 0 && c.Form == "" {
			c.Warn("--scenes holds no meshes or points, so each scene is shown as text, as with --scene-as graph")
			o.Form = Graph
		}
	}
	if o.Form == Graph {
		o.Scenes, err = c.LoadScenes()
		return err
	}
	if o.Cache = c.Cache; o.Form == Views && o.Cache == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("no folder to keep the views in (%w); give --views-cache", err)
		}
		o.Cache = filepath.Join(dir, "sceneprobe", "views")
	}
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
	const cure = ", or --scene-as none if it is meant to guess"
	if scenes > 0 {
		c.Warn("the model is never shown the scenes of " + table.Plural(scenes, "probe") + "; give --scenes" + cure)
	}
	if images > 0 {
		c.Warn("the model is never shown the pictures of " + table.Plural(images, "probe") + "; give --images" + cure)
	}
}
