package relations

import (
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/scene"
)

// drabNames are the colours that hue cannot tell apart in a scan: a white sink in the shade is as
// dark as a gray one, and lamplight makes both brownish. A multinomial logistic model chooses.
var drabNames = [...]string{black, gray, white, brown}

// materials groups classes that are made of like stuff: porcelain, wood and upholstery.
var materials = [...][]string{
	{"toilet", "sink", "bathtub"},
	{"table", "desk", "cabinet", "shelf", "bookshelf", "dresser", "nightstand", "bench", "door", "bathroom vanity"},
	{"chair", "couch", "ottoman"},
}

// usualLight is the median colour of ScanNet's walls, rounded.
var usualLight = lab{60, 2, 10}

// setting is what the model knows beyond the colour.
type setting struct {
	light    lab                     // the median colour of the room's walls
	material [len(materials)]float64 // 1 for the object's group, if it has one
}

func (g *Graph) settingOf(o *scene.Object) setting {
	g.lit.Do(func() { g.light = wallColor(g.scene, g.lexicon) })
	in := setting{light: g.light}
	if i := slices.IndexFunc(materials[:], func(classes []string) bool { return g.isAny(o, classes) }); i >= 0 {
		in.material[i] = 1
	}
	return in
}

// wallColor returns the median of each channel over the walls, with a and b held to the range of
// indoor light so that paint is not taken for it.
func wallColor(s *scene.Scene, lexicon *scene.Lexicon) lab {
	var channels [3][]float64
	for i := range s.Objects {
		if o := &s.Objects[i]; o.RGB != nil && lexicon.Class(o.Label) == "wall" {
			for k, v := range labOf(*o.RGB) {
				channels[k] = append(channels[k], v)
			}
		}
	}
	if len(channels[0]) == 0 {
		return usualLight
	}
	return lab{median(channels[0]), min(max(median(channels[1]), -4), 8), min(max(median(channels[2]), -4), 24)}
}

// median sorts values, of which there must be some.
func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

type features [12]float64

// drabFeatures scales each input to a spread of about 1.
func drabFeatures(c lab, in setting) features {
	lightness := (c[0] - 45) / 20
	return features{
		1, lightness, lightness * lightness, c[1] / 5, c[2] / 10, 6 * c.chroma() / (c[0] + 15),
		(in.light[0] - usualLight[0]) / 20, (in.light[1] - usualLight[1]) / 5, (in.light[2] - usualLight[2]) / 10,
		in.material[0], in.material[1], in.material[2],
	}
}

// drabLightness is the range of lightness in which each of drabNames can be meant. It keeps the model
// from straying on colours and rooms that are unlike those it was fitted to.
var drabLightness = [len(drabNames)][2]float64{{-1, 55}, {10, 88}, {25, 101}, {-1, 88}}

// drabOdds returns the probability of each of drabNames.
func drabOdds(c lab, in setting) [len(drabNames)]float64 {
	p, sum := drabWeights.odds(drabFeatures(c, in)), 0.0
	for k, span := range drabLightness {
		if c[0] < span[0] || c[0] > span[1] {
			p[k] = 0
		}
		sum += p[k]
	}
	for k := range p {
		p[k] /= sum
	}
	return p
}

// weights has a row for each of drabNames.
type weights [len(drabNames)]features

// odds returns softmax(w·x).
func (w *weights) odds(x features) (p [len(drabNames)]float64) {
	sum := 0.0
	for k := range w {
		for j := range x {
			p[k] += w[k][j] * x[j]
		}
		p[k] = math.Exp(p[k])
		sum += p[k]
	}
	for k := range p {
		p[k] /= sum
	}
	return p
}

// drabWeights were fitted to people's answers about rooms of the train split. TestDrabWeightsAreTheFit
// repeats the fit, and prints this table if it differs.
var drabWeights = weights{
	{-0.070, -0.999, 0.417, -0.095, -0.066, -0.138, 0.350, -0.860, 0.221, -0.334, -1.119, -0.396}, // black
	{0.897, 0.148, -0.395, -0.619, -0.464, -0.122, 0.318, 0.361, 0.094, -0.320, -0.514, 0.326},    // gray
	{0.579, 0.928, -0.136, -0.134, -0.048, -0.278, -0.516, -0.120, 0.328, 0.786, 0.172, -0.795},   // white
	{-1.406, -0.078, 0.114, 0.849, 0.578, 0.538, -0.152, 0.619, -0.643, -0.132, 1.461, 0.865},     // brown
}
