package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/score/text"
)

// scoring holds the flags of a command that scores answers.
type scoring struct {
	*app
	options    score.Options
	meteorData string
	lexicon    lexiconFlag
	scenes     sceneFlags
	boxes      string
	split      string
	exclude    string
	columns    benchmark.Columns
}

func (s *scoring) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	s.lexicon.register(flags)
	flags.StringArrayVar(&s.scenes.paths, "scenes", nil, "the scans, for true boxes, to check descriptions and to hold sight against the context guesser: an index, or any `SOURCE` that index reads; may be repeated")
	flags.StringVar(&s.boxes, "boxes", "", "the proposals that the replies' object ids stand for: a JSON `FILE` of each scan's boxes, or the scans themselves")
	registerFrame(cmd, &s.scenes.Frame)
	flags.BoolVar(&s.options.Partial, "partial", false, "score what is there, in spite of missing, failed or malformed answers")
	flags.Float64Var(&s.options.Threshold, "threshold", score.DefaultThreshold, "two answers count as the same when their ROUGE-L is above `T`, from 0 to 1")
	flags.StringVar(&s.options.Protocol, "protocol", benchmark.Protocols()[0], "score free text as this code base does; `NAME` is one of "+strings.Join(benchmark.Protocols(), ", "))
	flags.StringVar(&s.split, "split", "", "the split, by `NAME`, of a question file that holds several, as ScienceQA's does (default: test)")
	flags.StringVar(&s.exclude, "exclude", "", "leave out the questions whose ids `FILE` lists, one a line, such as VSI-Bench's pruned_ids.txt")
	flags.StringVar(&s.columns.ID, "id-column", "", "the column of ids, by `NAME`, in whichever files have it")
	flags.StringVar(&s.columns.Reply, "reply-column", "", "the answer files' column of replies, by `NAME`")
	flags.StringVar(&s.columns.Truth, "truth-column", "", "the question file's column of right answers, by `NAME`")
	flags.StringVar(&s.meteorData, "meteor-data", "", "the `DIR` of meteor-1.5.jar and paraphrase-en.gz (default: SCENEPROBE_METEOR, or pycocoevalcap's)")
}

// open readies the flags for scoring one set of questions, and returns a function to call when done with their judge.
func (s *scoring) open(q *benchmark.Questions, judge *judgeFlags) (func(), error) {
	s.warn(q.Warnings...)
	if err := s.load(); err != nil {
		return nil, err
	}
	return s.seatJudge(judge, q)
}

// startsWithLog reports whether an argument is a model whose first file holds its questions.
func (s *scoring) startsWithLog(arg string) bool {
	return s.columns.SelfContained(parseModel(arg).Runs[0][0])
}

// readSet reads the questions of the first argument, and returns the models, of which a log is itself the first.
// A table with a column of replies may be meant as the questions alone, so it is a model only where it is
// given a name, or where there would be fewer models than needed.
func (s *scoring) readSet(args []string, needed int) (*benchmark.Questions, []benchmark.Model, error) {
	models := lists.Map(args, parseModel)
	first, others := models[0], models[1:]
	if !s.startsWithLog(args[0]) {
		q, err := s.questions(args[0])
		return q, others, err
	}
	q, err := s.questions(first.Runs[0]...)
	if err != nil {
		return nil, nil, err
	}
	again := slices.ContainsFunc(others, func(m benchmark.Model) bool { return slices.Equal(m.Runs[0], first.Runs[0]) })
	if len(others) < needed || first.Name != "" || q.IsLog() && !again {
		return q, models, nil
	}
	return q, others, nil
}

// questions checks the flags, and reads the questions of --split.
func (s *scoring) questions(paths ...string) (*benchmark.Questions, error) {
	if t := s.options.Threshold; !(t > 0 && t < 1) {
		return nil, usagef("--threshold %v: it must lie between 0 and 1", t)
	}
	if !slices.Contains(benchmark.Protocols(), strings.ToLower(s.options.Protocol)) {
		return nil, usageError{suggest.Unknown("protocol", s.options.Protocol, benchmark.Protocols())}
	}
	go scene.DefaultLexicon() // reading the questions leaves a core free
	q, err := s.columns.ReadQuestions(paths...)
	if err != nil {
		return nil, err
	}
	if s.split != "" {
		if err := q.UseSplit(s.split); err != nil {
			return nil, usagef("--split: %s: %w", paths[0], err)
		}
	}
	if s.exclude != "" {
		if err := q.Exclude(s.exclude); err != nil {
			return nil, err
		}
	}
	return q, nil
}

// load gives the options their lexicon, scenes and METEOR.
func (s *scoring) load() (err error) {
	s.options.Meteor = sync.OnceValues(s.openMeteor)
	if len(s.lexicon.paths) > 0 {
		s.options.Lexicon, err = s.lexicon.load()
	}
	if err == nil && len(s.scenes.paths) > 0 {
		s.options.Scenes, err = s.loadScenes(&s.scenes)
	}
	if err == nil && s.boxes != "" {
		s.options.Boxes, err = benchmark.ReadBoxes(s.boxes)
	}
	return err
}

func (s *scoring) openMeteor() (*text.Meteor, error) {
	found, _ := text.FindMeteor()
	dir := cmp.Or(s.meteorData, found)
	if dir == "" || dir == "off" {
		return nil, nil
	}
	return text.OpenMeteor(dir, text.MeteorOptions{Compiling: func() { fmt.Fprintln(s.stderr, "compiling METEOR's word lists, once") }})
}
