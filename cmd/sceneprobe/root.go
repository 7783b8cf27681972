package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/version"
)

const (
	exitFailed      = 1 // bad data or a failed job
	exitUsage       = 2 // a wrong call
	exitInterrupted = 130
)

// commands lists the commands in the order of the job, under their headings in the help.
func (a *app) commands() []commandGroup {
	return []commandGroup{
		{"Start here:", []*cobra.Command{
			a.evaluateCommand(),
			a.demoCommand(),
		}},
		{"Read scenes and measure their bias:", []*cobra.Command{
			a.indexCommand(),
			a.showCommand(),
			a.pointsCommand(),
			a.biasCommand(),
			a.relationsCommand(),
			a.renderCommand(),
			a.framesCommand(),
			a.editCommand(),
		}},
		{"Build and check probes:", []*cobra.Command{
			a.probeCommand(),
			a.auditCommand(),
			a.exportCommand(),
		}},
		{"Ask and score a model:", []*cobra.Command{
			a.runCommand(),
			a.scoreCommand(),
			a.compareCommand(),
			a.reportCommand(),
			a.recordsCommand(),
		}},
	}
}

// rootCommand returns the whole tree of commands, with help and completion.
func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "sceneprobe",
		Short: "Tell whether a 3D language model looks at the scene or guesses",
		Example: `  sceneprobe evaluate --model "exec:python my_model.py" -o my-model
  sceneprobe demo
  sceneprobe probe random-scene --qa ScanQA_v1.0_val.json -o random.jsonl
  sceneprobe run random.jsonl --model "exec:python my_model.py" -o answers.jsonl
  sceneprobe score random.jsonl answers.jsonl`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(suggestFlag)
	for _, group := range a.commands() {
		group.addTo(root)
	}
	setUpHelp(root)
	setUpCompletion(root)
	return root
}

// execute runs one command line and returns its exit code.
func execute(args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	started := false
	release := func() {}
	defer func() { release() }()
	root := a.rootCommand()
	root.PersistentPreRunE = func(cmd *cobra.Command, operands []string) error {
		a.warn(overridden(cmd, args)...)
		err := errors.Join(checkRequired(cmd), cmd.ValidateFlagGroups(), checkOutputs(cmd, operands))
		started, release = err == nil, fileio.Guard(topName(cmd), a.warning)
		return err
	}
	root.SetArgs(append([]string{}, args...)) // cobra would read os.Args in place of nil

	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "sceneprobe:", flagNames.Replace(err.Error()))
	if _, wrongCall := errors.AsType[usageError](err); wrongCall || !started || errors.Is(err, fileio.ErrOwnInput) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailed
}

// topName returns the name of the command that cmd is or lies under: "probe" for "probe exist".
func topName(cmd *cobra.Command) string {
	for cmd.HasParent() && cmd.Parent().HasParent() {
		cmd = cmd.Parent()
	}
	return cmd.Name()
}

func init() { cobra.EnableCommandSorting = false }
