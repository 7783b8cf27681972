package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lang/claims"
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/scene"
)

func (r *room) mention(m claims.Mention) Finding {
	f := Finding{Kind: Object, Subject: m.Class, Negated: m.Negated, Start: m.Start, End: m.End}
	f.Verdict, f.Evidence, f.Objects = r.presence(m.Class)
	f.Absent = f.Verdict != Supported && !m.Negated && r.scene.Covers(r.lexicon, m.Class)
	if m.Negated {
		f.Verdict = map[Verdict]Verdict{Supported: Contradicted, Contradicted: Supported, NotCheckable: NotCheckable}[f.Verdict]
	}
	return f
}

// presence judges the statement that the scan holds something of the class.
func (r *room) presence(class string) (Verdict, string, []int) {
	if sure := r.of(class, refer.Kind); len(sure) > 0 {
		return Supported, fmt.Sprintf("The scan has %s.", r.counted(len(sure), class)), sure
	}
	none := "The scan lists no " + r.lexicon.Name(class)
	switch alike := r.of(class, refer.Alike); {
	case len(alike) > 0:
		return NotCheckable, fmt.Sprintf("%s, but %s could be meant.", none, r.name(alike[0])), alike
	case !r.scene.Covers(r.lexicon, class):
		return NotCheckable, none + ", but it lists only some of its objects.", nil
	case r.lexicon.Unreliable(class), r.lexicon.Skipped(class), r.lexicon.Structural(class):
		return NotCheckable, none + ", but annotators often skip or group that class.", nil
	case r.lumps():
		return NotCheckable, fmt.Sprintf("%s, but the %s vocabulary leaves some objects unnamed.", none, r.scene.Vocabulary), nil
	}
	return Contradicted, none + ".", nil
}

// lumps reports whether the scene's vocabulary has put some object in a class such as "otherprop".
func (r *room) lumps() bool {
	return cmp.Or(r.scene.Vocabulary, scene.Raw) != scene.Raw &&
		slices.ContainsFunc(r.scene.Objects, func(o scene.Object) bool { return !r.lexicon.Nameable(o.Label) })
}

// name writes an object as its label and id.
func (r *room) name(id int) string { return fmt.Sprintf("%s %d", r.scene.Object(id).Label, id) }

func (r *room) counted(n int, class string) string {
	name := r.lexicon.Name(class)
	switch {
	case english.IsMass(class) || english.IsPlural(class):
		return fmt.Sprintf("%s (%d annotated)", name, n)
	case n == 1:
		return "1 " + name
	}
	return fmt.Sprint(n, " ", english.Plural(name))
}
