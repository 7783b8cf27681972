package formats

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
)

// An input is all that a model is given for a probe. Probes with the same input are twins: an
// export asks only the first, and the rest share its answer.
type input struct {
	scene, image, prompt string
	repeat               bool
	dialogue             string // a turn depends on the turns before it
}

func inputOf(p *record.Probe) input {
	in := input{scene: p.SceneID, image: p.Image, prompt: fold(p.Prompt()), repeat: p.Role == record.Repeat}
	if p.Turn > 0 {
		in.dialogue = p.ID
	}
	return in
}

// fold drops the differences of case and spacing that loaders introduce.
func fold(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

// lookup finds the probes that a reply may answer. Probes are named by their position.
type lookup struct {
	probes  []record.Probe
	byID    map[string]int
	byScene map[string][]int // built on first use, with folded
	folded  []struct{ context, question, prompt string }
}

func newLookup(probes []record.Probe) *lookup {
	l := &lookup{probes: probes, byID: make(map[string]int, len(probes))}
	for i := range probes {
		l.byID[probes[i].ID] = i
	}
	return l
}

// withID returns the probe that a reply names.
func (l *lookup) withID(r *reply) (int, bool) {
	if r.idAndQuestion {
		return l.splitKey(r)
	}
	i, ok := l.byID[r.ID]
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

// fits reports whether what a reply says of its scene and question agrees with a probe.
func (l *lookup) fits(r *reply, p *record.Probe) bool {
	if r.scene != "" && p.SceneID != "" && r.scene != p.SceneID {
		return false
	}
	return r.question == "" || r.question == p.Question || strings.Contains(fold(r.question), fold(p.Question))
}

// withText returns the probes of a reply's scene that match its question best, repeats aside.
// Loaders wrap a question ("USER: … ASSISTANT:") or add an instruction, so the match is the longest
// question that the reply's text contains.
func (l *lookup) withText(r *reply) []int {
	l.indexText()
	asked := fold(r.context + " " + r.question)
	var best []int
	longest := 0
	for _, i := range l.byScene[r.scene] {
		f := &l.folded[i]
		if !containsWords(asked, f.question) {
			continue
		}
		length := len(f.question)
		if strings.Contains(asked, f.prompt) {
			length = len(f.prompt)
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
		l.folded[i].context, l.folded[i].question, l.folded[i].prompt = fold(p.Context), fold(p.Question), fold(p.Prompt())
		l.byScene[p.SceneID] = append(l.byScene[p.SceneID], i)
		if p.SceneID != "" {
			l.byScene[""] = append(l.byScene[""], i) // for replies that name no scene
		}
	}
}
