package main

import (
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/generate/spatial"
	"github.com/sceneprobe/sceneprobe/internal/scans/views"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/probes"
)

// flagValues gives the values that the shell offers for a flag, by the flag's name.
// In a value such as exec:COMMAND, the user types what follows the colon.
func flagValues() map[string][]string {
	return map[string][]string{
		"edit-mix":     {"even", "paper"},
		"embeddings":   {"openai:NAME"},
		"format":       printFormats(),
		"image-editor": {"exec:COMMAND"},
		"llm":          {"exec:COMMAND", "openai:NAME"},
		"model":        model.Specs(),
		"orders":       {"all", "rotations", "sample"},
		"pairing":      {"paper", "verified"},
		"protocol":     benchmark.Protocols(),
		"sampler":      {"random", "popular", "adversarial"},
		"scene-as":     {"frames", "video", "none"},
		"shard":        {"auto"},
		"suite":        probes.SuiteNames(),
		"to":           benchmark.ExportFormats(),
		"types":        spatial.Types(),
		"unit":         {"scan", "room"},
		"view":         slices.Concat(views.Names, []string{"inside", "all"}),
		"vocabulary":   {"raw", "nyu40"},
	}
}

// setUpCompletion adds the completion command, and the values of every command's flags.
func setUpCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion := subcommand(root, "completion")
	completion.Short = "Print a script that completes commands, flags and values in your shell"
	completion.Example = "  source <(sceneprobe completion bash)"
	for shell, example := range map[string]string{
		"bash":       completion.Example,
		"zsh":        "  source <(sceneprobe completion zsh)",
		"fish":       "  sceneprobe completion fish | source",
		"powershell": "  sceneprobe completion powershell | Out-String | Invoke-Expression",
	} {
		subcommand(completion, shell).Example = example
	}
	completeFlags(root, flagValues())
}

func completeFlags(cmd *cobra.Command, values map[string][]string) {
	register := func(f *pflag.Flag) {
		if offered, ok := values[f.Name]; ok {
			if c, isChoice := f.Value.(*choice); isChoice && f.Name == "pairing" { // its values differ by command
				offered = c.known
			}
			if f.Name == "scene-as" && cmd.Name() != "export" { // a task for lmms-eval takes only some forms
				offered = sceneForms
			}
			_, isList := f.Value.(pflag.SliceValue)
			complete := completeOne(offered)
			if isList {
				complete = completeList(offered)
			}
			lo.Must0(cmd.RegisterFlagCompletionFunc(f.Name, complete)) // fails if two commands share one flag
		}
	}
	cmd.Flags().VisitAll(register)
	for _, sub := range cmd.Commands() {
		completeFlags(sub, values)
	}
}

func completeOne(values []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		var matches []string
		directive := cobra.ShellCompDirectiveNoFileComp
		for _, value := range values {
			if kind, _, open := strings.Cut(value, ":"); open {
				value = kind + ":"
			}
			if strings.HasPrefix(value, typed) {
				matches = append(matches, value)
			}
		}
		if len(matches) == 1 && strings.HasSuffix(matches[0], ":") {
			directive |= cobra.ShellCompDirectiveNoSpace
		}
		return matches, directive
	}
}

// completeList completes the last of several values joined by commas.
func completeList(values []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		last := strings.LastIndex(typed, ",") + 1
		matches, directive := completeOne(values)(cmd, args, typed[last:])
		for i, match := range matches {
			matches[i] = typed[:last] + match
		}
		return matches, directive
	}
}
