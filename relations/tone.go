package relations

import (
	"math"
)

// lab is a colour in CIELAB under D65: lightness from 0 to 100, green to red, and blue to yellow.
type lab [3]float64

func (c lab) chroma() float64 { return math.Hypot(c[1], c[2]) }

// linear undoes the sRGB curve.
var linear = func() (table [256]float64) {
	for i := range table {
		if v := float64(i) / 255; v <= 0.04045 {
			table[i] = v / 12.92
		} else {
			table[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return table
}()

func labOf(rgb [3]uint8) lab {
	f := func(t float64) float64 {
		if t > 0.008856 {
			return math.Cbrt(t)
		}
		return 7.787*t + 16.0/116
	}
	r, g, b := linear[rgb[0]], linear[rgb[1]], linear[rgb[2]]
	x := f((0.4124*r + 0.3576*g + 0.1805*b) / 0.9505)
	y := f(0.2126*r + 0.7152*g + 0.0722*b)
	z := f((0.0193*r + 0.1192*g + 0.9505*b) / 1.089)
	return lab{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

// tone is a colour with its hue on the HSV wheel, in degrees from red.
type tone struct {
	lab
	hue float64
}

func toneOf(rgb [3]uint8) tone {
	r, g, b := float64(rgb[0]), float64(rgb[1]), float64(rgb[2])
	hue := math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b) * 180 / math.Pi
	return tone{labOf(rgb), math.Mod(hue+360, 360)}
}

// A hue's name is sure from this strength, or from this chroma.
const plainStrength, vividChroma = 2.5, 55

// hueName returns the name of the tone's hue, and its chroma as a multiple of the least that earns
// the name. Warm hues need much more, since indoor light and wood are warm.
func (t tone) hueName() (name string, strength float64) {
	lightness, chroma := t.lab[0], t.chroma()
	cool := min(7+lightness/9, 14)
	switch h := t.hue; {
	case (h >= 290 || h < 12) && lightness >= 60:
		return pink, chroma / 16
	case h >= 330:
		return red, chroma / 9
	case h < 13:
		return red, chroma / (9 + 1.7*h)
	case h < 43 && lightness < 40:
		return brown, 0
	case h < 43:
		return orange, chroma / 44
	case h < 68 && lightness >= 58:
		return yellow, chroma / 33
	case h < 48:
		return brown, 0
	case h < 68:
		return green, min(chroma/13, 1.5) // olive, which some call brown
	case h < 180:
		return green, chroma / cool
	case h < 258:
		return blue, chroma / cool
	}
	return purple, chroma / 13
}

func (t tone) isBeige() bool { return t.hue > 20 && t.hue < 68 && t.lab[0] >= 73 && t.chroma() >= 15 }

// hints reports whether a stronger colour of about this hue would have the name.
func (t tone) hints(name string) bool {
	const turn, faint = 20, 0.35 // degrees; strength
	for _, by := range [...]float64{-turn, 0, turn} {
		for _, lighter := range [...]float64{0, 20} {
			near := tone{lab{t.lab[0] + lighter, t.lab[1], t.lab[2]}, math.Mod(t.hue+by+360, 360)}
			if hinted, strength := near.hueName(); hinted == name && strength >= faint {
				return true
			}
		}
	}
	return false
}
