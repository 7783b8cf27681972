package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

func (a *app) indexCommand() *cobra.Command {
	var scenes sceneFlags
	var words lexiconFlag
	var output string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "index SOURCE... -o scenes.parquet",
		Short: "Read scenes once, into a file that the other commands open quickly",
		Long: `Read scenes once, into a Parquet file with a row for each object.

A SOURCE is a ScanNet download, its scans folder or one scan; a folder or a file of
VoteNet or ScanRefer arrays; a PLY with instance and label properties; an object
table; or an index. The label table and the split lists are found beside it and
kept in the index.

A SOURCE may also be a download or one scan of ScanNet++, 3RScan or ARKitScenes, or
VSI-Bench's *_meta_info files. Labels that the lexicon lacks are listed.`,
		Example: `  sceneprobe index data/scannet -o scenes.parquet
  sceneprobe index data/scannet/scans --split val --skip-bad -o val.jsonl`,
		Args: arguments("SOURCE..."),
		RunE: func(_ *cobra.Command, args []string) error {
			scenes.paths = args
			lexicon, err := words.load()
			if err != nil {
				return err
			}
			d, err := a.loadScenes(&scenes)
			if err != nil {
				return err
			}
			if err := dataset.Save(output, d); err != nil {
				return err
			}
			written := summary.NewIndex(d, output, lexicon)
			if asJSON {
				return a.printJSON(written)
			}
			return table.Print(a.stdout, written.Table())
		},
	}
	scenes.registerOptions(cmd)
	words.register(cmd.Flags())
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write: an index (.parquet), an object table (.jsonl) or a flat table (.csv)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	require(cmd, "output")
	return cmd
}
