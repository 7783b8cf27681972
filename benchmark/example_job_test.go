package benchmark_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/probes"
	"github.com/sceneprobe/sceneprobe/score"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// The whole job: build probes, ask a model, score it and write the report.
func Example_wholeJob() {
	ctx, dir := context.Background(), must(os.MkdirTemp("", "sceneprobe"))
	defer os.RemoveAll(dir)
	source := must(benchmark.ReadQuestions("testdata/questions.json"))
	asked := &benchmark.Questions{Probes: probes.RandomScene(source.Probes, probes.RandomSceneOptions{}).Probes}

	m, closeModel, err := model.Open(ctx, "blind", model.OpenOptions{}) // or "exec:python my_model.py"
	if err != nil {
		panic(err)
	}
	defer func() { _ = closeModel() }()
	answers := filepath.Join(dir, "blind.jsonl")
	must(model.Run(ctx, m, asked.Probes, answers, model.RunOptions{}))

	result := must(asked.Score(score.Options{}, answers))
	fmt.Printf("the same answer in another room: %.0f%%\n", result.Metrics["hr_random"].Value)

	set := benchmark.Set{Name: "random", Questions: asked, Models: []benchmark.Model{{Runs: [][]string{{answers}}}}}
	var page strings.Builder
	err = must(benchmark.NewReport(benchmark.ReportOptions{}, set)).WriteHTML(&page)
	fmt.Println(strings.Contains(page.String(), "Does blind look at the scene?"), err)
	// Output:
	// the same answer in another room: 100%
	// true <nil>
}
