package main

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func newRoot() *cobra.Command { return (&app{stdout: io.Discard, stderr: io.Discard}).rootCommand() }

func commandTree(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		all = append(all, commandTree(sub)...)
	}
	return all
}

var (
	exampleCall = regexp.MustCompile(`\bsceneprobe ([^|)\n]*)`)
	exampleWord = regexp.MustCompile(`"[^"]*"|\S+`)
)

// exampleCalls returns the arguments of each call of sceneprobe in a command's examples.
func exampleCalls(example string) (calls [][]string) {
	for _, call := range exampleCall.FindAllStringSubmatch(strings.ReplaceAll(example, "\\\n", " "), -1) {
		words := exampleWord.FindAllString(call[1], -1)
		for i, word := range words {
			words[i] = strings.Trim(word, `"`)
		}
		calls = append(calls, words)
	}
	return calls
}

// checkCall parses a call without running it, and returns the path of the command that it names.
func checkCall(args []string) (string, error) {
	cmd, rest, err := newRoot().Find(args)
	if err != nil {
		return "", err
	}
	for _, check := range []func() error{
		func() error { return cmd.ParseFlags(rest) },
		func() error { return cmd.ValidateArgs(cmd.Flags().Args()) },
		cmd.ValidateRequiredFlags,
		cmd.ValidateFlagGroups,
	} {
		if err := check(); err != nil {
			return "", err
		}
	}
	return cmd.CommandPath(), nil
}

func TestEveryCommandHasAValidExample(t *testing.T) {
	for _, cmd := range commandTree(newRoot()) {
		shown := false
		for _, args := range exampleCalls(cmd.Example) {
			path, err := checkCall(args)
			if err != nil {
				t.Errorf("%s: example %q: %v", cmd.CommandPath(), args, err)
			}
			shown = shown || strings.HasPrefix(path+" ", cmd.CommandPath()+" ")
		}
		if !shown {
			t.Errorf("%s has no example of its own", cmd.CommandPath())
		}
	}
}

func TestAWrongExampleIsCaught(t *testing.T) {
	for _, example := range []string{
		"sceneprobe scor q.json a.json",
		"sceneprobe score q.json a.json \\\n --no-such-flag",
		"sceneprobe score q.json",
		"sceneprobe export q.jsonl -o out.json",
	} {
		if _, err := checkCall(exampleCalls(example)[0]); err == nil {
			t.Errorf("%q passed", example)
		}
	}
}

func TestCompletedValuesAreThoseInTheHelp(t *testing.T) {
	commands := commandTree(newRoot())
	for name, values := range flagValues() {
		i := slices.IndexFunc(commands, func(cmd *cobra.Command) bool { return cmd.Flags().Lookup(name) != nil })
		if i < 0 {
			t.Errorf("no command has --%s", name)
			continue
		}
		usage := commands[i].Flags().Lookup(name).Usage
		for _, value := range values {
			// The help writes numbered views as a range.
			if !strings.Contains(usage, strings.TrimRight(value, "23")) {
				t.Errorf("--%s completes %q, which its help lacks", name, value)
			}
		}
	}
}
