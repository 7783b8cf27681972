package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/probes"
)

type rephraseFlags struct {
	llm     llmFlags
	from    string
	options probes.RephraseOptions
}

func (p *prober) rephraseCommand() *cobra.Command {
	var f rephraseFlags
	cmd := &cobra.Command{
		Use:   "rephrase",
		Short: "Each question as it is and in up to five other wordings",
		Long: `Ask each question as it is and in other words, made by rules, by a language model or by you.

A rewording is dropped if it loses or adds a noun, a number, a negation or a direction,
swaps the objects of a relation, repeats another, or only adds words before or after the question.
A question that is left without a rewording is left out, and counted.`,
		Example: `  sceneprobe probe rephrase --qa ScanQA_v1.0_val.json -o rephrase.jsonl
  sceneprobe probe rephrase --qa problems.json --llm "exec:python writer.py" -o rephrase.jsonl
  sceneprobe probe rephrase --qa problems.json --from rewordings.csv -o rephrase.jsonl`,
	}
	cmd.Flags().IntVar(&f.options.Count, "count", 0, "make at most `N` rewordings of a question (default: 5, or all of --from)")
	cmd.Flags().StringVar(&f.from, "from", "", "take the rewordings from a `FILE` with an id and a text")
	f.llm.register(cmd)
	return p.kind(cmd, func() (probes.Set, error) {
		switch {
		case cmd.Flags().Changed("count") && f.options.Count < 1:
			return probes.Set{}, usagef("--count must be at least 1")
		case f.from != "" && f.llm.spec != "":
			return probes.Set{}, usagef("give --from or --llm, not both")
		}
		return p.rephrase(&f)
	})
}

func (p *prober) rephrase(f *rephraseFlags) (probes.Set, error) {
	questions, err := p.anyQuestions()
	if err != nil {
		return probes.Set{}, err
	}
	f.options.Seed = p.seed
	if f.options.Lexicon, err = p.lexicon.load(); err != nil {
		return probes.Set{}, err
	}
	switch {
	case f.llm.spec != "":
		return p.withLLM(&f.llm, func(m probes.LanguageModel) (probes.Set, error) {
			return probes.RephraseByModel(interrupted, questions, m, f.options)
		})
	case f.from != "":
		given, err := formats.ReadRewordings(f.from, questions)
		if err != nil {
			return probes.Set{}, err
		}
		if unknown := formats.UnknownIDs(given, questions); len(unknown) > 0 {
			p.warn(f.from + ": " + table.Plural(len(unknown), "id") + " not among the questions, such as " + unknown[0])
		}
		return probes.RephraseFrom(questions, given, f.options), nil
	}
	return probes.Rephrase(questions, f.options), nil
}
