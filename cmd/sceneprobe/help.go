package main

import (
	"os"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"
)

// A commandGroup is a heading in the root help, and the commands under it.
type commandGroup struct {
	title    string
	commands []*cobra.Command
}

func (g commandGroup) addTo(root *cobra.Command) {
	root.AddGroup(&cobra.Group{ID: g.title, Title: g.title})
	for _, cmd := range g.commands {
		cmd.GroupID = g.title
		root.AddCommand(cmd)
	}
}

// setUpHelp adds the help command, and has every command list its flags with flagUsages.
func setUpHelp(root *cobra.Command) {
	root.SetUsageTemplate(strings.NewReplacer(
		".LocalFlags.FlagUsages", "flagUsages .LocalFlags",
		".InheritedFlags.FlagUsages", "flagUsages .InheritedFlags",
		"Global Flags:", "Flags shared by all kinds:", // only probe hands flags down
		"Additional Commands:", "Other commands:",
	).Replace(root.UsageTemplate()))
	root.InitDefaultHelpCmd()
	subcommand(root, "help").Example = "  sceneprobe help probe exist"
}

func subcommand(parent *cobra.Command, name string) *cobra.Command {
	return lo.Must(lo.Find(parent.Commands(), func(cmd *cobra.Command) bool { return cmd.Name() == name }))
}

// flagUsages lists flags within the terminal's width, without pflag's notes on switches and empty lists.
func flagUsages(flags *pflag.FlagSet) string {
	const switchNote = "[=true|false]"
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		width = 0 // no wrapping
	}
	return strings.NewReplacer(switchNote, strings.Repeat(" ", len(switchNote)), " (default [])", "").
		Replace(flags.FlagUsagesWrapped(width))
}

func init() { cobra.AddTemplateFunc("flagUsages", flagUsages) }
