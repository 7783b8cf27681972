package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

// printFlags choose how a result is printed.
type printFlags struct {
	view   summary.View
	format choice
	asJSON bool
}

func (f *printFlags) register(cmd *cobra.Command) {
	f.format = choice{"format", string(table.Text), printFormats(), map[string]string{"md": string(table.Markdown), "tex": string(table.LaTeX)}}
	cmd.Flags().Var(&f.format, "format", "print tables as "+strings.Join(printFormats(), ", "))
	cmd.Flags().StringSliceVar(&f.view.Metrics, "metrics", nil, "print only these metric `KEYS`")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the whole result as JSON")
}

// A tabulator lays a result out as tables.
type tabulator[R any] func(R, summary.View) ([]table.Table, error)

// printResult prints a result as JSON, as tables for people, or as one flat table for CSV.
func printResult[R any](a *app, f *printFlags, result R, tabulate, flat tabulator[R]) error {
	if f.asJSON || f.format.value == "json" {
		return a.printJSON(result)
	}
	if table.Format(f.format.value) == table.CSV {
		tabulate = flat
	}
	tables, err := tabulate(result, f.view)
	if err != nil {
		return usageError{err}
	}
	return table.Format(f.format.value).Print(a.stdout, tables...)
}

func printFormats() []string { return append(table.Formats(), "json") }

// relevant leaves out the advice on installing METEOR where --metrics asks only for others.
func (f *printFlags) relevant(warnings []string) []string {
	if len(f.view.Metrics) == 0 || slices.Contains(f.view.Metrics, "meteor") {
		return warnings
	}
	return withoutMeteorAdvice(warnings)
}

func withoutMeteorAdvice(warnings []string) []string {
	return slices.DeleteFunc(slices.Clone(warnings), func(w string) bool { return strings.Contains(w, "no meteor: ") })
}
