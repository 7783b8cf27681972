package benchmark_test

import (
	"fmt"
	"log"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/score"
)

// The files are made up: eight questions in ScanQA's format, and a model's answers to them.
func Example() {
	questions, err := benchmark.ReadQuestions("testdata/questions.json")
	if err != nil {
		log.Fatal(err)
	}
	result, err := questions.Score(score.Options{}, "testdata/answers.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: exact match %.1f\n", questions.Format, result.Metrics["em"].Value)
	// Output: scanqa: exact match 75.0
}
