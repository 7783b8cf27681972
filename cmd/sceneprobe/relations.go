package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/facts"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

type relationsFlags struct {
	scenes        sceneFlags
	lexicon       lexiconFlag
	check, output string
	asJSON        bool
}

func (a *app) relationsCommand() *cobra.Command {
	var f relationsFlags
	cmd := &cobra.Command{
		Use:   "relations --scenes S [--check FACTS]",
		Short: "List the scene graph, or judge given facts",
		Long: `List the scene graph, or judge given facts.

The graph is every spatial fact that holds by a margin, and each object's color, size and shape.
One scene is printed in full and several as counts; -o and --json give the fact records.
With --check, each record of a file is written again with "holds": true, false or null.`,
		Example: `  sceneprobe relations --scenes scenes.parquet --scene scene0011_00
  sceneprobe relations --scenes scenes.parquet -o facts.jsonl
  sceneprobe relations --scenes scenes.parquet --check claims.jsonl -o checked.jsonl`,
		Args: arguments(),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.check == "" && cmd.Flags().Changed("check") {
				return usagef("--check needs a file of facts")
			}
			lexicon, err := f.lexicon.load()
			if err != nil {
				return err
			}
			d, err := a.loadScenes(&f.scenes)
			if err != nil {
				return err
			}
			if f.check != "" {
				return a.checkFacts(&f, d, relations.Options{Lexicon: lexicon})
			}
			return a.listFacts(&f, d, relations.Options{Lexicon: lexicon})
		},
	}
	f.scenes.register(cmd)
	flags := cmd.Flags()
	f.lexicon.register(flags)
	flags.StringVar(&f.scenes.Scene, "scene", "", "use only the scene with this `ID`")
	flags.StringVar(&f.check, "check", "", "judge the fact records in a `FILE`")
	flags.StringVarP(&f.output, "output", "o", "", "write the records to a `FILE`: .jsonl, .csv or .parquet")
	flags.BoolVar(&f.asJSON, "json", false, "print the records as one JSON document")
	require(cmd, "scenes")
	return cmd
}

func (a *app) listFacts(f *relationsFlags, d *scene.Dataset, o relations.Options) error {
	listing := f.output == "" && len(d.Scenes) == 1
	records, counts, err := facts.Gather(d, o, f.output, f.asJSON || listing)
	switch {
	case err != nil:
		return err
	case f.asJSON:
		return a.printJSON(facts.Document(records))
	case listing:
		return table.Print(a.stdout, facts.Listing(&d.Scenes[0], records))
	}
	t := counts.Table(d)
	if f.output == "" {
		t.Notes = []string{"-o FILE writes the facts, and --scene ID prints one scene's."}
	}
	return table.Print(a.stdout, t)
}

func (a *app) checkFacts(f *relationsFlags, d *scene.Dataset, o relations.Options) error {
	checked, err := facts.Check(f.check, d, o)
	if err == nil && f.output != "" {
		err = fileio.WriteRecords(f.output, checked.Rows)
	}
	if err == nil && f.asJSON {
		err = a.printJSON(facts.Document(checked.Rows))
	} else if err == nil && f.output == "" {
		err = fileio.EncodeLines(a.stdout, checked.Rows)
	}
	if err != nil {
		return err
	}
	a.warn(checked.Warnings...)
	return table.Print(a.stderr, checked.Summary())
}
