package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/edit/picture"
)

// pictureFlags say where the source pictures are, and what edits them.
type pictureFlags struct{ picture.Options }

func (f *pictureFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.Images, "images", nil, "the `DIR` of the pictures that the scene graphs describe; may be repeated")
	flags.StringVar(&f.Editor, "image-editor", "", "edit the pictures with `exec:COMMAND`, such as \"exec:python -m sceneprobe.photos\" (default: only write the edit plan)")
	f.Timeout = 10 * time.Minute
	flags.Var((*timeValue)(&f.Timeout), "edit-timeout", "the longest `TIME` to wait for one edited picture; 0 is no limit")
}

// check also leaves the editor as its bare command line.
func (f *pictureFlags) check() error {
	command, ok := strings.CutPrefix(f.Editor, "exec:")
	switch {
	case f.Editor == "":
	case !ok || strings.TrimSpace(command) == "":
		return usagef("--image-editor %s names no command; give exec:COMMAND", f.Editor)
	case len(f.Images) == 0:
		return usagef("--image-editor needs --images for the source pictures")
	}
	f.Editor = command
	return f.CheckImages()
}
