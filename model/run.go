package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/samber/lo"
	"golang.org/x/sync/errgroup"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// RunOptions adjust a run. The zero value asks every probe, one at a time.
type RunOptions struct {
	Shard       Shard
	Batch       int // the most requests in one call of the model; 0 means 1
	Concurrency int // the most calls under way at once; 0 means 1
	// Limit, if positive, keeps only the first groups of the shard, up to the one that holds the
	// Limit-th probe. A later run without it goes on in the same file.
	Limit    int
	Dialogue DialogueOptions
	// Present makes a probe's request, and is [RequestFor] if nil. Run adds the history. Its error is
	// recorded as that probe's failure. With Concurrency it is called from several goroutines.
	Present func(*record.Probe) (Request, error)
	// Settings names whatever changes the answers and is not in the model's name, as in
	// "scene-as=graph". It follows that name in every answer, so a run resumes only under the same.
	Settings string
	// Inputs, if set, returns a digest of the files that are shown with a probe. It is stored with the
	// answer, and a run resumes only if it is unchanged. It is called from several goroutines.
	Inputs func(*record.Probe) (string, error)
	// Afresh asks every probe again. The file is first moved to a free name, which Warn is told.
	Afresh bool
	// Adopt names other answer files of this run, such as those of other shards. They are held to the same
	// model, probes and inputs, and their answers to this shard's probes are copied and not asked again.
	Adopt []string
	// Progress is called once before the first request and after each answer, never concurrently.
	Progress func(Summary)
	// Warn is told of trouble that does not stop the run.
	Warn func(message string)
}

// Summary counts what a run did.
type Summary struct {
	Probes     int    `json:"probes"`  // in this shard, within the limit
	Resumed    int    `json:"resumed"` // answered by an earlier run
	Answered   int    `json:"answered"`
	Failed     int    `json:"failed"`
	FirstError string `json:"first_error,omitempty"` // "ID: why"
}

// Left returns the number of probes that are still to be asked.
func (s Summary) Left() int { return s.Probes - s.Resumed - s.Answered - s.Failed }

// Run asks a model every probe that has no answer yet in the file at path, and appends the answers
// as they arrive. Probes that failed before are asked last. The probes of a group that have a Turn
// are a dialogue, and are asked as [DialogueOptions] say.
//
// A probe that fails is counted in the summary and is no error. Run refuses a file that another
// process is writing, or that holds answers of another model, probe set, shard or inputs.
// A reply of over 1 MiB is cut there, and its Finish is "length".
func Run(ctx context.Context, m Model, probes []record.Probe, path string, o RunOptions) (s Summary, err error) {
	if err := o.Shard.check(); err != nil {
		return s, err
	}
	if err := o.Dialogue.Validate(probes); err != nil {
		return s, err
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	if warning := o.Dialogue.warning(); warning != "" {
		o.Warn(warning)
	}
	if o.Present == nil {
		o.Present = func(p *record.Probe) (Request, error) { return RequestFor(p), nil }
	}
	if o.Afresh {
		if err := SetAside(path, o.Warn); err != nil {
			return s, err
		}
	}
	name := strings.TrimSpace(m.Name()+" "+o.Settings) + o.Dialogue.settings()
	stamp := record.Answer{Model: name, ProbesHash: record.Hash(probes), Shard: o.Shard.String()}
	others, err := peek(o.Adopt, func(a *record.Answer) error { return checkStamp(a, &stamp) })
	if err != nil {
		return s, err
	}
	j, err := openJournal(path, stamp, o.Warn)
	if err != nil {
		return s, err
	}
	defer func() { err = errors.Join(err, j.close()) }()
	r := &runner{RunOptions: o, model: m, journal: j}
	own := o.Shard.pick(probes)
	adopted := j.adopt(own, others)
	if o.Inputs != nil {
		if err := r.checkInputs(probes); err != nil {
			return s, err
		}
	}
	if err := j.append(adopted); err != nil {
		return s, err
	}
	batches := r.plan(firstGroups(own, o.Limit))
	r.report()
	workers, ctx := errgroup.WithContext(ctx)
	for range min(max(o.Concurrency, 1), len(batches)) {
		workers.Go(func() error {
			for batch := range batches {
				if err := r.converse(ctx, batch); err != nil {
					return err
				}
			}
			return nil
		})
	}
	err = workers.Wait()
	return r.summary, err
}

type runner struct {
	RunOptions
	model Model

	mu      sync.Mutex
	journal *journal
	summary Summary
}

// plan counts the probes and returns those still to ask, in batches.
func (r *runner) plan(probes []*record.Probe) <-chan []*thread {
	var open []*thread
	for _, t := range threadsOf(probes, r.Dialogue) {
		r.summary.Probes += len(t.turns)
		r.summary.Resumed += t.resume(r.journal.answers)
		if len(t.turns) > 0 {
			open = append(open, t)
		}
	}
	// The fewest failures go first, so that probes that stop every run cannot hold up the others.
	slices.SortStableFunc(open, func(a, b *thread) int {
		return cmp.Compare(r.journal.failed[a.turns[0].ID], r.journal.failed[b.turns[0].ID])
	})
	size := max(r.Batch, 1)
	batches := make(chan []*thread, len(open)/size+1)
	for batch := range slices.Chunk(open, size) {
		batches <- batch
	}
	close(batches)
	return batches
}

// converse asks the next turn of each thread in one call, until all have ended.
func (r *runner) converse(ctx context.Context, threads []*thread) error {
	for len(threads) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		requests := make([]Request, 0, len(threads))
		waiting := make(map[string]*thread, len(threads))
		for _, t := range threads {
			request, err := r.Present(t.turns[0])
			if err != nil {
				if err := r.keep(t, record.Answer{ID: t.turns[0].ID, Error: err.Error()}); err != nil {
					return err
				}
				continue
			}
			request = t.request(request)
			requests, waiting[request.ID] = append(requests, request), t
		}
		if err := r.ask(ctx, requests, waiting); err != nil {
			return err
		}
		threads = slices.DeleteFunc(threads, func(t *thread) bool { return len(t.turns) == 0 })
	}
	return nil
}

