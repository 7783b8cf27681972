package reply

import (
	"regexp"
	"slices"
	"strings"
)

// A Mark is how a sentence is introduced. A later one outranks an earlier one.
type Mark int

// The marks.
const (
	Unmarked  Mark = iota
	Concluded      // "So …", "In total …"
	Corrected      // "Wait, …"
	Stated         // "Final answer: …"
)

// Rule names the rule that reads an answer from a sentence with this mark.
func (m Mark) Rule() string {
	return [...]string{ruleRestated, ruleConcluded, ruleCorrected, ruleStated}[m]
}

// A Sentence is one step of a reply.
type Sentence struct {
	Text   string // without its number or bullet
	Point  string // what follows the mark; all of Text if there is none
	Mark   Mark
	Listed bool // it opens a numbered step or an item of a list
	Idle   bool // it asks, plans or explains a term, and so claims nothing
}

var (
	// conclusions open the clause that draws a conclusion.
	conclusions = phrases{
		"so", "therefore", "thus", "hence", "consequently", "in conclusion", "to conclude", "in summary", "to summarize", "to sum up", "in short",
		"overall", "ultimately", "as a result", "this means", "that means", "which means", "meaning", "that leaves", "this leaves", "which leaves",
		"in total", "altogether", "in all", "all in all", "total", "for a total of", "bringing the total to", "i conclude", "we conclude", "i can conclude", "we can conclude",
	}
	// results conclude only a sum or a comparison. "…, giving it a classic look" goes on describing.
	results     = phrases{"which makes", "that makes", "this makes", "making", "that gives", "this gives", "which gives", "giving"}
	retractions = phrases{
		"wait", "actually", "correction", "i mean", "i meant", "on second thought", "my mistake", "looking again", "looking closer",
		"looking more closely", "on closer inspection", "upon closer inspection", "on closer look", "on reflection", "scratch that", "make that",
		"let me correct", "i was wrong", "or rather", "let me recount",
	}
	plans = phrases{
		"let me", "lets", "let us", "i need to", "we need to", "i will look", "i will check", "i will first", "ill check", "ill look", "i will then",
		"looking for", "look for", "searching for", "search for", "to determine", "to find out", "to answer", "to solve", "the question asks",
		"user asks", "user is asking", "user wants", "you asked", "youre asking", "you are asking", "is defined as",
	}
	commands   = phrases{"identify", "identifying", "determine", "determining", "check", "checking", "analyze", "analyse", "analyzing", "compare", "count", "locate", "examine", "observe", "assess", "consider", "scan", "find", "look", "calculate", "choose", "conclude", "recall", "suppose"}
	enumerator = regexp.MustCompile(`^[#*\s]*(?i:step \d+\**[:.)]|\d{1,2}[.)]\**\s|[-*•]\s)[*\s]*`)
)

// Sentences cuts a reply into its sentences. A heading such as "Answer:" marks the sentence after it.
func Sentences(text string) (all []Sentence) {
	carried := Unmarked
	lines := strings.Split(strings.TrimSpace(text), "\n")
	for _, line := range lines {
		line = strings.TrimSpace(line)
		bullet := enumerator.FindString(line)
		if len(lines) == 1 && isDigits(bullet[:min(1, len(bullet))]) {
			bullet = "" // "3. They stand by the desk" starts with its answer
		}
		for rest, listed := line[len(bullet):], bullet != ""; rest != ""; listed = false {
			end := sentenceEnd(rest)
			s := readSentence(rest[:end])
			rest = strings.TrimSpace(rest[end:])
			if s.Listed = listed; s.Point == "" {
				carried = max(carried, s.Mark)
				continue
			}
			s.Mark, carried = max(s.Mark, carried), Unmarked
			all = append(all, s)
		}
	}
	if Stepwise(all) && dangles(all[len(all)-1].Text) {
		all[len(all)-1].Mark, all[len(all)-1].Idle = Unmarked, true
	}
	if Unfinished(all) { // what it concluded long before it broke off was only a step
		for i := range all[:len(all)-3] {
			if all[i].Mark == Concluded {
				all[i].Mark = Unmarked
			}
		}
	}
	return all
}

// sentenceEnd returns the length of the first sentence of a line.
func sentenceEnd(line string) int {
	for i := range len(line) {
		if strings.IndexByte(".!?", line[i]) >= 0 {
			if rest := strings.TrimLeft(line[i+1:], `*"')`); strings.HasPrefix(rest, " ") && !abbreviates(line[:i+1]) {
				return len(line) - len(rest)
			}
		}
	}
	return len(line)
}

// abbreviates reports whether the period that ends a text is an abbreviation's.
func abbreviates(text string) bool {
	return slices.Contains([]string{"vs.", "e.g.", "i.e.", "approx.", "sq."}, text[strings.LastIndexAny(text, " (")+1:])
}

// dangles reports whether a text stops at a word that cannot end a sentence.
func dangles(text string) bool {
	return slices.Contains([]string{"is", "are", "the", "an", "of", "and", "or", "to"}, text[strings.LastIndexByte(text, ' ')+1:])
}

