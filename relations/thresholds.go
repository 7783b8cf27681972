package relations

// Band grades one measurement. Meeting Plain gives [Yes], Holds gives [BarelyYes], Doubt gives
// [BarelyNo], and missing all three gives [No].
type Band struct{ Plain, Holds, Doubt float64 }

// slack keeps a measurement that lies on a limit from changing sides by rounding.
const slack = 1e-9

func (b Band) atLeast(x float64) Verdict {
	switch x += slack; {
	case x >= b.Plain:
		return Yes
	case x >= b.Holds:
		return BarelyYes
	case x >= b.Doubt:
		return BarelyNo
	}
	return No
}

func (b Band) atMost(x float64) Verdict { return Band{-b.Plain, -b.Holds, -b.Doubt}.atLeast(-x) }

// Thresholds holds the limits of the rules. Start from [DefaultThresholds]. Lengths are metres,
// angles are degrees and shares are fractions. A rule takes the worst grade of its measurements.
type Thresholds struct {
	// Contact is the widest gap between two boxes that may touch.
	Contact float64
	// Raised is the least height over the floor, or over another's bottom, of an object that does
	// not stand on it.
	Raised float64
	// Thin is the greatest thickness of a footprint that is a line, like a picture's or a straight wall's.
	Thin float64
	// Sprawl is the least width of a footprint that may be mostly empty, like an L-shaped counter's.
	Sprawl float64
	// Solid is the least share of a wide footprint that its points must fill, where they are known.
	Solid float64

	// RestGap is the most from the subject's bottom to the anchor's top, either way, for On.
	RestGap Band
	// RestShare is the least share of the subject's footprint that is over the anchor's, for On.
	RestShare Band

	// OverShare is the least share of the smaller footprint that the other covers, for Above.
	OverShare Band
	// OverReach is how far a raised object's footprint is widened for Above, since a picture above
	// a sofa hangs just behind it.
	OverReach float64
	// OverRise is the least height of the subject's centroid over the anchor's, for Above.
	OverRise Band
	// Clearance is the least and Headroom the most free height between two objects, one plainly
	// above the other.
	Clearance, Headroom float64

	// InsideShare is the least share of the subject's box that is within the anchor's.
	InsideShare Band
	// InsideSize is the most that the subject's footprint may be, as a share of the anchor's.
	InsideSize Band

	// MountGap is the most between a subject and what it is Attached to.
	MountGap Band
	// MountDepth is the most that a plainly attached subject stands out.
	MountDepth float64

	// NearGap is the most between two objects that are Near.
	NearGap Band
	// Lead is the least by which the Closest or Farthest beats the next of its class.
	Lead Band

	// BetweenShare is the least share of the subject's footprint in the hull of the anchors'.
	BetweenShare Band
	// BetweenGap is the most from a subject to an anchor that it is plainly Between.
	BetweenGap float64

	// SideAngle is the most that a subject's bearing, taken from the edge of the anchor's footprint,
	// may stray from straight out of that side.
	SideAngle Band
	// SideOffset is the most that a subject's middle may lie outside the strip that runs out of that side.
	SideOffset float64
	// SideGap is the most from a subject to an anchor that it is plainly on one side of.
	SideGap float64

	// ViewAngle is the most that a subject's bearing may stray from a viewer's left, right, front or back.
	ViewAngle Band
	// ViewRange is the least distance from a viewer to an object's middle for it to have a bearing.
	ViewRange float64

	AttributeThresholds
}

// DefaultThresholds returns the limits that a [Graph] uses unless given others.
func DefaultThresholds() Thresholds {
	return Thresholds{
		Contact: 0.05, Raised: 0.15, Thin: 0.35, Sprawl: 1.2, Solid: 0.75,

		RestGap:   Band{0.07, 0.16, 0.3},
		RestShare: Band{0.7, 0.28, 0.05},

		OverShare: Band{0.5, 0.15, 0.001},
		OverReach: 0.15,
		OverRise:  Band{0.2, 0.1, 0},
		Clearance: 0.1, Headroom: 1.2,

		InsideShare: Band{0.9, 0.75, 0.4},
		InsideSize:  Band{0.5, 0.8, 1},

		MountGap:   Band{0.03, 0.1, 0.25},
		MountDepth: 0.7,

		NearGap: Band{0.3, 0.8, 1.5},
		Lead:    Band{0.3, 0, -0.3},

		BetweenShare: Band{0.8, 0.45, 0.05},
		BetweenGap:   1.2,

		SideAngle:  Band{12, 24, 90},
		SideOffset: 0.4,
		SideGap:    1,

		ViewAngle: Band{55, 90, 125},
		ViewRange: 0.5,

		AttributeThresholds: defaultAttributeThresholds(),
	}
}
