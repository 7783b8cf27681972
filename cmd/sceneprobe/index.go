package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/scene"
)

func (a *app) indexCommand() *cobra.Command {
	var scenes sceneFlags
	var output string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "index SOURCE... -o scenes.parquet",
		Short: "Read scenes once, into a file that the other commands open quickly",
		Long: `Read scenes once, into a Parquet file with a row for each object.

A SOURCE is a ScanNet download, its scans folder or one scan; a folder or a file of
VoteNet or ScanRefer arrays; a PLY with instance and label properties; an object
table; or an index. The label table and the split lists are found beside it and
kept in the index.`,
		Example: `  sceneprobe index data/scannet -o scenes.parquet
  sceneprobe index data/scannet/scans --split val --skip-bad -o val.jsonl`,
		Args: arguments("SOURCE..."),
		RunE: func(_ *cobra.Command, args []string) error {
			scenes.paths = args
			d, err := a.loadScenes(&scenes)
			if err != nil {
				return err
			}
			if err := dataset.Save(output, d); err != nil {
				return err
			}
			summary := summarizeIndex(d, output)
			if asJSON {
				return a.printJSON(summary)
			}
			return table.Print(a.stdout, summary.table())
		},
	}
	scenes.registerOptions(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write: an index (.parquet), an object table (.jsonl) or a flat table (.csv)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary as JSON")
	require(cmd, "output")
	return cmd
}

type indexSummary struct {
	V            int            `json:"v"`
	Output       string         `json:"output"`
	Scenes       int            `json:"scenes"`
	Rooms        int            `json:"rooms"`
	Pictures     int            `json:"pictures,omitempty"` // how many of the scenes are
	Objects      int            `json:"objects"`
	Incomplete   int            `json:"incomplete"`
	Labels       []string       `json:"labels"`       // the vocabularies that the scenes are in
	Vocabularies []string       `json:"vocabularies"` // those of the label table
	Splits       map[string]int `json:"splits"`       // how many of the scenes each holds
}

func summarizeIndex(d *scene.Dataset, output string) indexSummary {
	summary := indexSummary{
		V: scene.Version, Output: output, Scenes: len(d.Scenes), Rooms: d.Rooms(),
		Labels: d.Vocabularies(), Vocabularies: d.Labels.Vocabularies()[1:], Splits: map[string]int{},
	}
	for _, s := range d.Scenes {
		summary.Objects += len(s.Objects)
		if s.Picture != nil {
			summary.Pictures++
		}
		if s.Incomplete {
			summary.Incomplete++
		}
	}
	for name, ids := range d.Splits {
		summary.Splits[name] = len(slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return d.Scene(id) == nil }))
	}
	return summary
}

func (s indexSummary) table() table.Table {
	t := table.Table{Title: fmt.Sprintf("Wrote %s: %s of %s, %s", s.Output,
		table.Plural(s.Scenes, "scan"), table.Plural(s.Rooms, "room"), table.Plural(s.Objects, "object"))}
	if s.Pictures == s.Scenes {
		t.Title = fmt.Sprintf("Wrote %s: %s, %s", s.Output, table.Plural(s.Pictures, "picture"), table.Plural(s.Objects, "object"))
	} else if s.Pictures > 0 {
		t.Add("pictures", table.Count(s.Pictures)+" of the scans")
	}
	found := func(names []string) string {
		if len(names) == 0 {
			return "none found"
		}
		return strings.Join(names, ", ")
	}
	var splits []string
	for _, name := range slices.Sorted(maps.Keys(s.Splits)) {
		splits = append(splits, fmt.Sprintf("%s (%s)", name, table.Count(s.Splits[name])))
	}
	t.Add("labels", found(s.Labels))
	t.Add("label table", found(s.Vocabularies))
	t.Add("splits", found(splits))
	if s.Incomplete > 0 {
		t.Add("incomplete", table.Plural(s.Incomplete, "scan")+", with only some objects listed")
	}
	return t
}
