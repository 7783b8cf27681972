package scene

import (
	"cmp"
	"errors"
	"math"
)

// Footprint is the smallest rectangle, at any angle, around an object's points seen from above.
type Footprint struct {
	Center [2]float64 `json:"center"`
	Length float64    `json:"length"` // the longer side
	Width  float64    `json:"width"`  // the shorter side
	Angle  float64    `json:"angle"`  // of the longer side, in radians anticlockwise from the x axis
	// Hull is the share of the rectangle inside the points' convex hull: 1 for a rectangle and π/4
	// for a disc.
	Hull float64 `json:"hull"`
	// Fill is the share of the rectangle inside the points' outline. It is below Hull where the
	// outline has a notch, as an L has.
	Fill float64 `json:"fill"`
}

// Dominant is the colour around which most of an object's points gather.
type Dominant struct {
	RGB   [3]uint8 `json:"rgb"`
	Share float64  `json:"share"` // of the points that have about this colour
}

// looseFootprint and looseDominant are to their types what [looseObject] is to [Object].
type looseFootprint struct {
	Center                           []number
	Length, Width, Angle, Hull, Fill number
}

type looseDominant struct {
	RGB   []number
	Share number
}

func (l *looseFootprint) footprint() (*Footprint, error) {
	if l == nil {
		return nil, nil
	}
	nan := math.NaN() // validate refuses it
	f := &Footprint{
		Length: valueOr(l.Length, nan), Width: valueOr(l.Width, nan), Angle: valueOr(l.Angle, nan),
		Hull: valueOr(l.Hull, nan), Fill: valueOr(l.Fill, nan),
	}
	return f, fill(f.Center[:], l.Center, "footprint.center")
}

func (l *looseDominant) dominant() (*Dominant, error) {
	if l == nil {
		return nil, nil
	}
	var channels [3]float64
	if err := fill(channels[:], l.RGB, "dominant.rgb"); err != nil {
		return nil, err
	}
	rgb, err := colour(channels)
	if err != nil {
		return nil, err
	}
	return &Dominant{RGB: *rgb, Share: valueOr(l.Share, math.NaN())}, nil
}

// setSummaries copies what the object keeps of its points into the row.
func (r *row) setSummaries(o *Object) {
	if f := o.Footprint; f != nil {
		r.FootprintX, r.FootprintY, r.FootprintAngle = &f.Center[0], &f.Center[1], &f.Angle
		r.FootprintLength, r.FootprintWidth, r.FootprintHull, r.FootprintFill = &f.Length, &f.Width, &f.Hull, &f.Fill
	}
	if d := o.Dominant; d != nil {
		r.DominantRed, r.DominantGreen, r.DominantBlue = new(int32(d.RGB[0])), new(int32(d.RGB[1])), new(int32(d.RGB[2]))
		r.DominantShare = &d.Share
	}
	if o.Touches != nil {
		r.Touches = new(cmp.Or(joinIDs(o.Touches), touchesNothing))
	}
}

// touchesNothing tells an object that touches nothing from one of which it is not known, which an
// empty cell of a CSV file could not.
const touchesNothing = "none"

// summaries is the inverse of setSummaries.
func (r *row) summaries(o *Object) (err error) {
	if r.FootprintLength != nil {
		l := looseFootprint{
			[]number{r.FootprintX, r.FootprintY}, r.FootprintLength, r.FootprintWidth, r.FootprintAngle, r.FootprintHull, r.FootprintFill,
		}
		if o.Footprint, err = l.footprint(); err != nil {
			return err
		}
	}
	if r.DominantRed != nil && r.DominantGreen != nil && r.DominantBlue != nil {
		rgb := []number{new(float64(*r.DominantRed)), new(float64(*r.DominantGreen)), new(float64(*r.DominantBlue))}
		if o.Dominant, err = (&looseDominant{rgb, r.DominantShare}).dominant(); err != nil {
			return err
		}
	}
	if cell := valueOr(r.Touches, ""); cell == touchesNothing {
		o.Touches = []int{}
	} else {
		o.Touches, err = splitIDs("touches", cell)
	}
	return err
}

func (o *Object) validateSummaries() error {
	isShare := func(x float64) bool { return x >= 0 && x <= 1 }
	if f := o.Footprint; f != nil {
		finite := (f.Center[0]+f.Center[1]+f.Length+f.Angle)*0 == 0
		if sound := finite && f.Width >= 0 && f.Length >= f.Width && isShare(f.Hull) && isShare(f.Fill); !sound {
			return errors.New(`"footprint" needs a center, an angle, length ≥ width ≥ 0, and hull and fill from 0 to 1; mend it, or leave it out`)
		}
	}
	if o.Dominant != nil && !isShare(o.Dominant.Share) {
		return errors.New(`"dominant" needs a share from 0 to 1; mend it, or leave it out`)
	}
	return nil
}
