package main

import (
	"encoding/json"
	"fmt"
	"io"
)

// app is where commands print: results to stdout, progress and warnings to stderr.
type app struct {
	stdout, stderr io.Writer
}

func (a *app) warning(w string) { fmt.Fprintln(a.stderr, "warning:", flagNames.Replace(w)) }

func (a *app) warn(warnings ...string) {
	for _, w := range warnings {
		a.warning(w)
	}
}

// printJSON prints the one document that --json asks for.
func (a *app) printJSON(v any) error {
	enc := json.NewEncoder(a.stdout)
	enc.SetEscapeHTML(false)
	return enc.Encode(v)
}
