package guess

import (
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
)

// The kinds of question that are not among the types of [question.TypeOf].
const (
	yesNoKind  = "yes-no"
	placeKind  = "place"
	existKind  = "existence"
	choiceKind = "choice"
	numberKind = "number"
)

// kindOf is the question's type, except that it sets apart questions that want yes or no, or a place.
func kindOf(asked string) string {
	switch words := english.Words(asked); {
	case question.IsYesOrNo(asked):
		return yesNoKind
	case len(words) > 0 && words[0] == "where":
		return placeKind
	}
	return question.TypeOf(asked)
}

// fixedGuesses are given where there is nothing to learn from.
var fixedGuesses = map[string]string{
	yesNoKind: "yes", placeKind: "against wall",
	"direction": "chair", "containment": "books", "contact": "pillow", "distance": "table",
	"color": "brown", "shape": "rectangular", "size": "large", "comparison": "table",
	"quantity": "2", "usage": "sitting", "other": "chair",
}
