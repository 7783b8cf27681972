package benchmark

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/record"
)

func TestRealFiles(t *testing.T) {
	type counts struct{ questions, truths, joined, unknown, malformed int }
	for _, c := range []struct {
		format, questions, answers string
		want                       counts
	}{
		{"scanqa", "scanqa/ScanQA_v1.0_val.json", "scanqa/llava3d_val_answers.json", counts{4675, 4675, 1864, 0, 1}},
		{"scanqa", "scanqa/ScanQA_v1.0_test_w_obj.json", "scanqa/chat_scene_test_w_obj_answers.json", counts{4976, 0, 4976, 0, 0}},
		{"scanqa", "scanqa/ScanQA_train_first3001.json", "", counts{3001, 3001, 0, 0, 0}},
		{"sqa3d", "sqa3d/v1_balanced_questions_val_scannetv2.json", "", counts{3261, 3261, 0, 0, 0}},
		{"sqa3d", "sqa3d/v1_balanced_sqa_annotations_val_scannetv2.json", "", counts{3261, 3261, 0, 0, 0}},
		{"3d-pope", "3dpope/random.json", "3dpope/leo_random_answers.json", counts{1714, 1714, 1714, 0, 0}},
		{"3d-pope", "3dpope/popular.json", "3dpope/leo_popular_answers.json", counts{1714, 1714, 1714, 0, 0}},
		{"3d-pope", "3dpope/adversarial.json", "3dpope/leo_adversarial_answers.json", counts{1714, 1714, 1714, 0, 0}},
		{"probes", "3dpope/rephrase_probes.jsonl", "3dpope/leo_rephrase_answers.jsonl", counts{6856, 6856, 6856, 0, 0}},
		{"scienceqa", "scienceqa/test.jsonl", "scienceqa/llava_13b_answers.json", counts{4241, 4241, 4241, 0, 0}},
		{"scienceqa", "scienceqa/test.jsonl", "scienceqa/gpt3_answers.json", counts{4241, 4241, 4241, 0, 0}},
		{"scienceqa", "scienceqa/problems_sample.json", "scienceqa/gpt3_answers.json", counts{361, 361, 361, 3880, 0}},
	} {
		t.Run(c.questions, func(t *testing.T) {
			q, err := ReadQuestions(testenv.Data(t, c.questions))
			if err != nil {
				t.Fatal(err)
			}
			a := &formats.Answers{}
			if c.answers != "" {
				if a, err = readers().ReadAnswers(q.file, testenv.Data(t, c.answers)); err != nil {
					t.Fatal(err)
				}
			}
			got, open := counts{questions: len(q.Probes), malformed: len(a.Malformed)}, map[string]bool{}
			for _, p := range q.Probes {
				open[p.ID] = true
				got.truths += min(len(p.Answers), 1)
			}
			for _, answer := range a.Answers {
				if open[answer.ID] {
					got.joined++
				}
				delete(open, answer.ID)
			}
			got.unknown = len(a.Answers) - got.joined
			if q.Format != c.format || got != c.want || len(q.Warnings)+len(a.Warnings) > 0 {
				t.Errorf("got %s %+v %v %v, want %+v", q.Format, got, q.Warnings, a.Warnings, c.want)
			}
		})
	}
}

// BenchmarkScanQA reads and joins ScanQA val with an answer to each question. The baseline only
// decodes the same two files with encoding/json.
func BenchmarkScanQA(b *testing.B) {
	questions, answers := testenv.Data(b, "scanqa/ScanQA_v1.0_val.json"), filepath.Join(b.TempDir(), "answers.jsonl")
	q, err := ReadQuestions(questions)
	if err != nil {
		b.Fatal(err)
	}
	var replies []record.Answer
	for _, p := range q.Probes {
		replies = append(replies, record.Answer{ID: p.ID, Answer: p.Answers[0]})
	}
	if err := fileio.WriteRecords(answers, replies); err != nil {
		b.Fatal(err)
	}
	b.Run("formats", func(b *testing.B) {
		for b.Loop() {
			q, err := ReadQuestions(questions)
			if err == nil {
				_, err = readers().ReadAnswers(q.file, answers)
			}
			if err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("baseline", func(b *testing.B) {
		for b.Loop() {
			for _, path := range []string{questions, answers} {
				f, err := os.Open(path)
				if err != nil {
					b.Fatal(err)
				}
				for dec := json.NewDecoder(f); dec.More(); {
					if err := dec.Decode(new(any)); err != nil {
						b.Fatal(err)
					}
				}
				f.Close()
			}
		}
	})
}
