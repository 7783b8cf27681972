package model

import (
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// misreplyGrace is how long a true reply has to follow a line that looks like a misspelt one.
const misreplyGrace = 2 * time.Second

// logKey matches the keys of a line that tells of a request's progress.
var logKey = regexp.MustCompile(`(?i)^(level|levelname|severity|logger|log|msg|event|status|stage|state|step|progress|debug|info|warning|note|time|timestamp|ts|elapsed|rank|pid)$`)

// misreply returns what is wrong with a JSON object that is no reply and seems meant as one, else nil.
// An echo of the requests that were sent, a log line and an object about something else are not meant so.
func misreply(object gjson.Result, pending map[string]bool, sent []byte) error {
	var idKey string
	var own []string // the keys that the requests do not have
	for key, value := range object.ForEach {
		switch name := strconv.Quote(key.Str); {
		case pending[value.String()] && (key.Str == "id" || idKey == "" && strings.HasSuffix(strings.ToLower(key.Str), "id")):
			idKey = key.Str
		case key.Str == "level" || key.Str == "levelname":
			return nil
		case !logKey.MatchString(key.Str) && !bytes.Contains(sent, []byte(name+":")):
			own = append(own, name)
		}
	}
	const cure = `print {"id": ..., "answer": ...} with the request's id, and send any other JSON to standard error`
	hasID := object.Get("id").Exists()
	switch {
	case idKey == "id" && len(own) > 0:
		return fmt.Errorf(`the model's reply to %s has %s but no "answer"; %s`, object.Get("id"), strings.Join(own, ", "), cure)
	case !hasID && idKey != "" && idKey != "scene_id" && len(own) > 0:
		return fmt.Errorf(`the model's reply has %q but no "id"; %s`, idKey, cure)
	case !hasID && len(own) == 1 && object.Get("answer").Exists() && bytes.Contains(sent, []byte(object.Get("question").Raw)):
		return fmt.Errorf(`the model's reply has no "id"; %s`, cure)
	}
	return nil
}

// suspect notes an object that may be a misspelt reply. A model that has once replied knows the protocol.
func (w *wire) suspect(object []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.fluent || w.misspelt != nil {
		return
	}
	if w.misspelt = misreply(gjson.ParseBytes(object), w.pending, w.sent); w.misspelt != nil {
		time.AfterFunc(misreplyGrace, func() {
			if err := w.mistake(); err != nil {
				w.confused <- err
			}
		})
	}
}

// mistake returns what is wrong with the replies of a model that has not made a true one.
func (w *wire) mistake() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.fluent {
		return nil
	}
	return w.misspelt
}
