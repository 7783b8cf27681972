package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/analysis/audit"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/truth/view"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// An auditor holds the flags of audit.
type auditor struct {
	*app
	scenes        sceneFlags
	frames        framesFlags
	lexicon       lexiconFlag
	items, output string
	harder        string
	keep          float64
	seed          uint64
	top           uint16
	asJSON        bool
}

func (a *app) auditCommand() *cobra.Command {
	au := &auditor{app: a}
	cmd := &cobra.Command{
		Use:   "audit QUESTIONS --scenes S",
		Short: "Check a benchmark for wrong labels, and for what guessing earns",
		Long: `List the labels that the scenes' annotation contradicts, and measure what two guessers earn.
One sees only the question. The other also knows the room's type and its other classes.
Without --scenes, only the first guesser is measured. --harder drops the questions that it finds easiest.
With --frames, it also counts the questions that 8, 16 and 32 evenly spaced frames cannot answer.`,
		Example: "  sceneprobe audit adversarial.json --scenes scenes.parquet -o cleaned.jsonl",
		Args:    arguments("QUESTIONS"),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case cmd.Flags().Changed("keep") && au.harder == "":
				return usagef("--keep sets the size of the harder subset; give --harder FILE too")
			case !(au.keep > 0 && au.keep < 1):
				return usagef("--keep is a share above 0 and below 1, such as 0.5; got %v", au.keep)
			case len(au.frames.dirs) > 0 && len(au.scenes.paths) == 0:
				return usagef("--frames needs --scenes, to tell what the frames show")
			}
			if err := au.frames.check(); err != nil {
				return err
			}
			return au.run(args[0])
		},
	}
	au.scenes.register(cmd)
	au.frames.register(cmd, "count what `N` frames cannot answer, besides 8, 16 and 32")
	flags := cmd.Flags()
	au.lexicon.register(flags)
	flags.StringVar(&au.items, "items", "", "write each label's verdict, evidence and guessability to `FILE`: JSONL, CSV or Parquet")
	flags.StringVarP(&au.output, "output", "o", "", "write the cleaned, balanced subset to a probe `FILE`")
	flags.StringVar(&au.harder, "harder", "", "write a subset that is harder to guess to a probe `FILE`")
	flags.Float64Var(&au.keep, "keep", 0.5, "the least `SHARE` of each family of questions that --harder keeps")
	flags.Uint64Var(&au.seed, "seed", 0, "the seed that chooses which questions balancing drops, and breaks ties for --harder")
	flags.Uint16Var(&au.top, "top", 20, "print at most `N` contradicted labels")
	flags.BoolVar(&au.asJSON, "json", false, "print the whole result as JSON")
	return cmd
}

func (au *auditor) run(path string) error {
	lexicon, err := au.lexicon.load()
	if err != nil {
		return err
	}
	questions, scenes, err := au.read(path)
	if err != nil {
		return err
	}
	result, err := audit.Run(questions, scenes, lexicon)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if len(au.frames.dirs) > 0 {
		source := view.Source{Dirs: au.frames.dirs, Scans: au.scenes.paths, Frame: au.scenes.Frame, Warn: au.warning}
		if err := result.CheckFrames(source, au.frames.max, scenes, lexicon); err != nil {
			return err
		}
	}
	au.warn(result.Warnings...)
	if au.items != "" {
		if err := fileio.WriteRecords(au.items, result.Items); err != nil {
			return err
		}
	}
	if err := au.writeHarder(result, len(questions)); err != nil {
		return err
	}
	if au.asJSON {
		err = au.printJSON(result)
	} else {
		err = table.Print(au.stdout, result.Tables(int(au.top))...)
	}
	if err != nil || au.output == "" {
		return err
	}
	kept := result.Clean(au.seed)
	if len(kept) == 0 {
		return errors.New("no question is left after cleaning and balancing; probe exist builds a balanced set from the scenes")
	}
	return au.write(au.output, kept, len(questions))
}

func (au *auditor) writeHarder(result *audit.Result, of int) error {
	if au.harder == "" {
		return nil
	}
	kept, err := result.Harden(au.keep, au.seed)
	if err != nil {
		return fmt.Errorf("--harder: %w", err)
	}
	return au.write(au.harder, kept, of)
}

func (au *auditor) write(path string, kept []record.Probe, of int) error {
	if err := record.WriteProbes(path, kept); err != nil {
		return err
	}
	fmt.Fprintf(au.stderr, "wrote %s of %s to %s\n", table.Count(len(kept)), table.Plural(of, "question"), path)
	return nil
}

// read returns the questions about the scans of --split, and all the scenes, since any scan of a room is evidence.
func (au *auditor) read(path string) ([]record.Probe, *scene.Dataset, error) {
	questions, err := (&prober{app: au.app, qa: []string{path}, scenes: au.scenes}).questions()
	if err != nil || len(au.scenes.paths) == 0 {
		return questions, nil, err
	}
	all := au.scenes
	all.Split = ""
	scenes, err := au.loadScenes(&all)
	return questions, scenes, err
}
