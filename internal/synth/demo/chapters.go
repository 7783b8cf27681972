package demo

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/analysis/bias"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/synth/planted"
	"github.com/sceneprobe/sceneprobe/internal/synth/rooms"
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
	args := []string{"bias", "--scenes", d.path("scenes.parquet"), "--unit", "room", "--top", "5", "--qa", d.data.TrainQuestions, d.data.ValQuestions}
	d.show(args...)
	var document string
	d.quietly(func() { document = d.do(append(args, "--json")...) })
	measured := &bias.Result{}
	err := json.Unmarshal([]byte(document), measured)
	if err == nil {
		fmt.Fprintln(d.stdout)
		err = table.Print(d.stdout, planted.Table(measured))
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
	d.heading("4. Ask a model that guesses 30% of the time, and score it as the 3D paper does")
	for _, set := range []struct{ name, rate string }{{"random-scene", "hr_random"}, {"opposite", "hr_opposite"}} {
		fmt.Fprintln(d.stdout)
		answers := d.ask(set.name, "noisy:0.3")
		fmt.Fprint(d.stdout, d.do("score", d.probes(set.name), answers, "--metrics", "em,rouge_l,"+set.rate))
	}
}

func (d *demo) compareRates() {
	d.heading("5. The paper's rate beside ours, on pairs whose answers are known to differ")
	fmt.Fprintln(d.stdout)
	scenes := d.path("scenes.parquet")
	d.brief("probe", "spatial", "--scenes", scenes, "--split", "val", d.seedFlag(), "-o", d.probes("spatial"))
	d.brief("probe", "spatial", "--scenes", scenes, "--split", "train", d.seedFlag(), "-o", d.probes("spatial-train"))
	args := []string{"compare", d.probes("spatial")}
	for _, model := range []string{"oracle", "noisy:0.3", "blind"} {
		args = append(args, model+"="+d.askTrained("spatial", model, d.probes("spatial-train")))
	}
	scores, _, _ := strings.Cut(d.do(append(args, "--metrics", "sight,accuracy,hr_random,hr_opposite,hr_verified,pair_accuracy")...), "\n\n")
	fmt.Fprintln(d.stdout, scores)
	fmt.Fprintln(d.stdout, "\nThe blind model gets single questions right by guessing, but almost never both sides of a pair.")

	d.heading("6. What guessing earns on ordinary questions, and on balanced ones")
	fmt.Fprintln(d.stdout)
	d.brief("probe", "exist", "--scenes", scenes, "--sampler", "adversarial", d.seedFlag(), "-o", d.probes("exist"))
	for _, set := range []string{"qa", "exist"} {
		scores, _, _ := strings.Cut(d.do("audit", d.probes(set), "--scenes", scenes), "\n\n")
		fmt.Fprintln(d.stdout, strings.TrimRight(scores, "\n"))
	}
}
