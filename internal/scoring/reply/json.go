package reply

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// answerKeys name the answer in a JSON object, the surest first. They are compared without case, spaces or underscores.
var answerKeys = [...]string{
	"finalanswer", "answer", "shortanswer", "correctanswer", "answers", "choice", "option", "verdict", "conclusion", "prediction",
	"result", "response", "output", "label", "description", "text", "content",
}

// sureKeys is how many of answerKeys name an answer even in an object that is only part of the reply.
const sureKeys = 4

// maxContainers bounds the objects and boxes that are parsed in one reply, which keeps the time linear.
const maxContainers = 32

// looseAnswer finds the answer in a Python dict, or in JSON that is broken or cut off after it.
var looseAnswer = regexp.MustCompile(`(?i)[{,]\s*["']?(?:final[_ ]?)?answer["']?\s*:\s*(?:"([^"]*)"|'([^']*)'|([\w. -]+?)\s*[,}])`)

// opensContainer reports whether a JSON object or a box starts here.
func opensContainer(text string) bool {
	return text[0] == '{' && strings.HasPrefix(strings.TrimLeft(text[1:], " \t\r\n"), `"`) || strings.HasPrefix(text, `\boxed{`)
}

// containerLength returns the length of the JSON object or box that text starts with, or 0 if it is not whole.
func containerLength(text string) int {
	if rest, ok := strings.CutPrefix(text, `\boxed{`); ok {
		if inner, closed := braced(rest); closed {
			return len(text) - len(rest) + len(inner) + 1
		}
		return 0
	}
	var object json.RawMessage
	if json.NewDecoder(strings.NewReader(text)).Decode(&object) != nil {
		return 0
	}
	return len(object)
}

// wholeJSON returns the answer in a reply that is one JSON value.
func wholeJSON(text string) string {
	if text == "" || strings.IndexByte(`{["`, text[0]) < 0 || !json.Valid([]byte(text)) {
		return text
	}
	value := gjson.Parse(text)
	if value.IsArray() {
		var words []string
		for _, v := range value.Array() {
			if v.Type != gjson.String && (!v.IsObject() || value.Get("#").Int() > 1) {
				return text // such as the corners of a box
			}
			words = append(words, v.String())
		}
		return strings.Join(words, ", ")
	}
	if !value.IsObject() {
		return value.Str
	}
	if answer, ok := answerIn(value, answerKeys[:]); ok {
		return answer
	}
	if fields := value.Map(); len(fields) == 1 {
		for key, v := range fields {
			if v.Type == gjson.String && markKinds["<"+strings.ToLower(key)+">"] != opensThought {
				return v.Str
			}
		}
	}
	return text
}

// embeddedJSON returns the answer of the last object that has one.
func embeddedJSON(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	last := text
	for i, left := 0, maxContainers; i < len(text) && left > 0; i++ {
		if text[i] == '{' && opensContainer(text[i:]) {
			left--
			n := containerLength(text[i:])
			if answer, ok := answerIn(gjson.Parse(text[i:i+n]), answerKeys[:sureKeys]); ok {
				last, i = answer, i+n-1
			}
		}
	}
	if last == text {
		if m := looseAnswer.FindStringSubmatch(text[strings.IndexByte(text, '{'):]); m != nil && strings.HasPrefix(text, "{") {
			return m[1] + m[2] + m[3]
		}
	}
	return last
}

func answerIn(object gjson.Result, keys []string) (answer string, found bool) {
	for _, key := range keys {
		object.ForEach(func(name, value gjson.Result) bool {
			if strings.EqualFold(strings.ReplaceAll(strings.ReplaceAll(name.Str, "_", ""), " ", ""), key) {
				answer, found = value.String(), true
			}
			return !found
		})
		if found {
			break
		}
	}
	return answer, found
}
