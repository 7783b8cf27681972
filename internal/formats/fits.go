package formats

import (
	"path"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
)

// fits reports whether what a reply says of its scene, picture, situation and question agrees with a probe.
func (l *lookup) fits(r *reply, p *record.Probe) bool {
	if r.scene != "" && p.SceneID != "" && r.scene != p.SceneID || otherPicture(r.image, p.Image) || l.otherContext(r, p) {
		return false
	}
	return r.question == "" || asks(r.question, p)
}

// asks reports whether a prompt puts a probe's question. Either may wrap the other in a template, an
// instruction or a situation, and a loader may have dropped the closing sign.
func asks(prompt string, p *record.Probe) bool {
	if strings.Contains(prompt, p.Question) {
		return true
	}
	asked, own := looseForm(prompt), looseForm(p.Question)
	return strings.Contains(asked, own) || strings.HasSuffix(strings.TrimRight(asked, " ?."), strings.TrimRight(own, " ?.")) ||
		strings.HasSuffix(asked, " ? ") && (strings.HasPrefix(own, asked) || strings.Contains(own, " ."+asked))
}

// otherPicture reports whether two names are of different files. Folders differ between machines, and a bare id says too little.
func otherPicture(a, b string) bool {
	if ext := path.Ext(a); ext == "" || ext != path.Ext(b) {
		return false
	}
	return !strings.HasSuffix(a, path.Base(b)) && !strings.HasSuffix(b, path.Base(a))
}

// otherContext reports whether a reply was given in the situation of another probe. A context that is no
// probe's says nothing, since a loop may keep anything under that name.
func (l *lookup) otherContext(r *reply, p *record.Probe) bool {
	if r.context == "" || p.Context == "" || r.context == p.Context {
		return false
	}
	if l.contexts == nil {
		l.contexts = map[string]bool{}
		for i := range l.probes {
			l.contexts[looseForm(l.probes[i].Context)] = true
		}
	}
	given := looseForm(r.context)
	return l.contexts[given] && given != looseForm(p.Context)
}
