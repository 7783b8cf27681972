package main

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/edit/picture"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// pictureFlags say where the source pictures are, and what edits them.
type pictureFlags struct {
	images  []string
	editor  string
	timeout time.Duration
}

func (f *pictureFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.images, "images", nil, "the `DIR` of the pictures that the scene graphs describe; may be repeated")
	flags.StringVar(&f.editor, "image-editor", "", "edit the pictures with `exec:COMMAND` (default: only write the edit plan)")
	f.timeout = 10 * time.Minute
	flags.Var((*timeValue)(&f.timeout), "edit-timeout", "the longest `TIME` to wait for one edited picture; 0 is no limit")
}

func (f *pictureFlags) check() error {
	command, ok := strings.CutPrefix(f.editor, "exec:")
	switch {
	case f.editor == "":
	case !ok || strings.TrimSpace(command) == "":
		return usagef("--image-editor %s names no command; give exec:COMMAND", f.editor)
	case len(f.images) == 0:
		return usagef("--image-editor needs --images for the source pictures")
	}
	for _, dir := range f.images {
		if _, err := os.Stat(dir); err != nil {
			return fileio.OpenError(dir, err)
		}
	}
	return nil
}

// editPictures writes the plans into the folder of --edited, and has the editor carry them out.
func (a *app) editPictures(ctx context.Context, f *pictureFlags, edited string, plans []picture.Plan) error {
	return picture.Carry(ctx, plans, picture.Options{
		Dir: edited, Images: f.images, Editor: strings.TrimPrefix(f.editor, "exec:"), Timeout: f.timeout, Log: a.stderr,
	})
}
