package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/internal/truth/refer"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func colorsIn(answer string) []string {
	var colors []string
	for _, word := range english.Words(strings.NewReplacer("-", " ", "/", " ").Replace(answer)) {
		if value := vocab.Strict.Value(vocab.Color, word); value != "" {
			colors = append(colors, value)
		}
	}
	return colors
}

// color contradicts a label only if every object that the question could mean has a sure colour,
// and no answer comes near any of them.
func (c *checker) color(s *scene.Scene, class string, answers []string) Finding {
	present := refer.Objects(c.lexicon, s, class, refer.Kind)
	if len(present) == 0 {
		return notCheckable
	}
	if c.graphs[s] == nil {
		c.graphs[s] = relations.New(s, relations.Options{Lexicon: c.lexicon})
	}
	verdict := check.Contradicted
	if !c.index.Reliable(s, class) { // the question may mean one that is not annotated
		verdict = check.NotCheckable
	}
	var evidence []string
	for _, o := range c.index.Could(s, class) {
		color := c.graphs[s].Attributes(o.ID).Color
		if !color.Sure {
			verdict = check.NotCheckable
			continue
		}
		evidence = append(evidence, fmt.Sprintf("%s #%d is %s", o.Label, o.ID, color.Value))
		for _, answer := range answers {
			said := colorsIn(answer)
			if slices.Contains(said, color.Value) && slices.Contains(present, o) {
				return found(check.Supported, "%s", evidence[len(evidence)-1])
			}
			if len(said) == 0 || slices.ContainsFunc(said, func(name string) bool { return vocab.NearInAnyLight(name, color.Value) }) {
				verdict = check.NotCheckable
			}
		}
	}
	return found(verdict, "%s", strings.Join(evidence, "; "))
}
