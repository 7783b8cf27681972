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

// openModel returns the model that spec names, and a function to call when done with it. The probes
// are those that the oracle knows. After stdio:NAME, all that the command prints goes to standard error.
func (a *app) openModel(spec string, f *modelFlags, probes []record.Probe) (m model.Model, closeModel func(), err error) {
	release := func() {}
	switch kind, argument, _ := strings.Cut(spec, ":"); {
	case kind == "exec" && strings.TrimSpace(argument) == "":
		err = usagef(`%s names no command; write it as "exec:python my_model.py"`, spec)
	case kind == "exec":
		p := model.NewProcess(interrupted, argument, model.ProcessOptions{Name: f.name, Timeout: f.timeout, LoadTimeout: f.loadTimeout, Stderr: a.stderr})
		m, release = p, p.Close
	case kind == "openai":
		m, err = a.endpointModel(argument, f)
	case kind == "stdio" && argument == "":
		err = usagef("%s names no model; write it as stdio:my-model", spec)
	case kind == "stdio":
		m = model.Peer(argument, os.Stdin, a.stdout, a.stderr)
		if requests, ok := a.stdout.(io.Closer); ok {
			release = func() { requests.Close() }
		}
		a.stdout = a.stderr
	default:
		m, err = a.referenceModel(spec, f, probes)
	}
	if err != nil {
		return nil, nil, err
	}
	openModels.Add(1)
	return m, sync.OnceFunc(func() {
		release()
		openModels.Add(-1)
	}), nil
}

func (a *app) referenceModel(spec string, f *modelFlags, probes []record.Probe) (model.Model, error) {
	train, err := a.readQuestions(f.train...)
	if err != nil {
		return nil, err
	}
	switch kind, argument, _ := strings.Cut(spec, ":"); {
	case spec == "oracle":
		return model.Oracle(probes), nil
	case spec == "blind":
		return model.NewBlind(train), nil
	case kind == "noisy":
		p, err := strconv.ParseFloat(argument, 64)
		if err != nil || !(0 <= p && p <= 1) {
			return nil, usagef("--model %s: P must be a probability from 0 to 1, as in noisy:0.3", spec)
		}
		return model.Noisy(probes, model.NewBlind(train), p, f.seed), nil
	}
	return nil, usageError{suggest.Unknown("model", spec, modelSpecs)}
}

// timeValue is a flag's duration, in which a bare number is seconds.
type timeValue time.Duration

func (t *timeValue) String() string { return time.Duration(*t).String() }
func (t *timeValue) Type() string   { return "duration" }

func (t *timeValue) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return usagef("write a time such as 90s, 5m or 1h")
	}
	*t = timeValue(d)
	return nil
}
