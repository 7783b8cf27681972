package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"path/filepath"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/benchmark"
	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// scoreBenchmark times score beside pycocoevalcap or another sceneprobe, and checks that they agree.
func scoreBenchmark(flags *flag.FlagSet) func(*bench) error {
	questions := flags.String("questions", "ScanQA_v1.0_val.json", "a ScanQA file")
	baseline := flags.String("baseline", "bench/baseline/coco.py", "the script that runs pycocoevalcap")
	return func(b *bench) error {
		answers, pairs := filepath.Join(b.dir, "answers.jsonl"), filepath.Join(b.dir, "pairs.jsonl")
		n, err := writeAnswers(*questions, answers, pairs)
		if err != nil {
			return err
		}
		first := b.command("pycocoevalcap", b.python, *baseline, pairs)
		if b.other != "" {
			first = b.command("The other score", b.other, "score", *questions, answers, "--json")
		}
		both, err := b.medians(first, b.command("sceneprobe score", b.binary, "score", *questions, answers, "--json"))
		if err != nil {
			return err
		}
		if err := sameScores(both[0].stdout, both[1].stdout); err != nil {
			return err
		}
		return report(fmt.Sprintf("Scoring %d items", n), both...)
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
	return len(answers), cmp.Or(fileio.WriteRecords(answersPath, answers), fileio.WriteRecords(pairsPath, pairs))
}

func sameScores(theirs, ours []byte) error {
	want := gjson.GetBytes(theirs, "[corpus,metrics].0").Map() // the script's scores, or else sceneprobe's
	var got score.Result
	if json.Unmarshal(ours, &got) != nil || len(want) == 0 {
		return fmt.Errorf("cannot read the scores")
	}
	for key, entry := range want {
		value := cmp.Or(entry.Num, entry.Get("value").Num)
		if m, ok := got.Metrics[key]; !ok || math.Abs(m.Value-value) > 0.01 {
			return fmt.Errorf("%s is %v, and the baseline's is %v (warnings: %q)", key, m.Value, value, got.Warnings)
		}
	}
	return nil
}
