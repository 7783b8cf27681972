package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/score/text"
)

// scoring holds the flags and the questions of a command that scores answers.
type scoring struct {
	*app
	options    score.Options
	meteorData string
	lexicon    lexiconFlag
	scenes     sceneFlags
	split      string
	probes     []record.Probe
}

func (s *scoring) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	s.lexicon.register(flags)
	flags.StringArrayVar(&s.scenes.paths, "scenes", nil, "the scans to check descriptions against: an index, or any `SOURCE` that index reads; may be repeated")
	flags.BoolVar(&s.options.Partial, "partial", false, "score what is there, in spite of missing, failed or malformed answers")
	flags.Float64Var(&s.options.Threshold, "threshold", score.DefaultThreshold, "two answers count as the same when their ROUGE-L is above `T`, from 0 to 1")
	flags.StringVar(&s.options.Protocol, "protocol", score.Protocols()[0], "score free text as this code base does; `NAME` is one of "+strings.Join(score.Protocols(), ", "))
	flags.StringVar(&s.split, "split", "", "the split, by `NAME`, of a question file that holds several, as ScienceQA's does (default: test)")
	flags.StringVar(&s.meteorData, "meteor-data", "", "the `DIR` of meteor-1.5.jar and paraphrase-en.gz (default: SCENEPROBE_METEOR, or pycocoevalcap's)")
}

// open checks the flags and reads the questions.
func (s *scoring) open(path string) error {
	if t := s.options.Threshold; !(t > 0 && t < 1) {
		return usagef("--threshold %v: it must lie between 0 and 1", t)
	}
	if !slices.Contains(score.Protocols(), strings.ToLower(s.options.Protocol)) {
		return usageError{suggest.Unknown("protocol", s.options.Protocol, score.Protocols())}
	}
	q, err := formats.ReadQuestions(path)
	if err != nil {
		return err
	}
	if s.split != "" {
		if err := q.UseSplit(s.split); err != nil {
			return usagef("--split: %s: %w", path, err)
		}
	}
	if len(s.lexicon.paths) > 0 { // else it is loaded only where a metric needs it
		if s.options.Lexicon, err = s.lexicon.load(); err != nil {
			return err
		}
	}
	if len(s.scenes.paths) > 0 && s.options.Scenes == nil {
		if s.options.Scenes, err = s.loadScenes(&s.scenes); err != nil {
			return err
		}
	}
	s.warn(q.Warnings...)
	if q.Format == "scanqa" {
		probes.TagTypes(q.Probes)
	}
	s.probes, s.options.Benchmark, s.options.Meteor = q.Probes, q.Format, sync.OnceValues(s.openMeteor)
	return nil
}

func (s *scoring) openMeteor() (*text.Meteor, error) {
	found, _ := text.FindMeteor()
	dir := cmp.Or(s.meteorData, found)
	if dir == "" || dir == "off" {
		return nil, nil
	}
	return text.OpenMeteor(dir, text.MeteorOptions{Compiling: func() { fmt.Fprintln(s.stderr, "compiling METEOR's word lists, once") }})
}

// score reads the answer files of one run and scores them.
func (s *scoring) score(paths ...string) (*score.Result, error) {
	answers, err := formats.ReadAnswers(s.probes, paths...)
	if err != nil {
		return nil, err
	}
	options := s.options
	options.Malformed = answers.Malformed
	asked, replies := answers.Spread(s.probes)
	result, err := score.Score(asked, replies, options)
	if err != nil {
		s.warn(answers.Warnings...)
		return nil, withPartialHint(err)
	}
	result.Warnings = append(result.Warnings, answers.Warnings...)
	return result, nil
}

func withPartialHint(err error) error {
	if e, ok := errors.AsType[*score.IncompleteError](err); ok && e.Counts.Answered > 0 {
		return fmt.Errorf("%w\nComplete the run, or score what is there with --partial", err)
	}
	return err
}
