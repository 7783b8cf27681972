// Package demo runs the whole job on generated rooms, by way of the real commands.
package demo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
)

// A demo runs the real commands on generated rooms, and shows each one as it would be typed.
type demo struct {
	execute Command
	stdout  io.Writer
	dir     string
	seed    uint64
	data    rooms.Paths
	err     error // the first failure; later steps then do nothing
}

// A Command runs one command line, and returns its exit code.
type Command func(args []string, stdout, stderr io.Writer) int

// ErrOccupied says that a folder is not the demo's to write into.
var ErrOccupied = errors.New("holds files that no demo wrote; name a new or an empty folder")

// Run writes the demo's files into dir, and tells its story to stdout.
func Run(dir string, seed uint64, execute Command, stdout io.Writer) error {
	d := &demo{execute: execute, stdout: stdout, dir: dir, seed: seed}
	for _, chapter := range []func(){d.claimFolder, d.generate, d.measureBias, d.buildProbes, d.scoreModels, d.compareRates, d.report} {
		if chapter(); d.err != nil {
			return d.err
		}
	}
	fmt.Fprintf(stdout, "\nAll files are in %s. To get a verdict on your own model, see: sceneprobe evaluate --help\n", dir)
	return nil
}

// claimFolder marks the folder as a demo's. It refuses one that holds other files, which the demo's could replace.
func (d *demo) claimFolder() {
	mark := d.path(".sceneprobe-demo")
	entries, _ := os.ReadDir(filepath.Dir(mark)) // writing the mark tells what is wrong with the folder
	if _, err := os.Stat(mark); err != nil && len(entries) > 0 {
		d.err = fmt.Errorf("%s %w", d.dir, ErrOccupied)
		return
	}
	d.err = fileio.WriteFile(mark, func(io.Writer) error { return nil })
}

func (d *demo) path(name string) string { return filepath.Join(d.dir, name) }

func (d *demo) heading(text string) { fmt.Fprintf(d.stdout, "\n== %s ==\n", text) }

// show runs a command and prints all that it says.
func (d *demo) show(args ...string) {
	fmt.Fprintln(d.stdout)
	fmt.Fprint(d.stdout, d.do(args...))
}

// brief runs a command and prints its first line.
func (d *demo) brief(args ...string) {
	first, _, _ := strings.Cut(d.do(args...), "\n")
	fmt.Fprintln(d.stdout, first)
}

func (d *demo) do(args ...string) string {
	if d.err != nil {
		return ""
	}
	typed := slices.Clone(args)
	for i, arg := range typed {
		if strings.ContainsAny(arg, " '\"$&;()*?<>|`#!") {
			typed[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	fmt.Fprintln(d.stdout, "$ sceneprobe", strings.Join(typed, " "))
	var stdout, stderr bytes.Buffer
	if d.execute(args, &stdout, &stderr) != 0 {
		d.err = errors.New(strings.TrimPrefix(strings.TrimSpace(stderr.String()), "sceneprobe: "))
	}
	return stdout.String()
}

// ask runs a reference model on a probe set, afresh, and returns the answer file.
func (d *demo) ask(set, model string) string { return d.askTrained(set, model, d.data.TrainQuestions) }

func (d *demo) askTrained(set, model, train string) string {
	name, _, _ := strings.Cut(model, ":")
	answers := d.afresh(d.path(filepath.Join("answers", set+"."+name+".jsonl")))
	args := []string{"run", d.probes(set), "--model", model, "-o", answers}
	if name != "oracle" {
		args = append(args, "--train", train)
	}
	d.do(args...)
	return answers
}

// afresh removes what an earlier demo left at path, where a command would add to it, and returns the path.
func (d *demo) afresh(path string) string {
	if d.err == nil {
		d.err = os.RemoveAll(path)
	}
	return path
}

func (d *demo) probes(set string) string { return d.path(filepath.Join("probes", set+".jsonl")) }

func (d *demo) seedFlag() string { return "--seed=" + strconv.FormatUint(d.seed, 10) }
