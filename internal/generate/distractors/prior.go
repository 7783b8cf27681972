package distractors

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A Prior knows which answers go with which words in a file of questions, and so which wrong
// options are plausible.
type Prior struct {
	lexicon *scene.Lexicon
	counts  map[sighting]float64
}

// A sighting is a cue in a question together with an answer. An empty field stands for any.
type sighting struct{ room, kind, cue, answer string }

// NewPrior learns from every question that has answers, whether or not it can be given options.
func NewPrior(questions []record.Probe, lexicon *scene.Lexicon) *Prior {
	prior := &Prior{lexicon, map[sighting]float64{}}
	for i := range questions {
		p := &questions[i]
		if len(p.Choices) > 0 {
			continue
		}
		kind, room, answers := kindOf(p.Question), roomOf(p), strings.Join(p.Answers, "\n")
		prior.see(room, kind, slices.Concat([]string{""}, wordCues(p.Question), prior.topics(p.Question)), prior.optionsIn(kind, answers))

		// What questions say in passing, such as "the brown table by the window", is far more than their answers.
		text := p.Question + "\n" + answers
		company, named := prior.company(text), prior.optionsIn(objectKind, text)
		prior.see(room, objectKind, company, named)
		prior.see(room, placeKind, company, named)
		for _, m := range lexicon.Find(text) {
			before := strings.Fields(text[:m.Start])
			described := strings.Join(before[max(0, len(before)-2):], " ")
			for _, kind := range []string{colorKind, countKind} {
				prior.see(room, kind, []string{"&", "&" + lexicon.Name(m.Class)}, prior.optionsIn(kind, described))
			}
		}
	}
	return prior
}

func (p *Prior) see(room, kind string, cues, answers []string) {
	if len(answers) == 0 {
		return
	}
	for _, answer := range append(answers, "") {
		for _, cue := range cues {
			p.counts[sighting{"", kind, cue, answer}]++
			p.counts[sighting{room, kind, cue, answer}]++
		}
	}
}

// company returns the cues of what is named together with the classes of a text.
func (p *Prior) company(text string) []string {
	return append(lists.Map(p.optionsIn(objectKind, text), func(class string) string { return "&" + class }), "&")
}

func roomOf(p *record.Probe) string { return "room " + p.RoomID() }

// optionsIn returns the options of a kind that a text names.
func (p *Prior) optionsIn(kind, text string) (options []string) {
	if kind == objectKind || kind == placeKind {
		for _, m := range p.lexicon.Find(text) {
			options = append(options, p.lexicon.Name(m.Class))
		}
	}
	for _, word := range english.Words(text) {
		if n, ok := english.ParseNumber(word); ok && kind == countKind {
			options = append(options, strconv.Itoa(n))
		}
		if c := vocab.Lenient.Value(vocab.Color, word); c != "" && kind == colorKind {
			options = append(options, c)
		}
	}
	slices.Sort(options)
	return slices.Compact(options)
}

// wordCues returns a question's words and pairs of words.
func wordCues(asked string) []string {
	words := english.Words(asked)
	cues := slices.Clone(words)
	for i := 1; i < len(words); i++ {
		cues = append(cues, words[i-1]+" "+words[i])
	}
	slices.Sort(cues)
	return slices.Compact(cues)
}

// topics returns the cues that say most: the relation asked for, and each class named, alone and with the relation.
func (p *Prior) topics(asked string) []string {
	relation := "@" + string(question.AskedRelation(english.Words(asked)))
	cues := []string{relation}
	for _, class := range p.optionsIn(objectKind, asked) {
		cues = append(cues, "#"+class, relation+"#"+class)
	}
	return cues
}

// plausibility adds up an option's share of the answers to the questions that have each cue, with rare
// cues counting more. The answers about the question's own room are left out.
func (p *Prior) plausibility(q *Question, cues, options []string) []float64 {
	const shrinkage = 5
	elsewhere := func(cue, answer string) float64 {
		return p.counts[sighting{"", q.kind, cue, answer}] - p.counts[sighting{q.room, q.kind, cue, answer}]
	}
	scores, all := make([]float64, len(options)), elsewhere("", "")
	for _, cue := range cues {
		if n := elsewhere(cue, ""); n > 0 {
			weight := math.Log(1+all/n) / (n + shrinkage)
			for i, option := range options {
				scores[i] += weight * elsewhere(cue, option)
			}
		}
	}
	return scores
}
