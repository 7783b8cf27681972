package reply

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ownWords returns the model's final answer, or else the rule that says why there is none.
func ownWords(reply string) (text, rule string) {
	text, truncated := Final(reply)
	if truncated {
		return "", ruleTruncated
	}
	if text = strings.TrimSpace(text); text == "" {
		return "", ruleEmpty
	}
	return text, ""
}

// phrases is a set of lower-case words and runs of words, written without apostrophes.
type phrases []string

var (
	negators = phrases{
		"no", "not", "never", "none", "nothing", "neither", "nor", "nowhere", "cannot", "cant", "isnt", "arent",
		"wasnt", "werent", "dont", "doesnt", "didnt", "couldnt", "wouldnt", "wont", "hasnt", "havent", "absent",
	}
	refusals = phrases{
		"not know", "dont know", "no idea", "no clue", "not sure", "not certain", "not entirely sure", "unsure",
		"uncertain", "unclear", "not clear", "unknown", "no way to", "no way of", "no information", "no comment", "no answer",
		"enough information", "enough context", "insufficient", "not possible to", "impossible to", "hard to", "difficult to",
		"cannot tell", "cant tell", "not tell", "cannot say", "cant say", "cannot determine", "cant determine", "not determine",
		"be determined", "cannot answer", "cant answer", "cannot confirm", "cant confirm", "cannot help", "cant help",
		"unable to", "not able to", "have access", "no access", "as an ai", "no image", "see images", "view images",
		"see the image", "see the scene", "not provided", "not specified", "not applicable", "depends", "whether",
		"not understand", "dont understand", "cannot do", "cant do", "cannot assist", "cant assist", "cannot provide", "cant provide",
	}
	hedges      = phrases{"maybe", "perhaps", "possibly", "might", "may", "could be", "either", "possible that"}
	conditions  = phrases{"if", "unless", "suppose", "otherwise", "might think", "might say", "may think"}
	corrections = phrases{"wait", "actually", "correction", "sorry", "i mean", "i meant", "second thought", "mistake", "looking again"}
	// cues announce a verdict.
	cues = phrases{
		"answer is", "answer would be", "answer should be", "answer must be", "answer will be", "question is",
		"correct option is", "correct choice is", "correct one is", "best option is", "best choice is", "right option is",
		"right choice is", "my choice is", "i choose", "i pick", "i select", "would choose", "would pick", "id choose", "id pick",
		"ill choose", "go with", "going with", "id say", "i would say", "answer to",
		"best guess is", "my guess is", "closest option is", "closest choice is",
	}
	// headings announce a verdict when a colon, a dash or a line break follows.
	headings = phrases{"answer", "verdict", "conclusion", "correct option", "correct choice", "final choice", "my choice"}
)

// within reports whether one of the phrases occurs in words.
func (p phrases) within(words []string) bool { return p.after(words) >= 0 }

// after returns the position after the first phrase that occurs in words, or -1.
func (p phrases) after(words []string) int {
	for i := range words {
		if p.ends(words[:i+1]) {
			return i + 1
		}
	}
	return -1
}

// ends reports whether words end with one of the phrases.
func (p phrases) ends(words []string) bool {
	if len(words) == 0 || words[len(words)-1] == "" {
		return false
	}
	last := words[len(words)-1]
	for _, phrase := range p {
		// Most phrases differ from the last word in length or in its first letter.
		if at := len(phrase) - len(last); at >= 0 && phrase[at] == last[0] && endsWith(words, phrase) {
			return true
		}
	}
	return false
}

func endsWith(words []string, phrase string) bool {
	for _, w := range slices.Backward(words) {
		rest, ok := strings.CutSuffix(phrase, w)
		if !ok || rest == "" {
			return ok
		}
		if phrase, ok = strings.CutSuffix(rest, " "); !ok {
			return false
		}
	}
	return false
}

// A clause is a run of words between punctuation marks.
type clause struct {
	words    []string // lower case, without apostrophes
	start    int      // byte offset in the text
	ends     []int    // byte offset after each word
	stop     rune     // the mark that ends it, or 0
	sentence int
	supposed bool // a question, or part of a sentence with a condition
}

// labelled reports whether a verdict is announced to follow the first n words.
func (c clause) labelled(n int) bool {
	return cues.ends(c.words[:n]) || n == len(c.words) && strings.ContainsRune(":：-—\n", c.stop) && headings.ends(c.words)
}

// splitClauses cuts text at punctuation, and before "but" and "because".
func splitClauses(text string) []clause {
	var all []clause
	var c clause
	conditional := false
	finish := func(stop rune) {
		if len(c.words) > 0 {
			conditional = conditional || conditions.within(c.words) && !(phrases{"if i had to"}).within(c.words)
			c.stop, c.supposed = stop, conditional || stop == '?'
			all = append(all, c)
		}
		c = clause{sentence: c.sentence}
		if strings.ContainsRune(".!?\n。", stop) {
			c.sentence++
			conditional = false
		}
	}
	for i := 0; i < len(text); {
		word, r, size := nextWord(text, i)
		if word == "but" || word == "because" {
			finish(0)
		}
		if word != "" {
			if len(c.words) == 0 {
				c.start, c.words, c.ends = i, make([]string, 0, 8), make([]int, 0, 8)
			}
			c.words, c.ends = append(c.words, word), append(c.ends, i+size)
		} else if strings.ContainsRune(".!?\n。,;:：，—–", r) || r == '-' && i > 0 && text[i-1] == ' ' && strings.HasPrefix(text[i:], "- ") {
			finish(r)
		}
		i += size
	}
	finish(0)
	return all
}

// nextWord reads the word at text[i:], or else the one character there. Apostrophes, hyphens and
// the marks inside a number do not end it.
func nextWord(text string, i int) (word string, r rune, size int) {
	s := text[i:]
	end := 0
	for j, c := range s {
		if isWordRune(c) {
			end = j + utf8.RuneLen(c)
			continue
		}
		decimal := c == '.' && j+1 < len(s) && isDigits(s[j+1:j+2])
		decimal = decimal || c == ',' && j > 0 && isDigits(s[j-1:j]) && j+4 <= len(s) && isDigits(s[j+1:j+4])
		if j == 0 || j != end || c != '\'' && c != '’' && c != '-' && !decimal {
			break
		}
	}
	if end == 0 {
		r, size = utf8.DecodeRuneInString(s)
		return "", r, size
	}
	if word = s[:end]; strings.IndexByte(word, '\'') >= 0 || strings.IndexByte(word, "’"[0]) >= 0 {
		word = strings.ReplaceAll(strings.ReplaceAll(word, "'", ""), "’", "")
	}
	return strings.ToLower(word), 0, end
}

func isDigits(s string) bool { return strings.Trim(s, "0123456789") == "" }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
