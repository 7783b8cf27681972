package probes

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/reword"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// RephraseOptions say how questions are reworded.
type RephraseOptions struct {
	// Count is the most rewordings of a question. Below 1, it is 5, or for [RephraseFrom] all that are given.
	Count   int
	Seed    uint64         // picks among the rules' rewordings
	Lexicon *scene.Lexicon // says which names of objects are synonyms; nil for the default
}

const paperRewordings = 5

// Rephrase asks each question as it is and in other words, made by rules. Only a question's first
// line is reworded: a passage below it, its context and its choices stay as they are.
//
// Here and in [RephraseByModel] and [RephraseFrom], a rewording is dropped if it loses or adds a noun,
// a number, a negation or a direction, swaps the objects of a relation, repeats another, or only adds
// words before or after the question. A question left without a rewording is counted in [Set.Skipped].
func Rephrase(questions []record.Probe, o RephraseOptions) Set {
	questions, o.Count = originals(questions), cmp.Or(max(o.Count, 0), paperRewordings)
	for i := range questions {
		questions[i].Seed = &o.Seed
	}
	return o.build(questions, "rules", func(i int) []string {
		q, topic := &questions[i], reword.General
		if q.SceneID != "" {
			topic = reword.Room
		}
		stem, _ := reword.Split(q.Question)
		// Drawn by its words, a question is reworded alike in every scene, so a wording never hints at an answer.
		return reword.Rules(stem, topic, seeded.Rand(o.Seed, "rephrase", stem))
	})
}

const rephrasePrompt = `Rephrase this question into %d different forms. Keep its meaning, and every noun, number, negation and direction.
Do not answer it. Write one form a line and nothing else.

Question: %s`

// RephraseByModel is [Rephrase] with rewordings from a language model, which is shown the first line
// of each question and never its answer.
func RephraseByModel(ctx context.Context, questions []record.Probe, m LanguageModel, o RephraseOptions) (Set, error) {
	questions, o.Count = originals(questions), cmp.Or(max(o.Count, 0), paperRewordings)
	prompts := make([]string, len(questions))
	for i := range questions {
		stem, _ := reword.Split(questions[i].Question)
		prompts[i] = fmt.Sprintf(rephrasePrompt, o.Count, stem)
	}
	replies, err := complete(ctx, m, prompts)
	if err != nil {
		return Set{}, err
	}
	return o.build(questions, "llm", func(i int) []string { return listed(replies[i]) }), nil
}

var bullet = regexp.MustCompile(`^(?:\(?\d+[.):]\s|[-*•]\s|(?i:(?:question|form) ?\d*:))\s*`)

// listed returns the items of a reply, without numbering, quotation marks, brackets and headings.
func listed(reply string) []string {
	var items []string
	for line := range strings.Lines(reply) {
		line = strings.Trim(bullet.ReplaceAllString(strings.TrimSpace(line), ""), "*, ")
		if len(line) > 1 && line[0] == '"' && strings.Index(line[1:], `"`) == len(line)-2 {
			line = line[1 : len(line)-1]
		}
		if len(line) > 1 && !strings.HasSuffix(line, ":") && !strings.HasPrefix(line, "```") {
			items = append(items, line)
		}
	}
	return items
}

// RephraseFrom is [Rephrase] with the given rewordings, by the id or else the source id of their question.
func RephraseFrom(questions []record.Probe, rewordings map[string][]string, o RephraseOptions) Set {
	questions = originals(questions)
	return o.build(questions, "file", func(i int) []string {
		if given, ok := rewordings[questions[i].ID]; ok {
			return given
		}
		return rewordings[questions[i].SourceID]
	})
}

// build makes a group of each question that keeps a rewording. The source is the value of the tag "reworded".
func (o RephraseOptions) build(questions []record.Probe, source string, candidates func(i int) []string) Set {
	o.Lexicon = cmp.Or(o.Lexicon, scene.DefaultLexicon())
	groups := make([]Set, len(questions))
	parallel.For(len(questions), func(i int) { groups[i] = o.group(questions[i], source, candidates(i)) })
	total := 0
	for _, g := range groups {
		total += len(g.Probes)
	}
	set := Set{Probes: make([]record.Probe, 0, total), Skipped: map[string]int{}}
	for _, g := range groups {
		set.Probes = append(set.Probes, g.Probes...)
		for reason, n := range g.Skipped {
			set.Skipped[reason] += n
		}
	}
	return set
}

func (o RephraseOptions) group(q record.Probe, source string, candidates []string) (g Set) {
	original := derive(q, record.Rephrase, record.Original)
	original.Tags[record.RewordedTag] = source
	most := len(candidates)
	if o.Count > 0 {
		most = min(most, o.Count)
	}
	g.Probes = append(make([]record.Probe, 0, 1+most), original)
	guard := reword.NewGuard(o.Lexicon, q.Question)
	for _, candidate := range candidates {
		if len(g.Probes) > most {
			break
		}
		text, err := guard.Admit(candidate)
		if err != nil {
			g.skip("a rewording that " + err.Error())
			continue
		}
		p := derive(q, record.Rephrase, record.Variant)
		p.ID, p.Question, p.Tags[record.RewordedTag] = p.Group+"/"+strconv.Itoa(len(g.Probes)), text, source
		g.Probes = append(g.Probes, p)
	}
	switch {
	case len(g.Probes) > 1:
		return g
	case len(candidates) == 0 && source == "llm":
		g.skip(noReply)
	default:
		g.skip("a question that is left without a rewording")
	}
	return Set{Skipped: g.Skipped}
}