func readSentence(text string) Sentence {
	s := Sentence{Text: text}
	from := 0
	clauses := splitClauses(text + "\n")
	for i, c := range clauses {
		mark, n := c.mark()
		if mark != Unmarked && !c.supposed && (mark >= s.Mark || s.Mark == Corrected) {
			s.Mark, from, s.Idle = max(s.Mark, mark), c.ends[n-1], false
		}
		if mark != Stated && (plans.within(c.words) || i == 0 && commands.ends(c.words[:1]) && len(c.words) > 1) {
			// "To answer your question, it is red" goes on to claim something.
			s.Idle = i == len(clauses)-1 || c.words[0] != "to" && c.stop != ':'
		}
	}
	s.Point = strings.TrimRight(strings.TrimLeft(text[from:], " \t*_:：,—–"), " \t*_.!:。")
	s.Point = strings.TrimPrefix(s.Point, "- ")
	s.Idle = s.Idle || strings.HasSuffix(s.Point, "?")
	if len(clauses) == 0 || s.Mark == Corrected && polarity(strings.ToLower(s.Point)) == "no" {
		s.Point = "" // the "no" of "Wait, no." only retracts
	}
	return s
}

// mark returns how a clause is introduced, and by how many words.
func (c clause) mark() (Mark, int) {
	for n := len(c.words); n > 0; n-- {
		if !c.labelled(n) || denies(c.words[max(0, n-5):n]) || plans.within(c.words[:n]) || c.words[n-1] == "to" {
			continue
		}
		if c.words[0] == "question" || n > 1 && c.words[n-2] == "question" && !slices.Contains(c.words, "answer") {
			continue // "The question is …"
		}
		return Stated, n
	}
	skip := 0
	for skip < len(c.words)-1 && (phrases{"and", "but", "oh", "hmm", "no", "okay", "ok"}).ends(c.words[:skip+1]) {
		skip++
	}
	if n := retractions.opening(c.words[skip:]); n > 0 {
		return Corrected, skip + n
	}
	if n := conclusions.opening(c.words[skip:]); n > 0 && (phrases{"so far", "so that"}).opening(c.words[skip:]) == 0 {
		return Concluded, skip + n
	}
	if n := results.opening(c.words[skip:]); n > 0 && slices.ContainsFunc(strings.Fields(Normalize(strings.Join(c.words, " "))), func(w string) bool {
		return isDigits(w[:1]) || IsComparative(w)
	}) {
		return Concluded, skip + n
	}
	return Unmarked, 0
}

// opening returns the length in words of the longest phrase that words start with, or 0.
func (p phrases) opening(words []string) int {
	longest := 0
	for _, phrase := range p {
		if len(words) == 0 || !strings.HasPrefix(phrase, words[0]) {
			continue
		}
		if n := strings.Count(phrase, " ") + 1; n > longest && n <= len(words) && endsWith(words[:n], phrase) {
			longest = n
		}
	}
	return longest
}

// Stepwise reports whether a reply opens with a plan or a first step, and goes on at length.
func Stepwise(sentences []Sentence) bool {
	return len(sentences) >= 4 && slices.ContainsFunc(sentences[:2], func(s Sentence) bool { return s.Listed || s.Idle })
}

// Unfinished reports whether a reply is reasoning in steps that breaks off, so that what it says on the way is no answer.
func Unfinished(sentences []Sentence) bool {
	if !Stepwise(sentences) {
		return false
	}
	last := sentences[len(sentences)-1]
	return last.Mark == Unmarked && (last.Idle && last.Listed || !strings.ContainsAny(last.Text[max(0, len(last.Text)-3):], ".!?*)"))
}

// BreaksOff reports whether a reply that was cut at the token limit was still reasoning. Rule is how it was
// read: an answer that it announced, or opened with, stands.
func BreaksOff(text, rule string) bool {
	if rule == ruleStated || rule == ruleLeading || rule == ruleVerdict && OpensWithVerdict(text) {
		return false
	}
	sentences := Sentences(text)
	return len(sentences) > 1 && slices.ContainsFunc(sentences, func(s Sentence) bool { return s.Idle || s.Listed || s.Mark != Unmarked })
}

// Wavers reports whether a sentence offers another answer beside an earlier one: "Or maybe blue."
func (s Sentence) Wavers() bool {
	return s.Mark == Unmarked && slices.ContainsFunc(splitClauses(s.Text), func(c clause) bool {
		return c.start < 3 && (phrases{"or", "alternatively"}).opening(c.words) > 0 ||
			(phrases{"could also be", "might also be", "may also be", "or maybe", "or perhaps", "or possibly", "is also possible", "maybe not"}).within(c.words)
	})
}

// Conclusion returns what a reply announces or concludes last, or else the whole reply.
func Conclusion(text string) string {
	for _, s := range slices.Backward(Sentences(text)) {
		if s.Mark != Unmarked && !s.Idle {
			return s.Point
		}
	}
	return text
}
