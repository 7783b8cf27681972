package model

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// Completer has a model write text from bare prompts. It is the LanguageModel of package probes.
type Completer struct {
	Model Model
	// Replies names the file to which replies are appended as they arrive. A prompt that the same
	// model has answered there is not asked again. With "", nothing is kept.
	Replies string
	// Concurrency is the most calls of the model under way at once; 0 means 1.
	Concurrency int
	// Progress, if set, is told after each batch how many of the prompts have been dealt with.
	Progress func(done, total int)
	// Accept, if set, says whether a reply is of use. One that is not is dropped, and asked for again next time.
	Accept func(reply string) bool
}

// completionBatch is the most replies that a crash can lose.
const completionBatch = 32

// Complete returns one reply for each prompt. A call that failed gives an empty reply and is tried
// again next time; a reply that was cut off loses its unfinished line. It gives up once a whole batch
// of 32 calls has failed, or all calls have.
func (c Completer) Complete(ctx context.Context, prompts []string) ([]string, error) {
	known, err := c.load()
	if err != nil {
		return nil, err
	}
	var open []Request
	asked, resumed := map[string]bool{}, false
	for _, prompt := range prompts {
		if id := c.id(prompt); known[id] != "" {
			resumed = true
		} else if !asked[id] {
			asked[id] = true
			open = append(open, Request{ID: id, Question: prompt, Prompt: prompt})
		}
	}
	done := len(prompts) - len(open)
	for batch := range slices.Chunk(open, max(completionBatch, c.Concurrency)) {
		answers, err := c.ask(ctx, batch)
		good, failure := c.finished(batch, answers)
		if len(good) == 0 && err == nil && (len(batch) >= completionBatch || len(batch) == len(open) && !resumed) {
			err = failure
		}
		for _, a := range good {
			known[a.ID] = a.Answer
		}
		if err := errors.Join(err, c.keep(good), ctx.Err()); err != nil {
			return nil, c.resumable(err, len(known))
		}
		if done += len(batch); c.Progress != nil {
			c.Progress(done, len(prompts))
		}
	}
	return lists.Map(prompts, func(prompt string) string { return known[c.id(prompt)] }), nil
}

// ask shares a batch out among the calls. A request that was not reached gets an empty answer.
func (c Completer) ask(ctx context.Context, batch []Request) ([]record.Answer, error) {
	answers, calls := make([]record.Answer, len(batch)), min(max(c.Concurrency, 1), len(batch))
	workers, ctx := errgroup.WithContext(ctx)
	for i := range calls {
		start, end := len(batch)*i/calls, len(batch)*(i+1)/calls
		workers.Go(func() error {
			some, err := c.Model.Ask(ctx, batch[start:end])
			copy(answers[start:end], some)
			return err
		})
	}
	return answers, workers.Wait()
}

func (c Completer) id(prompt string) string {
	sum := sha256.Sum256([]byte(c.Model.Name() + "\x00" + prompt))
	return hex.EncodeToString(sum[:12])
}

// finished returns the answers that hold a reply, and the last failure among the others.
func (c Completer) finished(batch []Request, answers []record.Answer) (good []record.Answer, failure error) {
	for i, a := range answers {
		if a.Finish == "length" {
			a.Answer = a.Answer[:max(0, strings.LastIndexByte(a.Answer, '\n'))]
		}
		if a.Error != "" {
			failure = fmt.Errorf("the language model's calls fail: %s", a.Error)
		} else if a.Answer != "" && a.Refusal == "" && (c.Accept == nil || c.Accept(a.Answer)) {
			a.ID, a.Model = batch[i].ID, c.Model.Name()
			good = append(good, a)
		}
	}
	return good, failure
}

func (c Completer) resumable(err error, kept int) error {
	if c.Replies == "" || kept == 0 {
		return err
	}
	return fmt.Errorf("%w; the replies so far are kept in %s, so run the same command again to go on", err, c.Replies)
}

func (c Completer) load() (map[string]string, error) {
	known := map[string]string{}
	if c.Replies == "" {
		return known, nil
	}
	data, err := os.ReadFile(c.Replies)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, fileio.OpenError(c.Replies, err)
	}
	for line := range strings.Lines(string(data)) {
		var a record.Answer
		if a.UnmarshalJSON([]byte(line)) == nil { // a torn line is asked again
			known[a.ID] = a.Answer
		}
	}
	// Better to find that the file cannot be written before any call is paid for.
	mend := ""
	if len(data) > 0 && data[len(data)-1] != '\n' {
		mend = "\n"
	}
	return known, c.append(mend)
}

func (c Completer) keep(answers []record.Answer) error {
	if c.Replies == "" {
		return nil
	}
	var lines strings.Builder
	if err := fileio.EncodeLines(&lines, answers); err != nil {
		return err
	}
	return c.append(lines.String())
}

func (c Completer) append(text string) error {
	f, err := openLog(c.Replies, os.O_WRONLY|os.O_APPEND)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	if err = cmp.Or(err, f.Close()); err != nil {
		return fileio.OpenError(c.Replies, err)
	}
	return nil
}
