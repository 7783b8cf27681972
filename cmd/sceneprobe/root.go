package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/version"
)

const (
	exitFailed      = 1 // bad data or a failed job
	exitUsage       = 2 // a wrong call
	exitInterrupted = 130
)

// commands lists the commands in the order of the job.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.demoCommand(),

		// scenes
		a.indexCommand(),
		a.showCommand(),
		a.pointsCommand(),
		a.biasCommand(),
		a.relationsCommand(),
		a.renderCommand(),
		a.editCommand(),

		// probes
		a.probeCommand(),
		a.auditCommand(),
		a.exportCommand(),

		// answers
		a.runCommand(),
		a.scoreCommand(),
		a.compareCommand(),
		a.reportCommand(),
		a.recordsCommand(),
	}
}

// execute runs one command line and returns its exit code.
func execute(args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	started := false
	root := &cobra.Command{
		Use:           "sceneprobe",
		Short:         "Tell whether a 3D language model looks at the scene or guesses",
		Example:       "  sceneprobe demo",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, args []string) error {
			err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups(), guardInputs(cmd, args))
			started = err == nil
			return err
		},
	}
	root.AddCommand(a.commands()...)
	root.SetFlagErrorFunc(suggestFlag)
	root.SetArgs(append([]string{}, args...)) // cobra would read os.Args in place of nil
	root.SetOut(stdout)
	root.SetErr(stderr)

	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "sceneprobe:", err)
	if _, wrongCall := errors.AsType[usageError](err); wrongCall || !started {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailed
}

func init() { cobra.EnableCommandSorting = false }
