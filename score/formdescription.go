package score

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
)

// descriptionForm keeps a reply whole. It has no credit: each of its claims is checked against the scan.
var descriptionForm = &form{read: func(it *item) (string, string) { return it.final, "" }}

const needScenes = "descriptions are checked against the objects of their scans; name those with Options.Scenes"

// descriptions returns the descriptions to grade. They need no reference.
func (r *run) descriptions() []*item {
	return slices.DeleteFunc(slices.Clone(r.items), func(it *item) bool { return it.form != descriptionForm || it.Role == record.Repeat })
}

// checkDescriptions judges each description against its scan.
func (r *run) checkDescriptions() error {
	items := r.descriptions()
	switch {
	case len(items) == 0:
		return nil
	case r.Scenes == nil && len(r.descriptionCorpus().items) == 0:
		return errors.New(needScenes)
	case r.Scenes == nil:
		r.warn("no precision, recall, CHAIR or claims: %s", needScenes)
		return nil
	}
	missing := slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return r.Scenes.Scene(it.SceneID) != nil })
	if len(missing) > 0 {
		gap := fmt.Sprintf("the scenes lack the scans of %s, such as %q of %s",
			table.Plural(len(missing), "description"), missing[0].SceneID, missing[0].ID)
		if !r.Partial || len(missing) == len(items) {
			return errors.New(gap + "; add those scans to Options.Scenes, or leave some out with Options.Partial")
		}
		r.warn("%s; they are not checked", gap)
		r.settings = append(r.settings, fmt.Sprintf("checked:%d/%d", len(items)-len(missing), len(items)))
	}
	parallel.For(len(items), func(i int) {
		if s := r.Scenes.Scene(items[i].SceneID); s != nil {
			findings := check.Check(relations.New(s, relations.Options{Lexicon: r.lexicon()}), items[i].final)
			items[i].findings = &findings
		}
	})
	return nil
}
