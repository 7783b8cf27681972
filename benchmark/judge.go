package benchmark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/judge"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

// Judge has a language model mark free text from 1 to 5, which gives [score.JudgeScore].
// An answer that has a mark keeps it. One that equals a reference gets 5 and an empty or refused one 1, without a call.
type Judge struct {
	// Completer asks the model and keeps its marks. Its Replies is by default a run's first answer file with ".marks" added.
	model.Completer
	// Context stops the calls when it ends. It may be nil.
	Context context.Context
}

// A markRule says what a judge is shown of a reply, and gives the mark where no judge is needed, or else 0.
type markRule func(p *record.Probe, said string) (shown string, mark int)

func plainMark(p *record.Probe, said string) (shown string, mark int) {
	u := reply.Unwrap(said, p.Question)
	shown = strings.TrimSpace(u.Text)
	normal := reply.Normalize(shown)
	switch {
	case shown == "" || u.Unfinished:
		return shown, judge.Worst
	case slices.ContainsFunc(p.Answers, func(truth string) bool { return truth == shown || normal != "" && reply.Normalize(truth) == normal }):
		return shown, judge.Best
	}
	return shown, 0
}

// toMark pairs each probe that a judge can mark with the answer that counts for it.
func (r *run) toMark() (probes []*record.Probe, answers []*record.Answer) {
	open := map[string]*record.Probe{}
	for i, form := range record.Forms(r.items) {
		if p := &r.items[i]; len(p.Answers) > 0 && p.Role != record.Repeat && (form == record.TextForm || form == record.YesNoForm || form == record.NumberForm) {
			open[p.ID] = p
		}
	}
	for i := range r.Answers {
		if a := &r.Answers[i]; a.Error == "" && open[a.ID] != nil {
			probes, answers = append(probes, open[a.ID]), append(answers, a)
			delete(open, a.ID)
		}
	}
	return probes, answers
}

// mark marks a run's answers in place. With partial, one that the judge failed on becomes a failed answer.
func (j Judge) mark(r *run, path string, rule markRule, partial bool) error {
	if j.Model == nil {
		return errors.New("the judge has no model")
	}
	if rule == nil {
		rule = plainMark
	}
	probes, answers := r.toMark()
	if len(answers) == 0 {
		return fmt.Errorf("%s: no reply is free text with a reference answer, so there is nothing to mark; leave out Questions.Judge", path)
	}
	name := j.Model.Name() + ",prompt=" + judge.PromptHash()
	var prompts []string
	var asked []*record.Answer
	held := 0
	for i, a := range answers {
		if a.Mark != 0 {
			held++
			continue
		}
		p, shown := probes[i], ""
		if shown, a.Mark = rule(p, a.Answer); a.Refusal != "" {
			a.Mark = judge.Worst
		}
		if a.Judge = name; a.Mark == 0 {
			c := judge.Case{Situation: p.Context, Question: p.Question, References: p.Answers, Answer: shown}
			prompts, asked = append(prompts, c.Prompt()), append(asked, a)
		}
	}
	if held > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s: the file's own marks are used for %s, which the judge was not asked about", path, table.Plural(held, "answer")))
	}
	if len(asked) == 0 {
		return nil
	}
	j.Replies = cmp.Or(j.Replies, path+".marks")
	return j.ask(prompts, asked, partial)
}

func (j Judge) ask(prompts []string, asked []*record.Answer, partial bool) error {
	example := ""
	j.Accept = func(said string) bool {
		_, ok := judge.Read(said)
		if !ok {
			example = fmt.Sprintf(" (one reply was %.80q)", said)
		}
		return ok
	}
	said, err := j.Complete(cmp.Or(j.Context, context.Background()), prompts)
	if err != nil {
		return fmt.Errorf("asking the judge, whose marks go to Judge.Replies: %w", err)
	}
	var failed []string
	for i, a := range asked {
		var ok bool
		if a.Mark, ok = judge.Read(said[i]); !ok {
			a.Error, failed = "the judge gave no mark", append(failed, a.ID)
		}
	}
	if len(failed) == 0 || partial {
		return nil
	}
	return fmt.Errorf("the judge failed or gave no mark from 1 to 5 for %s, such as %q%s\n"+
		"The other marks are kept in %s. Score again to retry these, or leave them out with Options.Partial",
		table.Plural(len(failed), "answer"), failed[0], example, j.Replies)
}
