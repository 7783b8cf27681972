package main

import (
	"cmp"
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/layout"
	"github.com/sceneprobe/sceneprobe/internal/rooms"
	"github.com/sceneprobe/sceneprobe/internal/table"
)

func (d *demo) generate() {
	fmt.Fprintln(d.stdout, "The rooms are generated and the models are reference models: these numbers describe no real dataset or model.")
	d.heading("1. Read the scans")
	if d.data, d.err = rooms.Write(d.path("data"), rooms.Options{Seed: d.seed}); d.err == nil {
		d.show("index", d.path("data"), "-o", d.path("scenes.parquet"))
	}
}

func (d *demo) measureBias() {
	d.heading("2. Measure what can be guessed")
	flags := biasFlags{
		scenes: sceneFlags{paths: []string{d.path("scenes.parquet")}},
		qa:     []string{d.data.TrainQuestions, d.data.ValQuestions}, unit: "room", topK: 3,
	}
	d.show("bias", "--scenes", flags.scenes.paths[0], "--unit", flags.unit, "--top", "5", "--qa", flags.qa[0], flags.qa[1])
	measured, err := d.app.measureBias(&flags)
	if err == nil {
		fmt.Fprintln(d.stdout)
		err = table.Print(d.stdout, layout.Planted(rooms.Planted(), measured))
	}
	d.err = cmp.Or(d.err, err)
}

func (d *demo) buildProbes() {
	d.heading("3. Build probes")
	fmt.Fprintln(d.stdout)
	d.brief("probe", "qa", "--qa", d.data.ValQuestions, "-o", d.probes("qa"))
	d.brief("probe", "sr", "--qa", d.data.ValQuestions, "-o", d.probes("sr"))
	d.brief("probe", "opposite", "--qa", d.data.ValQuestions, "-o", d.probes("opposite"))
	d.brief("probe", "random-scene", "--qa", d.data.ValQuestions, "--repeat", d.seedFlag(), "-o", d.probes("random-scene"))
	d.brief("export", d.probes("random-scene"), "--to", "scanqa", "-o", d.path("export/ScanQA_v1.0_val.json"))
}

func (d *demo) scoreModels() {
	d.heading("4. Ask a model that guesses 30% of the time, and score it")
	for _, set := range []string{"random-scene", "opposite"} {
		fmt.Fprintln(d.stdout)
		answers := d.ask(set, "noisy:0.3")
		fmt.Fprint(d.stdout, d.do("score", d.probes(set), answers))
	}
	d.heading("5. A model that never looks still earns a score; the hallucination rate gives it away")
	for _, model := range []string{"oracle", "blind"} {
		fmt.Fprintln(d.stdout)
		answers := d.ask("random-scene", model)
		fmt.Fprint(d.stdout, d.do("score", d.probes("random-scene"), answers, "--by", "none"))
	}
}
