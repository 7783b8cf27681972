package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/probes"
)

func (p *prober) describeCommand() *cobra.Command {
	var options probes.DescribeOptions
	cmd := p.kind(&cobra.Command{
		Use:   "describe",
		Short: "A description of each scene, to be checked claim by claim",
		Long: `Ask for a description of each scene of --scenes, or of each scene that has reference
descriptions in --qa. Score the answers with --scenes.`,
		Example: `  sceneprobe probe describe --scenes scenes.parquet --split val -o describe.jsonl
  sceneprobe probe describe --qa 3d_llm_scene_description_val.json -o describe.jsonl`,
	}, func() (probes.Set, error) {
		switch {
		case len(p.qa) > 0 && options != probes.DescribeOptions{}:
			return probes.Set{}, usagef("--qa gives the questions and references; leave out --question and --generated")
		case len(p.qa) > 0:
			questions, err := p.questions()
			return probes.DescribeFrom(questions), err
		case len(p.scenes.paths) == 0:
			return probes.Set{}, usagef("missing --scenes S or --qa FILE, the scenes to describe")
		}
		d, err := p.dataset()
		if err != nil {
			return probes.Set{}, err
		}
		return probes.Describe(d, options), nil
	})
	cmd.Flags().StringVar(&options.Question, "question", "", "the `TEXT` to ask (default: Describe the room.)")
	cmd.Flags().BoolVar(&options.Generated, "generated", false, "give each probe a true description from templates, for the reference models to answer with")
	return cmd
}
