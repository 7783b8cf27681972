package probes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/wording"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

const srPrompt = `Below are a question about a room and its answer. Rewrite them as one question that asks which object stands in
a spatial relation to a named object, and whose answer is that object. Use only the objects and the relation that are given.
For example, "Where is the globe?" with "left of crib" becomes:
Question: What is to the left of the crib?
Answer: globe
Reply with those two lines, or with NONE if it cannot be done.

Question: %s
Answer: %s`

// The reasons why a model's reply gives no SR probe, besides those of the rules.
var (
	errDeclined   = errors.New("the language model found no such question")
	errUnreadable = errors.New("the language model's reply is not a question and an answer")
	errInvented   = errors.New("the language model's reply names an object that the source does not")
	errRelation   = errors.New("the language model's question changes the relation, or swaps its objects")
)

// SROptions adjust [SRByModel].
type SROptions struct {
	Lexicon *scene.Lexicon // says which names of objects are synonyms; nil for the default
}

// SRByModel is [SR] with a language model in place of the rules, as in the paper. The model is asked
// about each spatial question that has an answer. Its reply is kept if it asks for an object by its
// place, does not give that object away, and has the source's objects and relation. The probes have
// the tag "made" with the value "llm", and ids of their own.
func SRByModel(ctx context.Context, questions []record.Probe, m LanguageModel, o SROptions) (Set, error) {
	lexicon := cmp.Or(o.Lexicon, scene.DefaultLexicon())
	var set Set
	var sources []record.Probe
	var prompts []string
	for _, q := range originals(questions) {
		switch {
		case !slices.Contains(placeTypes, TypeOf(q.Question)):
			set.skip(errNotSpatial.Error())
		case len(q.Answers) == 0:
			set.skip("the question has no answer")
		default:
			sources, prompts = append(sources, q), append(prompts, fmt.Sprintf(srPrompt, q.Question, q.Answers[0]))
		}
	}
	replies, err := complete(ctx, m, prompts)
	if err != nil {
		return Set{}, err
	}
	seen := map[[3]string]int{}
	for i, source := range sources {
		p, err := turned(source, replies[i], lexicon)
		if err != nil {
			set.skip(err.Error())
			continue
		}
		key := [3]string{p.SceneID, p.Context, strings.ToLower(p.Question)}
		if at, ok := seen[key]; ok {
			set.skip(errDuplicate.Error())
			set.Probes[at].Answers = distinct(slices.Concat(set.Probes[at].Answers, p.Answers))
			continue
		}
		seen[key], set.Probes = len(set.Probes), append(set.Probes, p)
	}
	return set, nil
}

var (
	placeTypes = []string{"direction", "distance", "contact", "containment"}
	srReply    = regexp.MustCompile(`(?i)([^\n:"]+\?)[\s",]*(?:A|answer)"?:\s*"?([^\n"]+)`)
	asksObject = regexp.MustCompile(`(?i)^(?:what|which)\b|\bwhat\?$`)
)

// turned reads and checks a model's reply.
func turned(source record.Probe, reply string, lexicon *scene.Lexicon) (record.Probe, error) {
	m := srReply.FindStringSubmatch(strings.ReplaceAll(reply, "*", ""))
	switch {
	case strings.TrimSpace(reply) == "":
		return source, errors.New(noReply)
	case m == nil && slices.Contains(english.Words(reply), "none"):
		return source, errDeclined
	case m == nil:
		return source, errUnreadable
	}
	question, answer := strings.TrimSpace(m[1]), strings.Trim(m[2], ". \r")
	if err := checkTurn(source, question, answer, lexicon); err != nil {
		return source, err
	}
	answers := []string{answer}
	if strings.EqualFold(question, source.Question) {
		answers = distinct(slices.Concat(source.Answers, answers))
	}
	source.Question, source.Answers, source.Choices, source.Order = question, answers, nil, nil
	p := derive(source, record.SR, record.Original)
	p.Group += "-llm"
	p.ID, p.Tags[record.TypeTag], p.Tags["made"] = p.Group+"/"+string(p.Role), TypeOf(question), "llm"
	return p, nil
}

func checkTurn(source record.Probe, asked, answer string, lexicon *scene.Lexicon) error {
	object, ok := question.Named(answer)
	relation := question.AskedRelation(english.Words(asked))
	if !ok {
		return errNotObject
	}
	if relation == "" || !asksObject.MatchString(asked) || !slices.Contains(placeTypes, TypeOf(asked)) {
		return errNotSpatial
	}
	names := func(text, noun string) bool {
		return slices.ContainsFunc(english.Words(text), func(w string) bool { return english.Singular(w) == noun }) ||
			slices.ContainsFunc(lexicon.Find(text), func(m scene.Mention) bool { return m.Class == lexicon.Class(noun) })
	}
	given := source.Question + " " + source.Answers[0]
	invented := func(m scene.Mention) bool { return !names(given, m.Class) }
	switch {
	case names(asked, object.Head()):
		return errGiveaway
	case !names(given, object.Head()) || slices.ContainsFunc(lexicon.Find(asked), invented):
		return errInvented
	}
	// The answer is the source's own, under the source's relation, or it is the object whose place was asked.
	stated := question.AskedRelation(english.Words(source.Question))
	if names(source.Question, object.Head()) {
		stated = question.AskedRelation(english.Words(source.Answers[0] + " of"))
	}
	before, errBefore := question.Parse(source.Question)
	after, errAfter := question.Parse(asked)
	if errBefore != nil && names(source.Question, object.Head()) {
		before.Gap, errBefore = question.Subject, nil
	}
	if !sameRelation(stated, relation) || errBefore == nil && errAfter == nil && before.Gap != after.Gap && relation != relations.Near {
		return errRelation
	}
	return nil
}

func sameRelation(a, b relations.Relation) bool {
	lower := func(r relations.Relation) bool { return r == relations.Under || r == wording.Below }
	return a == b || lower(a) && lower(b)
}
