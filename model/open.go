package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Specs lists the forms of a model's spec.
func Specs() []string {
	return []string{"exec:COMMAND", "openai:NAME", "stdio:NAME", "oracle", "blind", "noisy:P", "random", "context"}
}

// Spec is the text that names a model, taken apart.
type Spec struct {
	Kind     string // what comes before the colon, such as "exec"
	Argument string // a command, a name or a probability

	noise float64
}

// ParseSpec reads one of the forms in [Specs].
func ParseSpec(text string) (s Spec, err error) {
	s.Kind, s.Argument, _ = strings.Cut(text, ":")
	switch s.Kind {
	case "exec":
		if strings.TrimSpace(s.Argument) == "" {
			return s, fmt.Errorf(`%s names no command; write it as "exec:python my_model.py"`, text)
		}
	case "openai", "stdio":
		if strings.TrimSpace(s.Argument) == "" {
			return s, fmt.Errorf("%s names no model; write it as %s:my-model", text, s.Kind)
		}
	case "noisy":
		if s.noise, err = strconv.ParseFloat(s.Argument, 64); err != nil || !(0 <= s.noise && s.noise <= 1) {
			return s, fmt.Errorf("%s: P must be a probability from 0 to 1, as in noisy:0.3", text)
		}
	default:
		if strings.Contains(s.Kind, " ") || strings.HasSuffix(text, ".py") {
			return s, fmt.Errorf(`unknown model %q; to run a program, write it as "exec:python my_model.py"`, text)
		}
		if !slices.Contains(Specs(), text) {
			return s, suggest.Unknown("model", text, Specs())
		}
	}
	return s, nil
}

// IsReference reports whether the model is one of ours, which is shown no prompt, picture or scan.
func (s Spec) IsReference() bool {
	return !slices.Contains([]string{"exec", "openai", "stdio"}, s.Kind)
}

// OpenOptions holds what each kind of model needs. A model ignores what is for the others.
type OpenOptions struct {
	Probes []record.Probe // those that a reference model will be asked
	Train  []record.Probe // what blind, noisy, random and context learn their guesses from
	Seed   uint64         // of the draws of noisy and random
	// Strongest makes blind the model that guesses best from the words alone. Without Train, it
	// learns from the probes of other rooms.
	Strongest bool
	// Scenes and Lexicon are for context. A nil Lexicon is the default.
	Scenes  *scene.Dataset
	Lexicon *scene.Lexicon

	// Process is for exec. Its Stderr also takes what comes in to stdio and is no reply.
	Process ProcessOptions
	// OpenAI is for openai. Its BaseURL and Key are by default OPENAI_BASE_URL and OPENAI_API_KEY.
	OpenAI OpenAIOptions
	// Stdout takes the requests of stdio, and is by default the standard output. It is closed with the model.
	Stdout io.Writer
}

// Open returns the model that a spec names, such as "exec:python my_model.py" or "noisy:0.3", and a function
// to call when done with it. Nothing is started or sent until the model is asked. Ending ctx stops a command.
func Open(ctx context.Context, spec string, o OpenOptions) (m Model, closeModel func() error, err error) {
	s, err := ParseSpec(spec)
	if err != nil {
		return nil, nil, err
	}
	closeModel = func() error { return nil }
	switch s.Kind {
	case "exec":
		p := NewProcess(ctx, s.Argument, o.Process)
		m, closeModel = p, p.Close
	case "openai":
		if err = o.OpenAI.check(); err == nil {
			o.OpenAI.BaseURL = cmp.Or(o.OpenAI.BaseURL, os.Getenv("OPENAI_BASE_URL"))
			o.OpenAI.Key = cmp.Or(o.OpenAI.Key, os.Getenv("OPENAI_API_KEY"))
			m, err = OpenAI(s.Argument, o.OpenAI)
		}
	case "stdio":
		requests := cmp.Or[io.Writer](o.Stdout, os.Stdout)
		m = Peer(s.Argument, os.Stdin, requests, PeerOptions{Stray: o.Process.Stderr})
		if c, ok := requests.(io.Closer); ok {
			closeModel = c.Close
		}
	case "oracle":
		m = Oracle(o.Probes)
	case "blind":
		if o.Strongest {
			m = strongestBlind(o.Probes, o.Train)
		} else {
			m = NewBlind(o.Train).For(o.Probes)
		}
	case "random":
		m = randomGuesser(o.Probes, o.Train, o.Seed)
	case "context":
		m, err = contextGuesser(o.Probes, o.Train, o.Scenes, o.Lexicon)
	case "noisy":
		m = Noisy(o.Probes, NewBlind(o.Train), s.noise, o.Seed)
	}
	return m, closeModel, err
}

func (o OpenAIOptions) check() error {
	switch {
	case o.Retries < 0 || o.MaxTokens < 0:
		return errors.New("OpenAIOptions.Retries and OpenAIOptions.MaxTokens must not be negative")
	case !(o.Temperature >= 0) || math.IsInf(o.Temperature, 0):
		return errors.New("OpenAIOptions.Temperature must be a number from 0 up")
	}
	return nil
}
