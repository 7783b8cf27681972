package model

import (
	"regexp"
	"slices"
	"strings"
)

// Task is what a request wants of a model.
type Task string

// The tasks.
const (
	GiveAnswer     Task = ""
	WriteQuestions Task = "questions" // the first step of [QProbing]
)

const (
	relatedCount = 3
	// questionTokens is the least room that a model gets for its questions, whatever the limit on answers.
	questionTokens = 96

	writeInstruction = "Do not answer this yet. Write three other short questions about the scene that would help to answer it, " +
		"such as whether a thing is there, where it is, or how it looks. Write one question a line."
	relatedHeading = "Think about these related questions first, but do not answer them:"
)

// forQuestions turns a turn's request into the one for its related questions. As in the paper, that
// shows the scene and the question, and no history.
func forQuestions(r Request) Request {
	r.ID, r.Task, r.History = r.ID+"/questions", WriteQuestions, nil
	before, _, after := cutInstruction(r.Prompt)
	r.Prompt = before + writeInstruction + after
	return r
}

// withRelated puts the model's own questions into a turn's request.
func withRelated(r Request, related []string) Request {
	if r.Related = related; len(related) > 0 {
		before, instruction, after := cutInstruction(r.Prompt)
		r.Prompt = before + strings.TrimSpace(relatedHeading+"\n"+strings.Join(related, "\n")+"\n"+instruction) + after
	}
	return r
}

// cutInstruction cuts a prompt around [DialogueInstruction], or at a new last line if a template left that out.
func cutInstruction(prompt string) (before, instruction, after string) {
	if before, after, found := strings.Cut(prompt, DialogueInstruction); found {
		return before, DialogueInstruction, after
	}
	return prompt + "\n", "", ""
}

var (
	listItem = regexp.MustCompile(`[^?\n]+\??`)
	listMark = regexp.MustCompile(`^[\s\[\],;"'*•-]*(?:(?i:q(?:uestion)? ?)?\d[.):])?[\s"'*]*`)
)

// relatedIn returns the first three questions of a reply, without their numbers. If it has no
// question mark, its lines are taken as they are: the method uses whatever the model writes.
func relatedIn(reply string) (related []string) {
	for _, item := range listItem.FindAllString(reply, -1) {
		item = strings.TrimSpace(listMark.ReplaceAllString(item, ""))
		if item != "" && strings.HasSuffix(item, "?") == strings.Contains(reply, "?") && !slices.Contains(related, item) {
			related = append(related, item)
		}
	}
	return related[:min(len(related), relatedCount)]
}
