package main

import (
	"io"
	"strings"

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
	if strings.HasSuffix(f.output, ".jsonl") && !f.asJSON {
		return a.streamFacts(f.output, d, o)
	}
	records, counts, listing := []facts.Record{}, facts.Counts{}, f.output == "" && len(d.Scenes) == 1
	for some := range facts.List(d, o) {
		if counts.Add(some); f.output != "" || f.asJSON || listing {
			records = append(records, some...)
		}
	}
	if err := writeFacts(a, f, records); err != nil || f.asJSON {
		return err
	}
	if listing {
		return table.Print(a.stdout, facts.Listing(&d.Scenes[0], records))
	}
	t := counts.Table(d)
	if f.output == "" {
		t.Notes = []string{"-o FILE writes the facts, and --scene ID prints one scene's."}
	}
	return table.Print(a.stdout, t)
}

// streamFacts writes JSON lines scene by scene. The other formats need all the records at once.
func (a *app) streamFacts(path string, d *scene.Dataset, o relations.Options) error {
	counts := facts.Counts{}
	err := fileio.WriteFile(path, func(w io.Writer) error {
		for records := range facts.List(d, o) {
			counts.Add(records)
			if err := fileio.EncodeLines(w, records); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return table.Print(a.stdout, counts.Table(d))
}

func (a *app) checkFacts(f *relationsFlags, d *scene.Dataset, o relations.Options) error {
	checked, err := facts.Check(f.check, d, o)
	if err != nil {
		return err
	}
	if f.output == "" && !f.asJSON {
		err = fileio.EncodeLines(a.stdout, checked.Rows)
	} else {
		err = writeFacts(a, f, checked.Rows)
	}
	if err != nil {
		return err
	}
	a.warn(checked.Warnings...)
	return table.Print(a.stderr, checked.Summary())
}

// writeFacts does what -o and --json ask for.
func writeFacts[R any](a *app, f *relationsFlags, records []R) error {
	if f.output != "" {
		if err := fileio.WriteRecords(f.output, records); err != nil {
			return err
		}
	}
	if !f.asJSON {
		return nil
	}
	return a.printJSON(struct {
		V     int `json:"v"`
		Facts []R `json:"facts"`
	}{facts.Version, records})
}
