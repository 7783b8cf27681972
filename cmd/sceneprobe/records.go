package main

import (
	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// recordsCommand spares the Python package a second reader of users' files.
func (a *app) recordsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "records probes|answers FILE...",
		Short:   "Print probe or answer files as clean JSON lines",
		Example: "  sceneprobe records probes ScanQA_v1.0_val.json",
		Hidden:  true,
		Args:    arguments("KIND", "FILE..."),
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch args[0] {
		case "probes":
			probes, err := a.readQuestions(args[1:]...)
			if err != nil {
				return err
			}
			return fileio.EncodeLines(a.stdout, probes)
		case "answers":
			for _, path := range args[1:] {
				answers, err := record.ReadAnswers(path)
				if err != nil {
					return err
				}
				if err := fileio.EncodeLines(a.stdout, answers); err != nil {
					return err
				}
			}
			return nil
		}
		return usagef("%q is neither probes nor answers", args[0])
	}
	return cmd
}
