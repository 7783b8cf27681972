package reply

import (
	"slices"
	"strings"
)

// Asking is what a question wants, which decides whether "there is no lamp" answers it or refuses it.
type Asking int

// What a question can want.
const (
	Something Asking = iota // an object, an attribute or a relation
	YesOrNo                 // yes or no, about things that it takes to exist
	Existence               // whether a thing is there
)

var (
	declines = strings.Split("unanswerable|not answerable|cannot answer|cannot be answered|cannot determine|cannot be determined|"+
		"cannot tell|cannot say|cannot identify|cannot be told|not possible to|impossible to|unable to|not able to|no way to|"+
		"not applicable|not enough information|insufficient information|do not know|false premise|does not apply", "|")
	absences = strings.Split("there is no|there are no|there is not|there are not|there seems to be no|there appears to be no|"+
		"there does not|do not see|cannot see|see no|cannot find|do not find|no such|not exist|not present|not visible|"+
		"no longer|been removed|was removed|is missing|are missing|is absent|is gone|not here|not there|not contain|contains no|"+
		"has no|not show|not in room|not in scene|not in image|not in picture|not in this", "|")
	spelledOut = strings.NewReplacer(" cant ", " cannot ", " can not ", " cannot ", " couldnt ", " cannot ", " dont ", " do not ",
		" doesnt ", " does not ", " isnt ", " is not ", " arent ", " are not ", " theres ", " there is ", " no doubt ", " ")
	places     = phrases{"on", "under", "above", "below", "behind", "near", "next", "beside", "left", "right", "front", "inside", "between"}
	sceneWords = phrases{"room", "scene", "scan", "image", "picture", "photo", "view", "here"}
)

// Refuses reports whether a reply declines to answer, or rejects what the question takes for granted,
// as "there is no white chair here" does.
func Refuses(text string, asking Asking) bool {
	if whole := spaced(text); whole == " n " || whole == " unknown " || containsAny(whole, declines) >= 0 && !strings.HasPrefix(whole, " yes ") {
		return true
	}
	opening := spaced(openingOf(text))
	if slices.ContainsFunc(splitClauses(openingOf(text)), func(c clause) bool {
		return inabilities.within(c.words) || negators.within(c.words) && services.within(c.words)
	}) && !strings.HasPrefix(opening, " yes ") {
		return true
	}
	if asking == Existence || strings.HasPrefix(opening, " yes ") {
		return false
	}
	at := containsAny(opening, absences)
	if words := strings.Fields(opening); at < 0 && len(words) > 2 && words[0] == "no" && !strings.ContainsAny(openingOf(text), ",.;") {
		// "No white chair in this room"
		return slices.Contains(sceneWords, words[len(words)-1]) || containsAny(opening, []string{"present", "visible", "exists", "found"}) >= 0
	}
	if at < 0 {
		return false
	}
	// To "Is the lamp on the desk?", "there is no lamp on the desk" is a plain no.
	rest := strings.Fields(opening[at:])
	placed := slices.ContainsFunc(rest, func(w string) bool { return slices.Contains(places, w) })
	inScene := slices.ContainsFunc(rest, func(w string) bool { return slices.Contains(sceneWords, w) })
	return asking == Something || !placed || inScene
}

// spaced returns the normal form between spaces, with contractions spelled out.
func spaced(text string) string { return spelledOut.Replace(" " + Normalize(text) + " ") }

// containsAny returns where the earliest of the phrases starts in a spaced text, or -1.
func containsAny(text string, list []string) int {
	earliest := -1
	for _, phrase := range list {
		if at := strings.Index(text, " "+phrase+" "); at >= 0 && (earliest < 0 || at < earliest) {
			earliest = at
		}
	}
	return earliest
}

// openingOf returns the first sentence, and the second too after a bare "No." or "Sorry.". What a
// reply denies after it has answered is no refusal.
func openingOf(text string) string {
	end := strings.IndexAny(text, ".;!\n")
	if end < 0 {
		return text
	}
	if first := Normalize(text[:end]); first == "no" || strings.HasSuffix(first, "sorry") {
		if next := strings.IndexAny(text[end+1:], ".;!"); next >= 0 {
			return text[:end+1+next]
		}
		return text
	}
	return text[:end]
}
