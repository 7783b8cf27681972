package mesh

import (
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// shadeLimits are the widest shading to try, as logarithms of a ratio of brightness. Deep shading can pull
// an object's commonest colour so far from its mean that its name is in doubt, and then less is kept.
var shadeLimits = [...]float64{0.5, 0.3, 0.18, 0.1, 0.05, 0.02}

// Recolor paints an object in one of relations.ColorNames. Each vertex stays lighter or darker than the
// object's mean as it was, so shading and texture show. The mean becomes the colour's swatch, and the
// object surely has that colour in the scene graph.
func Recolor(scan *scene.Mesh, id int, name string) (*Result, error) {
	swatch, ok := relations.Swatch(name)
	if !ok {
		return nil, suggest.Unknown("color", name, relations.ColorNames())
	}
	at, err := findGroup(scan, id)
	if err != nil {
		return nil, err
	}
	g := scan.Groups[at]
	if len(scan.Mesh.Colors) == 0 {
		return nil, refuse("%s has no colors", scan.ID)
	}
	vertices := Vertices(scan, g)
	if len(vertices) == 0 {
		return nil, refuse("object %d of %s has no vertices", id, scan.ID)
	}
	r := newResult(scan, fmt.Sprintf("recolor %d (%s) %s", id, g.Label, name))
	r.Scan.Mesh.Colors = slices.Clone(scan.Mesh.Colors)
	old := lists.Map(vertices, func(v int) [3]uint8 { return scan.Mesh.Colors[v] })
	for _, limit := range shadeLimits {
		for i, c := range repaint(old, swatch, limit) {
			r.Scan.Mesh.Colors[vertices[i]] = c
		}
		s := r.Scene()
		scene.MergeCopies(&s)
		if c := relations.New(&s, relations.Options{}).Attributes(r.IDs[id]).Color; c.Sure && c.Value == name {
			return r, nil
		}
	}
	return nil, refuse("object %d of %s would not look plainly %s", id, scan.ID, name)
}

// Vertices lists the vertices of one of a scan's objects.
func Vertices(scan *scene.Mesh, g scene.Group) (vertices []int) {
	inGroup := lo.SliceToMap(g.Segments, func(segment int) (int, bool) { return segment, true })
	for v, segment := range scan.Segments {
		if inGroup[segment] {
			vertices = append(vertices, v)
		}
	}
	return vertices
}

// Repaint returns colours whose mean is the swatch, each lighter or darker than the mean as it was.
func Repaint(colors [][3]uint8, swatch [3]uint8) [][3]uint8 {
	return repaint(colors, swatch, shadeLimits[0])
}

func repaint(colors [][3]uint8, swatch [3]uint8, limit float64) [][3]uint8 {
	shades, gloss, painted := shading(colors), max(60, brightness(toVec(swatch))/3), make([][3]uint8, len(colors))
	for channel, mean := range swatch {
		for i, value := range shadedChannel(shades, limit, float64(mean), gloss) {
			painted[i][channel] = value
		}
	}
	return painted
}

// shading returns, for each colour, the logarithm of its brightness less their mean.
func shading(colors [][3]uint8) []float64 {
	const noise = 16 // added to a brightness, so that the grain of a black object is not blown up
	shades := lists.Map(colors, func(c [3]uint8) float64 {
		return math.Log(0.299*float64(c[0]) + 0.587*float64(c[1]) + 0.114*float64(c[2]) + noise)
	})
	mean := lo.Sum(shades) / float64(len(shades))
	return lists.Map(shades, func(shade float64) float64 { return shade - mean })
}

// shadedChannel returns gain × min(f, 1) + gloss × max(f − 1, 0) for each shade, held within a byte, where
// f = exp(limit × tanh(shade / limit)) and the gain gives the wanted mean. So a shadow darkens the colour, and
// a highlight adds white to it and does not make it glow.
func shadedChannel(shades []float64, limit, mean, gloss float64) []uint8 {
	factors := lists.Map(shades, func(shade float64) float64 { return math.Exp(limit * math.Tanh(shade/limit)) })
	value := func(gain, f float64) float64 { return min(gain*min(f, 1)+gloss*max(f-1, 0), 255) }
	low, high := 0.0, 255*math.Exp(limit)
	for range 16 {
		gain, sum := (low+high)/2, 0.0
		for _, f := range factors {
			sum += value(gain, f)
		}
		if sum < mean*float64(len(factors)) {
			low = gain
		} else {
			high = gain
		}
	}
	return lists.Map(factors, func(f float64) uint8 { return uint8(math.Round(value(high, f))) })
}
