package model

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
)

// metered echoes prompts while it has credit.
type metered struct{ credit int }

func (*metered) Name() string { return "metered" }

func (m *metered) Ask(_ context.Context, requests []Request) (answers []record.Answer, err error) {
	for _, r := range requests {
		if m.credit == 0 {
			return answers, errors.New("out of credit")
		}
		m.credit--
		answers = append(answers, record.Answer{ID: r.ID, Answer: r.Prompt})
	}
	return answers, nil
}

func TestCompleterPaysForNoReplyTwice(t *testing.T) {
	var prompts []string
	for i := range 100 {
		prompts = append(prompts, strconv.Itoa(i))
	}
	c := Completer{Model: &metered{70}, Replies: filepath.Join(t.TempDir(), "replies")}
	if _, err := c.Complete(t.Context(), prompts); err == nil {
		t.Fatal("no error without credit")
	}
	c.Model = &metered{30}
	if replies, err := c.Complete(t.Context(), prompts); !slices.Equal(replies, prompts) {
		t.Errorf("%q, %v", replies, err)
	}
}

func TestCompleterAsksARepeatedPromptOnce(t *testing.T) {
	prompts := []string{"a", "b", "a"}
	if replies, err := (Completer{Model: &metered{2}}).Complete(t.Context(), prompts); !slices.Equal(replies, prompts) {
		t.Errorf("%q, %v", replies, err)
	}
}

// meeting echoes prompts, but only once all the calls that it expects are under way.
type meeting struct{ sync.WaitGroup }

func (*meeting) Name() string { return "meeting" }

func (m *meeting) Ask(ctx context.Context, requests []Request) ([]record.Answer, error) {
	m.Done()
	m.Wait()
	return (&metered{len(requests)}).Ask(ctx, requests)
}

func TestCompleterMakesItsCallsAtOnce(t *testing.T) {
	m, prompts := new(meeting), []string{"a", "b", "c", "d", "e", "f", "g"}
	m.Add(3)
	if replies, err := (Completer{Model: m, Concurrency: 3}).Complete(t.Context(), prompts); !slices.Equal(replies, prompts) {
		t.Errorf("%q, %v", replies, err)
	}
}
