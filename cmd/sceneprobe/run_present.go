package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/present"
	"github.com/sceneprobe/sceneprobe/internal/source"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
)

// presentFlags say what a real model is shown.
type presentFlags struct {
	scenes              sceneFlags
	form, prompt, cache string
	images              []string
	graphSize           int
}

func (f *presentFlags) register(cmd *cobra.Command) {
	f.scenes.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.form, "scene-as", "", "the `FORM` to show each scene in: graph, views, path or none (default with --scenes: graph for openai, path for exec)")
	flags.IntVar(&f.graphSize, "graph-size", present.DefaultGraphSize, "the most `BYTES` of text that describe a scene")
	flags.StringVar(&f.cache, "views-cache", "", "the `DIR` that keeps rendered views (default: in the user's cache folder)")
	flags.StringArrayVar(&f.images, "images", nil, "the `DIR` of the pictures that the probes name; may be repeated")
	flags.StringVar(&f.prompt, "prompt", "", "a template `FILE` to use in place of the default prompt")
}

func (f *presentFlags) check() error {
	forms := []string{string(present.Graph), string(present.Views), string(present.Path), string(present.None)}
	switch {
	case f.form != "" && !slices.Contains(forms, f.form):
		return usageError{suggest.Unknown("--scene-as", f.form, forms)}
	case f.form != "" && f.form != string(present.None) && len(f.scenes.paths) == 0:
		return usagef("--scene-as %s needs --scenes", f.form)
	case f.graphSize < present.MinGraphSize:
		return usagef("--graph-size must be at least %d", present.MinGraphSize)
	}
	return nil
}

// prepareRequests settles what the model is shown, and how many requests it gets at once.
func (a *app) prepareRequests(f *runFlags, probes []record.Probe) error {
	p, err := a.presenter(&f.shown, f.spec, probes)
	if p == nil {
		return err
	}
	f.options.Present = p.Request
	settings := p.Settings()
	if isEndpoint(f.spec) {
		if f.options.Batch > 1 {
			return usagef("--batch is not for an openai model, whose server does the batching; give --concurrency")
		}
		f.options.Concurrency, settings = f.endpoint.concurrency, append(settings, f.endpoint.settings())
	}
	f.options.Settings = strings.Join(settings, " ")
	return nil
}

// presenter prepares what the model of a spec is shown. A reference model gets none.
func (a *app) presenter(f *presentFlags, spec string, probes []record.Probe) (*present.Presenter, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	chat := isEndpoint(spec)
	if !chat && !strings.HasPrefix(spec, "exec:") && !strings.HasPrefix(spec, "stdio:") {
		if f.form+f.prompt != "" || len(f.scenes.paths)+len(f.images) > 0 {
			a.warn(spec + " is a reference model, and is shown no scene, picture or prompt")
		}
		return nil, nil
	}
	o := present.Options{Form: present.Form(f.form), GraphSize: f.graphSize, Images: f.images, Prompt: present.PlainPrompt, PassImageNames: !chat}
	o.Guess = o.Form == present.None
	switch {
	case o.Form != "":
	case len(f.scenes.paths) == 0:
		o.Form = present.None
	case chat:
		o.Form = present.Graph
	default:
		o.Form = present.Path
	}
	err := a.findScenes(f, &o)
	if err != nil {
		return nil, err
	}
	if f.prompt != "" {
		if o.Prompt, err = present.ReadPrompt(f.prompt); err != nil {
			return nil, err
		}
	} else if chat || o.Form == present.Graph {
		o.Prompt = present.ChatPrompt
	}
	p, err := present.New(probes, o)
	if err != nil {
		return nil, err
	}
	if p.DropsScene() {
		a.warn(f.prompt + " has no {{.Scene}}, so the model is never shown the scenes")
	}
	if chat && f.form != string(present.None) { // a subprocess gets the scene's id, and may load it itself
		a.warn(present.Unseen(probes, o)...)
	}
	return p, nil
}

// findScenes fills in the options with what their form needs of --scenes.
func (a *app) findScenes(f *presentFlags, o *present.Options) (err error) {
	if o.Form == present.Path || o.Form == present.Views {
		if o.Files, err = source.Locate(f.scenes.paths); err != nil {
			return err
		}
		if len(o.Files) == 0 && f.form == "" {
			a.warn("--scenes holds no meshes or points, so each scene is shown as text, as with --scene-as graph")
			o.Form = present.Graph
		}
	}
	if o.Form == present.Graph {
		o.Scenes, err = a.loadScenes(&f.scenes)
		return err
	}
	if o.Cache = f.cache; o.Form == present.Views && o.Cache == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return fmt.Errorf("no folder to keep the views in (%w); give --views-cache", err)
		}
		o.Cache = filepath.Join(dir, "sceneprobe", "views")
	}
	return nil
}
