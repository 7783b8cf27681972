package absence

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Hear takes in what people wrote about the rooms. A class that they name in any scan of a room is no longer
// absent from it, and neither is one that such a thing [Index.CouldBe].
func (x *Index) Hear(evidence []record.Probe) {
	rooms := map[string]string{} // by scan
	for room, scans := range x.scans {
		for _, s := range scans {
			rooms[s.ID] = room
		}
	}
	for i := range evidence {
		p := &evidence[i]
		room, known := rooms[p.SceneID]
		if !known {
			room = p.RoomID()
		}
		if x.scans[room] != nil {
			x.named[room] = lists.AddNew(x.named[room], Named(p, x.lexicon)...)
		}
	}
}

// Attested reports whether someone wrote of a thing in the scene's room that could be of the class.
func (x *Index) Attested(s *scene.Scene, class string) bool {
	return slices.ContainsFunc(x.named[s.RoomID()], func(named string) bool { return x.CouldBe(named, class) })
}

var (
	denial = regexp.MustCompile(`(?i)^\W*(no|not|none|nothing|zero|0|false)\b`)
	// open matches a question that may be about what is not there.
	open       = regexp.MustCompile(`(?i)(^|[,.;]\s*)\W*(is|are|was|were|am|do|does|did|can|could|will|would|has|have)\b|\bhow many\b|\b(is|are) there\b`)
	definite   = english.NewSet("the this that these those my your its")
	indefinite = english.NewSet("a an any some many there of or and have has see")
)

// Named returns the classes that a question or a description takes to be in its scene: those in its
// situation, its answers, its objects' names and its question. What is denied does not count. In a question
// that is answered "no" or "0", or that could be and has no answer, only "the lamp" counts, and not "a lamp".
// A variant was made by a program, and names nothing.
func Named(p *record.Probe, lexicon *scene.Lexicon) (classes []string) {
	if p.Role != record.Original && p.Role != "" {
		return nil
	}
	read := func(text string, counts func(before string) bool) {
		for _, m := range claims.Read(lexicon, text).Mentions {
			if !m.Negated && counts(text[:m.Start]) {
				classes = lists.AddNew(classes, m.Class)
			}
		}
	}
	always := func(string) bool { return true }
	for _, text := range slices.Concat([]string{p.Context}, p.Answers, p.ObjectNames) {
		read(strings.ReplaceAll(text, "_", " "), always)
	}
	denied := len(p.Answers) > 0 && !slices.ContainsFunc(p.Answers, func(a string) bool { return !denial.MatchString(a) })
	if denied || len(p.Answers) == 0 && open.MatchString(p.Question) {
		read(p.Question, endsDefinite)
	} else {
		read(p.Question, always)
	}
	return classes
}

// endsDefinite reports whether the noun that follows the text is one that the writer takes for granted.
func endsDefinite(text string) bool {
	for _, word := range slices.Backward(strings.Fields(strings.ToLower(text))) {
		if definite[word] || indefinite[word] {
			return definite[word]
		}
	}
	return false
}

// Disputes reports whether a probe says "no" of some thing that people wrote of in its room, and that no
// scan of the room lists. Nothing then shows where that thing is, or is not.
func (x *Index) Disputes(p *record.Probe) bool {
	scans := x.scans[p.RoomID()]
	if len(scans) == 0 || !slices.Equal(p.Answers, []string{"no"}) {
		return false
	}
	return slices.ContainsFunc(x.lexicon.Find(p.Question), func(m scene.Mention) bool {
		_, listed := x.Doubt(scans[0], m.Class)
		return listed == nil && !endsDefinite(p.Question[:m.Start]) && x.Attested(scans[0], m.Class)
	})
}
