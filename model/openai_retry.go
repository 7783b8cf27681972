package model

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/sceneprobe/sceneprobe/record"
)

const (
	maxBackoff    = 30 * time.Second
	maxRetryAfter = time.Hour // a job should not hold its GPUs through a longer wait
	maxExhausted  = 32        // requests in a row that use up their retries before the server counts as down
)

// remedy is what a failed attempt calls for.
type remedy int

const (
	skipProbe     remedy = iota // the request itself is at fault
	retry                       // it may pass; if not, the probe fails
	retryThenStop               // it may pass; if not, every probe would fail
	stopRun                     // every probe would fail
)

// attemptFailure is why one attempt gave no answer.
type attemptFailure struct {
	remedy  remedy
	problem string        // without the key
	wait    time.Duration // what Retry-After asks for
}

// persist asks until there is an answer or no hope of one. An error ends the run.
func (m *openAI) persist(ctx context.Context, try func() (record.Answer, *attemptFailure)) (record.Answer, error) {
	backoff := m.Backoff
	for attempt := 1; ; attempt++ {
		if err := m.pause.wait(ctx); err != nil {
			return record.Answer{}, err
		}
		answer, f := m.rejections.watch(try)
		switch spent := attempt > m.Retries; {
		case f == nil:
			m.exhausted.Store(0)
			return answer, nil
		case ctx.Err() != nil:
			return answer, ctx.Err()
		case f.remedy == skipProbe:
			return record.Answer{Error: f.problem}, nil
		case f.remedy == stopRun, f.remedy == retryThenStop && spent:
			return answer, m.stop(f.problem)
		case f.wait > maxRetryAfter:
			return answer, m.stop(fmt.Sprintf("%s; it asks for a wait of %s, so run the same command after that", f.problem, f.wait.Round(time.Minute)))
		case spent && m.exhausted.Add(1) >= maxExhausted:
			return answer, m.stop(fmt.Sprintf("%d probes in a row failed, the last with %s; see the server's log", maxExhausted, f.problem))
		case spent:
			m.pause.extend(f.wait)
			return record.Answer{Error: fmt.Sprintf("%s (attempt %d)", f.problem, attempt)}, nil
		}
		if m.pause.extend(f.wait) >= 10*time.Second && m.Warn != nil {
			m.Warn(fmt.Sprintf("waiting %s, as the server asks: %s", f.wait.Round(time.Second), f.problem))
		}
		// Chance keeps the workers from all coming back at once.
		if err := sleepFor(ctx, backoff/2+rand.N(backoff/2+1)); err != nil {
			return answer, err
		}
		backoff = min(2*backoff, maxBackoff)
	}
}

// retryAfter reads a Retry-After header, in seconds or as a date. A date is taken against the
// server's own clock where the reply shows it.
func retryAfter(h http.Header, now time.Time) time.Duration {
	value := strings.TrimSpace(h.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, 1e9) * float64(time.Second))
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	if sent, err := http.ParseTime(h.Get("Date")); err == nil {
		now = sent
	}
	return max(until.Sub(now), 0)
}

// pause holds back every worker, since a server that asks one to wait means them all.
type pause struct {
	mu    sync.Mutex
	until time.Time
}

// extend makes the pause last at least d from now, and returns how much that adds.
func (p *pause) extend(d time.Duration) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	added := d - max(time.Until(p.until), 0)
	if added > 0 {
		p.until = time.Now().Add(d)
	}
	return added
}

func (p *pause) wait(ctx context.Context) error {
	for {
		p.mu.Lock()
		left := time.Until(p.until)
		p.mu.Unlock()
		if left <= 0 {
			return nil
		}
		if err := sleepFor(ctx, left); err != nil {
			return err
		}
	}
}

func sleepFor(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}
