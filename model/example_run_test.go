package model_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "answers")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	probes := []record.Probe{
		{ID: "a", Question: "What is on the desk?", Answers: []string{"lamp"}},
		{ID: "b", Question: "What is under the desk?", Answers: []string{"bin"}},
	}
	for _, options := range []model.RunOptions{{Limit: 1}, {}} {
		s, err := model.Run(context.Background(), model.Oracle(probes), probes, filepath.Join(dir, "answers.jsonl"), options)
		fmt.Println(s.Resumed, "from before,", s.Answered, "new,", err)
	}
	// Output:
	// 0 from before, 1 new, <nil>
	// 1 from before, 1 new, <nil>
}
