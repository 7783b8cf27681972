package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/model"
)

// modelFlags say how to reach a model.
type modelFlags struct {
	model.OpenOptions
	concurrency int
}

// register adds the flags that every command with a model shares.
func (f *modelFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.OpenAI.BaseURL, "base-url", "", "the `URL` of an openai model's server, such as http://localhost:8000/v1 (else OPENAI_BASE_URL)")
	flags.IntVar(&f.concurrency, "concurrency", 8, "keep up to `N` requests to an openai model under way")
	flags.IntVar(&f.OpenAI.Retries, "retries", 6, "try a failed request to an openai model up to `N` more times")
	flags.IntVar(&f.OpenAI.MaxTokens, "max-tokens", 512, "cut an openai model's reply off after `N` tokens; 0 leaves it to the server")
	flags.Float64Var(&f.OpenAI.Temperature, "temperature", 0, "the temperature `T` that an openai model samples at (default 0)")
	f.Process.Timeout, f.Process.LoadTimeout = 10*time.Minute, 30*time.Minute
	flags.Var((*timeValue)(&f.Process.Timeout), "timeout", "the longest `TIME` to wait for a reply, as in 90s or 5m; 0 for no limit")
	flags.Var((*timeValue)(&f.Process.LoadTimeout), "load-timeout", "the longest `TIME` to wait for a command's first reply, while its model loads")
}

// calls returns how many requests the model of a spec is given at once.
func (f *modelFlags) calls(spec string) int {
	if strings.HasPrefix(spec, "openai:") {
		return f.concurrency
	}
	return 1
}

// openModel returns the model that spec names, and a function to call when done with it.
// After stdio:NAME, all that the command prints goes to standard error.
func (a *app) openModel(spec string, f *modelFlags) (model.Model, func(), error) {
	if f.calls(spec) < 1 {
		return nil, nil, usagef("--concurrency must be at least 1")
	}
	o := f.OpenOptions
	o.Stdout, o.Process.Stderr, o.OpenAI.Timeout, o.OpenAI.Warn = a.stdout, a.stderr, o.Process.Timeout, a.warning
	m, closeModel, err := model.Open(interrupted, spec, o)
	if err != nil {
		return nil, nil, usageError{err}
	}
	if strings.HasPrefix(spec, "stdio:") {
		a.stdout = a.stderr
	}
	openModels.Add(1)
	return m, func() {
		_ = closeModel() // the answers are in by now
		openModels.Add(-1)
	}, nil
}
