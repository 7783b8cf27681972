package main

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/model"
)

// endpointFlags say how to ask an openai:NAME model.
type endpointFlags struct {
	model.OpenAIOptions
	concurrency int
}

func (f *endpointFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.BaseURL, "base-url", "", "the `URL` of an openai model's server, such as http://localhost:8000/v1 (else OPENAI_BASE_URL)")
	flags.IntVar(&f.concurrency, "concurrency", 8, "keep up to `N` requests to an openai model under way")
	flags.IntVar(&f.Retries, "retries", 6, "try a failed request to an openai model up to `N` more times")
	flags.IntVar(&f.MaxTokens, "max-tokens", 512, "cut an openai model's reply off after `N` tokens; 0 leaves it to the server")
	flags.Float64Var(&f.Temperature, "temperature", 0, "the temperature `T` that an openai model samples at (default 0)")
}

// calls returns how many requests the model of a spec is given at once.
func (f *endpointFlags) calls(spec string) int {
	if strings.HasPrefix(spec, "openai:") {
		return f.concurrency
	}
	return 1
}

// settings lists the flags that change an endpoint's answers.
func (f *endpointFlags) settings() string {
	return fmt.Sprintf("temperature=%g max-tokens=%d", f.Temperature, f.MaxTokens)
}

func (a *app) endpointModel(name string, f *modelFlags) (model.Model, error) {
	o := f.endpoint.OpenAIOptions
	switch {
	case f.endpoint.concurrency < 1:
		return nil, usagef("--concurrency must be at least 1")
	case o.Retries < 0 || o.MaxTokens < 0:
		return nil, usagef("--retries and --max-tokens must not be negative")
	case !(o.Temperature >= 0) || math.IsInf(o.Temperature, 0):
		return nil, usagef("--temperature must be a number from 0 up")
	}
	o.BaseURL, o.Key = cmp.Or(o.BaseURL, os.Getenv("OPENAI_BASE_URL")), os.Getenv("OPENAI_API_KEY")
	o.Timeout, o.Warn = f.timeout, func(message string) { a.warn(message) }
	m, err := model.OpenAI(name, o)
	if err != nil {
		return nil, usageError{err}
	}
	return m, nil
}
