package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

func (a *app) showCommand() *cobra.Command {
	var scenes sceneFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show SCENE_ID --scenes S",
		Short: "List one scene's objects",
		Example: `  sceneprobe show scene0011_00 --scenes scenes.parquet
  sceneprobe show scene0011_00 --scenes data/scannet --json`,
		Args: arguments("SCENE_ID"),
		RunE: func(_ *cobra.Command, args []string) error {
			if scenes.Scene = args[0]; scenes.Scene == "" {
				return usagef("SCENE_ID is empty")
			}
			d, err := a.loadScenes(&scenes)
			if err != nil {
				return err
			}
			if asJSON {
				return a.printJSON(d.Scenes[0])
			}
			return table.Print(a.stdout, sceneTable(&d.Scenes[0]))
		},
	}
	scenes.register(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the scene as a record of an object table")
	require(cmd, "scenes")
	return cmd
}

func pictureTable(s *scene.Scene) table.Table {
	t := table.Table{
		Title: fmt.Sprintf("%s (%s, %d by %d pixels): %s, %s labels", s.ID, s.Picture.File, s.Picture.Width, s.Picture.Height,
			table.Plural(len(s.Objects), "object"), cmp.Or(s.Vocabulary, scene.Raw)),
		Header: []string{"id", "label", "left, top, right, bottom (px)", "attributes"},
		Notes:  []string{"sceneprobe relations lists its " + table.Plural(len(s.Facts), "annotated relation") + "."},
	}
	for _, o := range s.Objects {
		t.Add(o.ID, o.Label, fmt.Sprintf("%4.0f %4.0f %4.0f %4.0f", o.Min[0], o.Min[1], o.Max[0], o.Max[1]), strings.Join(o.Attributes, ", "))
	}
	return t
}

func sceneTable(s *scene.Scene) table.Table {
	if s.Picture != nil {
		return pictureTable(s)
	}
	t := table.Table{Title: s.ID, Header: []string{"id", "label", "center x, y, z (m)", "size x, y, z (m)", "rgb"}}
	if s.Type != "" {
		t.Title += " (" + s.Type + ")"
	}
	t.Title += fmt.Sprintf(": %s, %s labels", table.Plural(len(s.Objects), "object"), cmp.Or(s.Vocabulary, scene.Raw))
	metres := func(v pointcloud.Vec) string { return fmt.Sprintf("%5.2f %5.2f %5.2f", v[0], v[1], v[2]) }
	aliased := false
	for _, o := range s.Objects {
		cells := []any{o.ID, o.Label, metres(o.Center()), metres(o.Size()), "-"}
		if c := o.RGB; c != nil {
			cells[4] = fmt.Sprintf("%3d %3d %3d", c[0], c[1], c[2])
		}
		if len(o.Aliases) > 0 {
			cells, aliased = append(cells, strings.Trim(fmt.Sprint(o.Aliases), "[]")), true
		}
		t.Add(cells...)
	}
	if aliased {
		t.Header = append(t.Header, "aliases")
	}
	if s.Incomplete {
		t.Notes = append(t.Notes, "The source lists only some of this scan's objects.")
	}
	return t
}
