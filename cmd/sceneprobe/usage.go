package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
)

// usageError is a wrong call, as opposed to bad data.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// arguments checks for the named arguments. A last name that ends in "..." takes one or more.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return fmt.Errorf("missing %s in %q", strings.TrimSuffix(strings.Join(names[len(args):], " and "), "..."), cmd.Use)
		case len(args) > len(names) && (len(names) == 0 || !strings.HasSuffix(names[len(names)-1], "...")):
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}

// require marks flags that must be given.
func require(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		lo.Must0(cmd.MarkFlagRequired(name)) // fails if the command has no such flag
	}
}

// checkRequired names the flags that [require] marked and the call lacks, as they are typed.
func checkRequired(cmd *cobra.Command) error {
	var missing []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Changed || len(f.Annotations[cobra.BashCompOneRequiredFlag]) == 0 {
			return
		}
		name := "--" + f.Name
		if f.Shorthand != "" {
			name = "-" + f.Shorthand
		}
		value, _ := pflag.UnquoteUsage(f)
		missing = append(missing, name+" "+value)
	})
	if len(missing) == 0 {
		return nil
	}
	return fmt.Errorf("missing %s", strings.Join(missing, " and "))
}

func suggestFlag(cmd *cobra.Command, err error) error {
	typed, unknown := strings.CutPrefix(err.Error(), "unknown flag: ")
	if !unknown {
		return err
	}
	var known []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { known = append(known, "--"+f.Name) })
	return fmt.Errorf("%w%s", err, suggest.Hint(typed, known))
}

// outputFlags are the flags that name a file to write.
var outputFlags = []string{"output", "items", "weights", "harder"}

// checkOutputs refuses a call that names a file as an output and also as an argument or by another flag.
// Inputs that come to light later are refused when the output is written; see [fileio.Guard].
func checkOutputs(cmd *cobra.Command, args []string) (err error) {
	inputs, outputs := slices.Clone(args), []string{}
	named := map[string]string{} // the flag that names each output
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		list, isList := f.Value.(pflag.SliceValue)
		switch value := f.Value.String(); {
		case isList:
			inputs = append(inputs, list.GetSlice()...)
		case value != "" && slices.Contains(outputFlags, f.Name):
			path, _ := filepath.Abs(value) // fails only without a working folder, where writing fails too
			if other := named[path]; other != "" && value != os.DevNull {
				err = usagef("--%s and --%s name the same file; give each its own", other, f.Name)
			}
			named[path], outputs = f.Name, append(outputs, value)
		case f.Changed:
			inputs = append(inputs, value)
		}
	})
	return cmp.Or(err, refuseOverwrite(outputs, inputs))
}

func refuseOverwrite(outputs, inputs []string) error {
	for _, output := range outputs {
		out, err := os.Stat(output)
		if err != nil || !out.Mode().IsRegular() {
			continue
		}
		for _, input := range inputs {
			if in, err := os.Stat(input); err == nil && os.SameFile(in, out) {
				return usagef("%s is both input and output; write to another file", output)
			}
		}
	}
	return nil
}
