package probes

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/reword"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

const turnPrompt = `This question is one turn of a conversation about a scene. Write it in three other ways, as a person would ask it.
Keep every object, attribute and relation, in the same order, and add none. Keep each "the" and "a".
Words such as "it" and "that" point to an earlier turn: keep them, and do not guess what they stand for.
Do not answer it. Write one question a line and nothing else.

Question: %s`

// RewordOptions adjust [RewordDialogues].
type RewordOptions struct {
	Lexicon *scene.Lexicon // says which names of objects are synonyms; nil for the default
}

// RewordDialogues has a language model word the turns of finished dialogues. The model is shown one
// question at a time and never an answer, and its first rewording that keeps the grounding is taken.
// The same question gets the same words everywhere, so turns 1 and 5 agree and no wording hints at an answer.
//
// A turn without a sound rewording keeps its template, and Skipped counts it by the fault of the first.
// The tag "reworded" is "llm" or "template".
func RewordDialogues(ctx context.Context, dialogues Set, m LanguageModel, o RewordOptions) (Set, error) {
	lexicon := cmp.Or(o.Lexicon, scene.DefaultLexicon())
	answers := map[string][]string{}
	for _, p := range dialogues.Probes {
		answers[p.Question] = append(answers[p.Question], p.Answers...)
	}
	questions := slices.Sorted(maps.Keys(answers))
	prompts := lists.Map(questions, func(question string) string { return fmt.Sprintf(turnPrompt, question) })
	replies, err := complete(ctx, m, prompts)
	if err != nil {
		return Set{}, err
	}
	texts, faults := make([]string, len(questions)), make([]string, len(questions))
	parallel.For(len(questions), func(i int) {
		texts[i], faults[i] = soundTurn(lexicon, questions[i], replies[i], lists.Distinct(answers[questions[i]]))
	})
	set := Set{Probes: slices.Clone(dialogues.Probes), Skipped: maps.Clone(dialogues.Skipped)}
	for i := range set.Probes {
		p := &set.Probes[i]
		at, _ := slices.BinarySearch(questions, p.Question)
		tags := map[string]string{}
		maps.Copy(tags, p.Tags)
		p.Tags = tags
		if faults[at] == "" {
			p.Question, tags[record.RewordedTag] = texts[at], "llm"
			continue
		}
		if tags[record.RewordedTag] = "template"; p.Role != record.Repeat {
			set.skip(faults[at] + " (the turn keeps its template)")
		}
	}
	return set, nil
}

// soundTurn returns the first rewording in a reply that is admitted, or else what is wrong with the reply.
func soundTurn(lexicon *scene.Lexicon, question, reply string, answers []string) (text, fault string) {
	fault = noReply
	for i, candidate := range listed(reply) {
		text, err := reword.AdmitTurn(lexicon, question, candidate, answers)
		if err == nil {
			return text, ""
		}
		if i == 0 {
			fault = "a rewording that " + err.Error()
		}
	}
	return "", fault
}
