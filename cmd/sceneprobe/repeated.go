package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// overridden warns of each value that a later one replaced, in a flag that takes only one.
func overridden(cmd *cobra.Command, line []string) (warnings []string) {
	flags, last := pflag.NewFlagSet("", pflag.ContinueOnError), map[string]string{}
	flags.AddFlagSet(cmd.Flags())
	_ = flags.ParseAll(line, func(f *pflag.Flag, value string) error { // the line has been parsed once, and this sets nothing
		_, gathers := f.Value.(pflag.SliceValue)
		if earlier, given := last[f.Name]; given && earlier != value && !gathers && f.Value.Type() != "func" {
			warnings = append(warnings, fmt.Sprintf("--%s takes one value, so %q is ignored in favour of the last", f.Name, earlier))
		}
		last[f.Name] = value
		return nil
	})
	return warnings
}
