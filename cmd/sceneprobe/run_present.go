package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/prompt"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// sceneForms are the values of --scene-as.
var sceneForms = []string{string(prompt.Graph), string(prompt.Views), string(prompt.Path), string(prompt.Frames), string(prompt.Video), string(prompt.None)}

var maxShownUsage = fmt.Sprintf("show `N` evenly spaced frames with a probe that names none (default %d)", prompt.DefaultMaxFrames)

// presentFlags say what a real model is shown.
type presentFlags struct {
	scenes              sceneFlags
	frames              framesFlags
	form, prompt, cache string
	images              []string
	graphSize           int
}

func (f *presentFlags) register(cmd *cobra.Command) {
	f.scenes.register(cmd)
	f.frames.register(cmd, maxShownUsage)
	flags := cmd.Flags()
	flags.StringVar(&f.form, "scene-as", "", "the `FORM` to show each scene in: graph, views, path, frames, video or none; --frames implies frames (default with --scenes: graph for openai, path for exec)")
	flags.IntVar(&f.graphSize, "graph-size", prompt.DefaultGraphSize, "the most `BYTES` of text that describe a scene")
	flags.StringVar(&f.cache, "views-cache", "", "the `DIR` that keeps rendered views, frames and videos (default: in the user's cache folder)")
	flags.StringArrayVar(&f.images, "images", nil, "the `DIR` of the pictures that the probes name; may be repeated")
	flags.StringVar(&f.prompt, "prompt", "", "a template `FILE` to use in place of the default prompt")
}

func (f *presentFlags) check() error {
	filmed := f.form == string(prompt.Frames) || f.form == string(prompt.Video)
	switch {
	case f.form != "" && !slices.Contains(sceneForms, f.form):
		return usageError{suggest.Unknown("--scene-as", f.form, sceneForms)}
	case filmed && len(f.frames.dirs) == 0:
		return usagef("--scene-as %s needs --frames", f.form)
	case !filmed && f.form != "" && f.form != string(prompt.None) && len(f.scenes.paths) == 0:
		return usagef("--scene-as %s needs --scenes", f.form)
	case f.graphSize < prompt.MinGraphSize:
		return usagef("--graph-size must be at least %d", prompt.MinGraphSize)
	}
	return f.frames.check()
}

// prepareRequests settles what the model is shown, and how many requests it gets at once.
func (a *app) prepareRequests(f *runFlags, probes []record.Probe) error {
	shown, endpoint := &f.shown, f.model.Kind == "openai"
	if f.model.IsReference() {
		if shown.form+shown.prompt != "" || len(shown.images)+len(shown.frames.dirs) > 0 || len(shown.scenes.paths) > 0 && f.Scenes == nil {
			a.warn(f.spec + " is a reference model, and is shown no scene, picture or prompt")
		}
		return nil
	}
	p, err := prompt.Open(probes, prompt.Choices{
		Form: prompt.Form(shown.form), Endpoint: endpoint, Sources: shown.scenes.paths, GraphSize: shown.graphSize,
		Cache: shown.cache, Images: shown.images, PromptFile: shown.prompt, Frame: shown.scenes.Frame,
		Frames: shown.frames.dirs, MaxFrames: shown.frames.max,
		LoadScenes: func() (*scene.Dataset, error) { return a.scenesOf(f) },
		Warn:       a.warning,
	})
	if err != nil {
		return err
	}
	settings := p.Settings()
	if frame := shown.scenes.Frame; frame.Converts() {
		if slices.Contains(settings, "scene-as="+string(prompt.Path)) {
			return usagef("--units and --up cannot convert a file that the model opens itself; leave them out, or give --scene-as graph or views")
		}
		settings = append(settings, "units="+cmp.Or(frame.Units, "m"), "up="+cmp.Or(frame.Up, "z"))
	}
	if endpoint {
		settings = append(settings, fmt.Sprintf("temperature=%g max-tokens=%d", f.OpenAI.Temperature, f.OpenAI.MaxTokens))
	}
	f.options.Present, f.options.Inputs = p.Request, p.Inputs
	f.options.Settings, f.options.Concurrency = strings.Join(settings, " "), f.calls(f.spec)
	return nil
}
