package demo

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/dataset"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/synth/descriptions"
	"github.com/sceneprobe/sceneprobe/record"
)

// guesser is the reference model that the demo's report is about.
const guesser = "noisy:0.3"

func (d *demo) report() {
	d.heading("7. Put it all on one page, with choices, dialogues and descriptions too")
	fmt.Fprintln(d.stdout)
	args := []string{"report", "-o", d.path("report.html"), "--title", "Demo: does the model look at the scene?",
		"--note", "Generated rooms and reference models, nothing real: noisy:P guesses with probability P; narrator fills templates, with planted errors.",
		"--scenes", d.path("data"), "--scenes", d.path("edited"), "--qa", d.data.TrainQuestions}
	d.quietly(func() {
		args = append(args, d.answerSets()...)
		d.do(args...)
	})
	if d.err == nil {
		fmt.Fprintf(d.stdout, "$ sceneprobe report -o %s QUESTIONS ANSWERS... --scenes ... --qa ...\nWrote %[1]s: open it in a browser\n", d.path("report.html"))
	}
}

// quietly runs steps without showing their commands.
func (d *demo) quietly(steps func()) {
	shown := d.stdout
	d.stdout = io.Discard
	steps()
	d.stdout = shown
}

// answerSets builds and answers the sets that the earlier chapters lack, and names them all as report takes them.
func (d *demo) answerSets() []string {
	scenes := d.path("scenes.parquet")
	d.do("probe", "choices", "--qa", d.data.ValQuestions, "--scenes", scenes, "--orders", "rotations", d.seedFlag(), "-o", d.probes("choices"))
	d.do("probe", "dialogue", "--scenes", scenes, "--split", "val", "--dialogues", "90", "--edited", d.afresh(d.path("edited")), d.seedFlag(), "-o", d.probes("dialogue"))
	d.do("probe", "describe", "--scenes", scenes, "-o", d.probes("describe"))
	answers := func(name string) string { return d.path(filepath.Join("answers", name+".jsonl")) }
	d.do("run", d.probes("spatial"), "--model", "noisy:0.6", "--train", d.probes("spatial-train"), "-o", d.afresh(answers("spatial.noisier")))
	if d.err == nil {
		d.err = d.narrate(scenes, d.probes("describe"), answers("describe.narrator"))
	}
	return []string{
		d.probes("spatial"), guesser + "=" + answers("spatial.noisy"), "noisy:0.6=" + answers("spatial.noisier"),
		d.probes("random-scene"), guesser + "=" + answers("random-scene.noisy"),
		d.probes("opposite"), guesser + "=" + answers("opposite.noisy"),
		d.probes("choices"), guesser + "=" + d.ask("choices", guesser),
		d.probes("dialogue"), guesser + "=" + d.ask("dialogue", guesser),
		d.probes("describe"), "narrator=" + answers("describe.narrator"),
	}
}

// narrate answers description probes from templates, with an error planted in about one sentence of four.
func (d *demo) narrate(scenes, probes, output string) error {
	dataset, err := dataset.Load([]string{scenes}, dataset.Options{})
	if err != nil {
		return err
	}
	asked, err := record.ReadProbes(probes)
	if err != nil {
		return err
	}
	texts := map[string]string{}
	for i := range dataset.Scenes {
		s := &dataset.Scenes[i]
		texts[s.ID] = descriptions.Describe(s, descriptions.Options{Seed: d.seed, Errors: 0.25}).Text
	}
	answers := lists.Map(asked, func(p record.Probe) record.Answer {
		return record.Answer{ID: p.ID, Answer: texts[p.SceneID], Model: "narrator"}
	})
	return fileio.WriteRecords(output, answers)
}
