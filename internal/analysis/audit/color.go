package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Two colours of one band can be the same object in another light, so neither contradicts the other.
var colorBands = []english.Set{
	english.NewSet("black gray brown"), english.NewSet("black gray blue green"), english.NewSet("black blue purple"),
	english.NewSet("white gray beige"), english.NewSet("white beige yellow"), english.NewSet("gray beige brown"),
	english.NewSet("brown beige orange yellow"), english.NewSet("brown red orange"), english.NewSet("red pink purple"),
}

var colorSynonyms = map[string]string{"grey": "gray", "silver": "gray", "tan": "beige", "cream": "beige"}

func colorsIn(answer string) []string {
	var colors []string
	for _, word := range english.Words(strings.NewReplacer("-", " ", "/", " ").Replace(answer)) {
		if name, ok := colorSynonyms[word]; ok {
			word = name
		}
		if slices.Contains(relations.ColorNames(), word) {
			colors = append(colors, word)
		}
	}
	return colors
}

// color contradicts a label only if every object that the question could mean has a sure colour,
// and no answer comes near any of them.
func (c *checker) color(s *scene.Scene, class string, answers []string) Finding {
	present := objects(s, class, c.lexicon.IsA)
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
	for _, o := range objects(s, class, c.index.CouldBe) {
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
			if len(said) == 0 || slices.ContainsFunc(colorBands, func(band english.Set) bool {
				return band[color.Value] && slices.ContainsFunc(said, func(name string) bool { return band[name] })
			}) {
				verdict = check.NotCheckable
			}
		}
	}
	return found(verdict, "%s", strings.Join(evidence, "; "))
}
