package main

import (
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

var modelSpecs = []string{"exec:COMMAND", "openai:NAME", "stdio:NAME", "oracle", "blind", "noisy:P"}

// modelFlags say how to reach a model.
type modelFlags struct {
	timeout     time.Duration
	loadTimeout time.Duration
	endpoint    endpointFlags

	// Only run has flags for these.
	name  string
	train []string
	seed  uint64
}

// register adds the flags that every command with a model shares.
func (f *modelFlags) register(cmd *cobra.Command) {
	f.endpoint.register(cmd)
	f.timeout, f.loadTimeout = 10*time.Minute, 30*time.Minute
	cmd.Flags().Var((*timeValue)(&f.timeout), "timeout", "the longest `TIME` to wait for a reply, as in 90s or 5m; 0 for no limit")
	cmd.Flags().Var((*timeValue)(&f.loadTimeout), "load-timeout", "the longest `TIME` to wait for a command's first reply, while its model loads")
}

// A modelSpec is the value of --model, taken apart.
type modelSpec struct {
	kind     string  // what comes before the colon
	argument string  // a command or a name
	noise    float64 // noisy's P
}

func parseModelSpec(text string) (s modelSpec, err error) {
	s.kind, s.argument, _ = strings.Cut(text, ":")
	switch s.kind {
	case "exec":
		if strings.TrimSpace(s.argument) == "" {
			return s, usagef(`%s names no command; write it as "exec:python my_model.py"`, text)
		}
	case "openai", "stdio":
		if strings.TrimSpace(s.argument) == "" {
			return s, usagef("%s names no model; write it as %s:my-model", text, s.kind)
		}
	case "noisy":
		if s.noise, err = strconv.ParseFloat(s.argument, 64); err != nil || !(0 <= s.noise && s.noise <= 1) {
			return s, usagef("--model %s: P must be a probability from 0 to 1, as in noisy:0.3", text)
		}
	default:
		if strings.Contains(s.kind, " ") || strings.HasSuffix(text, ".py") {
			return s, usagef(`unknown model %q; to run a program, write it as "exec:python my_model.py"`, text)
		}
		if text != "oracle" && text != "blind" {
			return s, usageError{suggest.Unknown("model", text, modelSpecs)}
		}
	}
	return s, nil
}

// isReference reports whether the model is one of ours, which is shown nothing but the question.
func (s modelSpec) isReference() bool {
	return s.kind == "oracle" || s.kind == "blind" || s.kind == "noisy"
}

// openModel returns the model that spec names, and a function to call when done with it. The probes
// are those that the oracle knows. After stdio:NAME, all that the command prints goes to standard error.
func (a *app) openModel(spec string, f *modelFlags, probes []record.Probe) (m model.Model, closeModel func(), err error) {
	s, err := parseModelSpec(spec)
	if err != nil {
		return nil, nil, err
	}
	var held io.Closer
	switch s.kind {
	case "exec":
		p := model.NewProcess(interrupted, s.argument, model.ProcessOptions{Name: f.name, Timeout: f.timeout, LoadTimeout: f.loadTimeout, Stderr: a.stderr})
		m, held = p, p
	case "openai":
		m, err = a.endpointModel(s.argument, f)
	case "stdio":
		m = model.Peer(s.argument, os.Stdin, a.stdout, model.PeerOptions{Stray: a.stderr})
		held, _ = a.stdout.(io.Closer)
		a.stdout = a.stderr
	default:
		m, err = a.referenceModel(s, f, probes)
	}
	if err != nil {
		return nil, nil, err
	}
	openModels.Add(1)
	return m, sync.OnceFunc(func() {
		if held != nil {
			held.Close()
		}
		openModels.Add(-1)
	}), nil
}

func (a *app) referenceModel(s modelSpec, f *modelFlags, probes []record.Probe) (model.Model, error) {
	train, err := a.readQuestions(f.train...)
	switch {
	case err != nil:
		return nil, err
	case s.kind == "oracle":
		return model.Oracle(probes), nil
	case s.kind == "blind":
		return model.NewBlind(train), nil
	}
	return model.Noisy(probes, model.NewBlind(train), s.noise, f.seed), nil
}
