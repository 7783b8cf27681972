package formats

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samber/lo"
	"golang.org/x/text/unicode/norm"

	"github.com/sceneprobe/sceneprobe/record"
)

// An input is all that a model is given for a probe. Probes with the same input are twins: an
// export asks only the first, and the rest share its answer.
type input struct {
	scene, image, prompt string
	frames               string
	repeat               bool
	dialogue             string // a turn depends on the turns before it
}

func inputOf(p *record.Probe) input {
	in := input{scene: p.SceneID, image: p.Image, prompt: fold(p.Prompt()), frames: p.Clip + "\x00" + strings.Join(p.Frames, "\x00"), repeat: p.Role == record.Repeat}
	if p.Turn > 0 {
		in.dialogue = p.ID
	}
	return in
}

// fold drops the differences of case and spacing that loaders introduce.
func fold(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

// lookup finds the probes that a reply may answer. Probes are named by their position.
type lookup struct {
	probes    []record.Probe
	byID      map[string]int
	byScene   map[string][]int // built on first use, with folded
	sceneless []int
	folded    []wording
	contexts  map[string]bool // built on first use, in loose form
}

// A wording is a probe's texts in a form that can be compared.
type wording struct{ context, question, prompt string }

func wordingOf(p *record.Probe, form func(string) string) wording {
	w := wording{question: form(p.Question)}
	if w.prompt = w.question; p.Context != "" || len(p.Choices) > 0 {
		w.context, w.prompt = form(p.Context), form(p.Prompt())
	}
	return w
}

// secondPerson is how LEO rewords SQA3D's situations and questions.
var secondPerson = map[string]string{"i": "you", "me": "you", "my": "your", "mine": "yours", "am": "are"}

// looseForm is fold, with each word and sign between spaces and the first person turned into the second.
func looseForm(text string) string {
	text = strings.ToLower(norm.NFC.String(text))
	out := append(make([]byte, 0, len(text)+16), ' ')
	for text != "" {
		end := strings.IndexFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		if end < 0 {
			end = len(text)
		} else if end == 0 {
			_, end = utf8.DecodeRuneInString(text)
		}
		if token := strings.TrimSpace(text[:end]); token != "" {
			out = append(append(out, cmp.Or(secondPerson[token], token)...), ' ')
		}
		text = text[end:]
	}
	return string(out)
}

func newLookup(probes []record.Probe) *lookup {
	l := &lookup{probes: probes, byID: make(map[string]int, len(probes))}
	for i := range probes {
		l.byID[probes[i].ID] = i
	}
	return l
}

// find takes "7" and "7.0" for one id, since pandas writes a column with a gap as floats.
func (l *lookup) find(id string) (int, bool) {
	if i, ok := l.byID[id]; ok || Position(id) < 0 {
		return i, ok
	}
	other, cut := strings.CutSuffix(id, ".0")
	if !cut {
		other += ".0"
	}
	i, ok := l.byID[other]
	return i, ok
}

// withID returns the probe that a reply names.
func (l *lookup) withID(r *reply) (int, bool) {
	if r.idAndQuestion {
		return l.splitKey(r)
	}
	i, ok := l.find(r.ID)
	if !ok && r.bareID != "" {
		i, ok = l.byID[r.bareID]
	}
	if ok && r.looseID {
		ok = l.fits(r, &l.probes[i])
	}
	return i, ok
}

// splitKey cuts "id-question" at the hyphen where a known id ends. Ids hold hyphens too, so one id
// may start another; the longest wins unless a shorter one is followed by its own question.
func (l *lookup) splitKey(r *reply) (found int, ok bool) {
	key := r.ID + "-"
	for end := range len(key) {
		if key[end] != '-' {
			continue
		}
		if i, known := l.byID[key[:end]]; known {
			found, ok, r.question = i, true, r.ID[min(end+1, len(r.ID)):]
			if r.question != "" && l.fits(r, &l.probes[i]) {
				break
			}
		}
	}
	return found, ok
}

// withText returns the probes of a reply's scene that match its question best, repeats aside.
// Loaders wrap a question ("USER: … ASSISTANT:") or add an instruction, so the match is the longest
// question that the reply's text contains.
func (l *lookup) withText(r *reply) []int {
	l.indexText()
	asked := r.context + " " + r.question
	best := longestWithin(looseForm(asked), l.byScene[r.scene], func(i int) wording { return l.folded[i] })
	if len(best) == 0 && r.scene != "" { // the questions may name no scene
		best = longestWithin(looseForm(asked), l.sceneless, func(i int) wording { return l.folded[i] })
	}
	if len(best) < 2 {
		return best
	}
	if exact := longestWithin(fold(asked), best, func(i int) wording { return wordingOf(&l.probes[i], fold) }); len(exact) > 0 {
		best = exact
	}
	best = l.narrow(best, func(p *record.Probe) bool { return r.image != "" && p.Image == r.image })
	// Twins stay together, so that they can share an answer.
	if own := l.narrow(best, r.hasReferencesOf); l.sameInput(own) {
		best = l.narrow(best, func(p *record.Probe) bool { return inputOf(p) == inputOf(&l.probes[own[0]]) })
	}
	return best
}

// narrow returns the candidates that pass the test, or all of them if none does.
func (l *lookup) narrow(candidates []int, passes func(*record.Probe) bool) []int {
	kept := slices.DeleteFunc(slices.Clone(candidates), func(i int) bool { return !passes(&l.probes[i]) })
	if len(kept) == 0 {
		return candidates
	}
	return kept
}

func (l *lookup) sameInput(candidates []int) bool {
	first := inputOf(&l.probes[candidates[0]])
	return !slices.ContainsFunc(candidates[1:], func(i int) bool { return inputOf(&l.probes[i]) != first })
}

// hasReferencesOf reports whether the reply came with references, all of them the probe's.
func (r *reply) hasReferencesOf(p *record.Probe) bool {
	return len(r.references) > 0 && lo.EveryBy(r.references, func(reference string) bool {
		return slices.ContainsFunc(p.Answers, func(a string) bool { return fold(a) == fold(reference) })
	})
}

// longestWithin returns the candidates of which the text asked contains the most.
func longestWithin(asked string, candidates []int, wordingAt func(int) wording) []int {
	var best []int
	longest := 0
	for _, i := range candidates {
		f := wordingAt(i)
		if !containsWords(asked, f.question) {
			continue
		}
		length := len(f.question)
		if strings.Contains(asked, f.prompt) {
			length = max(len(f.prompt), length+len(f.context))
		} else if f.context != "" && strings.Contains(asked, f.context) {
			length += len(f.context)
		}
		if length > longest {
			best, longest = best[:0], length
		}
		if length == longest {
			best = append(best, i)
		}
	}
	return best
}

// containsWords is strings.Contains for a part that starts and ends at word boundaries.
func containsWords(text, part string) bool {
	wordAt := func(i int) bool {
		return i >= 0 && i < len(text) && ('a' <= text[i] && text[i] <= 'z' || '0' <= text[i] && text[i] <= '9')
	}
	for from := 0; ; from++ {
		at := strings.Index(text[from:], part)
		if at < 0 {
			return false
		}
		from += at
		if end := from + len(part); (!wordAt(from-1) || !wordAt(from)) && (!wordAt(end) || !wordAt(end-1)) {
			return true
		}
	}
}

func (l *lookup) indexText() {
	if l.byScene != nil {
		return
	}
	l.byScene = map[string][]int{}
	l.folded = slices.Grow(l.folded, len(l.probes))[:len(l.probes)]
	for i := range l.probes {
		p := &l.probes[i]
		if p.Role == record.Repeat {
			continue
		}
		l.folded[i] = wordingOf(p, looseForm)
		l.byScene[p.SceneID] = append(l.byScene[p.SceneID], i)
		if p.SceneID != "" {
			l.byScene[""] = append(l.byScene[""], i) // for replies that name no scene
		} else {
			l.sceneless = append(l.sceneless, i)
		}
	}
}
