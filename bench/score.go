package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// scoreBenchmark times score beside pycocoevalcap, and checks that they agree.
func scoreBenchmark(flags *flag.FlagSet) func(*bench) error {
	questions := flags.String("questions", "ScanQA_v1.0_val.json", "a ScanQA file")
	baseline := flags.String("baseline", "bench/baseline/coco.py", "the script that runs pycocoevalcap")
	return func(b *bench) error {
		answers, pairs := filepath.Join(b.dir, "answers.jsonl"), filepath.Join(b.dir, "pairs.jsonl")
		n, err := writeAnswers(*questions, answers, pairs)
		if err != nil {
			return err
		}
		both, err := b.medians(b.command("pycocoevalcap", b.python, *baseline, pairs), b.command("sceneprobe score", b.binary, "score", *questions, answers, "--json"))
		if err != nil {
			return err
		}
		theirs, ours := both[0], both[1]
		if err := sameScores(theirs.stdout, ours.stdout); err != nil {
			return err
		}
		return report(fmt.Sprintf("Scoring %d items", n), theirs, ours)
	}
}

// writeAnswers answers a third of the questions rightly, and the rest with the next one's reference.
func writeAnswers(questions, answersPath, pairsPath string) (int, error) {
	q, err := benchmark.ReadQuestions(questions)
	if err != nil {
		return 0, err
	}
	var answers []record.Answer
	var pairs []map[string]any
	for i, p := range q.Probes {
		from := q.Probes[(i+min(i%3, 1))%len(q.Probes)]
		if len(from.Answers) == 0 {
			return 0, fmt.Errorf("%s has no answers; name the val or train file", questions)
		}
		reply := from.Answers[len(from.Answers)-1] + "."
		answers = append(answers, record.Answer{ID: p.ID, Answer: reply})
		pairs = append(pairs, map[string]any{"id": p.ID, "candidate": reply, "references": p.Answers})
	}
	if err := fileio.WriteRecords(answersPath, answers); err != nil {
		return 0, err
	}
	return len(answers), fileio.WriteRecords(pairsPath, pairs)
}

func sameScores(theirs, ours []byte) error {
	var want struct{ Corpus map[string]float64 }
	var got score.Result
	if json.Unmarshal(theirs, &want) != nil || json.Unmarshal(ours, &got) != nil || len(want.Corpus) == 0 {
		return fmt.Errorf("cannot read the scores")
	}
	for key, value := range want.Corpus {
		if m, ok := got.Metrics[key]; !ok || math.Abs(m.Value-value) > 0.01 {
			return fmt.Errorf("%s is %v, and pycocoevalcap's is %v (warnings: %q)", key, m.Value, value, got.Warnings)
		}
	}
	return nil
}