// ask makes one call of the model. Answers that came before an error are kept.
func (r *runner) ask(ctx context.Context, requests []Request, waiting map[string]*thread) error {
	if len(requests) == 0 {
		return nil
	}
	emit := func(a record.Answer) error {
		t := waiting[a.ID]
		if t == nil || a.Error != "" && ctx.Err() != nil {
			return nil //nolint:nilerr // a cancelled call is no failure of the probe
		}
		delete(waiting, a.ID)
		if text, cut := fileio.CutText(a.Answer); cut {
			a.Answer, a.Finish = text, "length"
		}
		a.Error, _ = fileio.CutText(a.Error)
		if t.wantsQuestions() && a.Error == "" {
			t.probed, t.related = true, relatedIn(a.Answer)
			return nil
		}
		return r.keep(t, a)
	}
	err := stream(ctx, r.model, requests, emit)
	if err == nil && len(waiting) > 0 {
		return cmp.Or(ctx.Err(), fmt.Errorf("the model %s left %d of %d requests without an answer", r.model.Name(), len(waiting), len(requests)))
	}
	return err
}

// keep writes the answer to a thread's next turn.
func (r *runner) keep(t *thread, a record.Answer) error {
	if a.Inputs = ""; r.Inputs != nil && a.Error == "" {
		var err error
		if a.Inputs, err = r.Inputs(t.turns[0]); err != nil {
			a = record.Answer{ID: a.ID, Error: err.Error()}
		}
	}
	answers := t.advance(a)
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.journal.append(answers); err != nil {
		return err
	}
	if a.Error == "" {
		r.summary.Answered++
	} else {
		r.summary.Failed += len(answers)
		r.summary.FirstError = cmp.Or(r.summary.FirstError, a.ID+": "+a.Error)
	}
	r.report()
	return nil
}

func (r *runner) report() {
	if r.Progress != nil {
		r.Progress(r.summary)
	}
}

// firstGroups returns the whole groups that the first n probes belong to, as far as they are needed
// to make n. It returns all the probes where n is not positive.
func firstGroups(probes []*record.Probe, n int) []*record.Probe {
	if n <= 0 {
		return probes
	}
	sizes, kept := lo.CountValuesBy(probes, groupOf), map[string]bool{}
	for _, p := range probes {
		if group := groupOf(p); n > 0 && !kept[group] {
			kept[group] = true
			n -= sizes[group]
		}
	}
	return slices.DeleteFunc(probes, func(p *record.Probe) bool { return !kept[groupOf(p)] })
}

func groupOf(p *record.Probe) string { return cmp.Or(p.Group, p.ID) }
