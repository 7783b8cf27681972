package main

import (
	"strconv"

	"github.com/spf13/cobra"
)

// framesFlags are the flags of every command that reads the scans' frames.
type framesFlags struct {
	dirs []string
	max  int // 0 if not given
}

// register adds --frames and --max-frames. Each command says what it does with `N` frames, and what its default is.
func (f *framesFlags) register(cmd *cobra.Command, maxUsage string) {
	f.registerDirs(cmd)
	f.registerMax(cmd, maxUsage)
}

// registerMax adds --max-frames alone.
func (f *framesFlags) registerMax(cmd *cobra.Command, maxUsage string) {
	cmd.Flags().Func("max-frames", maxUsage, func(text string) (err error) {
		if f.max, err = strconv.Atoi(text); err != nil || f.max < 1 {
			return usagef("write a whole number, at least 1")
		}
		return nil
	})
}

// registerDirs adds --frames alone.
func (f *framesFlags) registerDirs(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.dirs, "frames", nil, "the `DIR` of the scans' frames; may be repeated")
}

func (f *framesFlags) check() error {
	if f.max > 0 && len(f.dirs) == 0 {
		return usagef("--max-frames needs --frames")
	}
	return nil
}
