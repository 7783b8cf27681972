package relations

// A band grades one measurement. Meeting Plain gives [Yes], Holds gives [BarelyYes], Doubt gives
// [BarelyNo], and missing all three gives [No].
type band struct{ Plain, Holds, Doubt float64 }

// slack keeps a measurement that lies on a limit from changing sides by rounding.
const slack = 1e-9

func (b band) atLeast(x float64) Verdict {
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

func (b band) atMost(x float64) Verdict { return band{-b.Plain, -b.Holds, -b.Doubt}.atLeast(-x) }

// thresholds holds the limits of the rules. Lengths are metres, angles are degrees and shares are
// fractions. A rule takes the worst grade of its measurements.
type thresholds struct {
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
	RestGap band
	// RestShare is the least share of the subject's footprint that is over the anchor's, for On.
	RestShare band

	// OverShare is the least share of the smaller footprint that the other covers, for Above.
	OverShare band
	// OverReach is how far a raised object's footprint is widened for Above, since a picture above
	// a sofa hangs just behind it.
	OverReach float64
	// OverDepth is the least by which two footprints, not widened, reach into each other for a plain Above.
	OverDepth float64
	// OverRise is the least height of the subject's centroid over the anchor's, for Above.
	OverRise band
	// Clearance is the least and Headroom the most free height between two objects, one plainly
	// above the other.
	Clearance, Headroom float64

	// InsideShare is the least share of the subject's box that is within the anchor's.
	InsideShare band
	// InsideSize is the most that the subject's footprint may be, as a share of the anchor's.
	InsideSize band

	// MountGap is the most between a subject and what it is Attached to.
	MountGap band
	// MountDepth is the most that a plainly attached subject stands out.
	MountDepth float64

	// NearGap is the most between two objects that are Near.
	NearGap band
	// Lead is the least by which the Closest or Farthest beats the next of its class.
	Lead band

	// BetweenShare is the least share of the subject's footprint in the hull of the anchors'.
	BetweenShare band
	// BetweenGap is the most from a subject to an anchor that it is plainly Between.
	BetweenGap float64

	// SideAngle is the most that a subject's bearing, taken from the edge of the anchor's footprint,
	// may stray from straight out of that side.
	SideAngle band
	// SideOffset is the most that a subject's middle may lie outside the strip that runs out of that side.
	SideOffset float64
	// SideGap is the most from a subject to an anchor that it is plainly on one side of.
	SideGap float64

	// ViewAngle is the most that a subject's bearing may stray from a viewer's left, right, front or back.
	ViewAngle band
	// ViewRange is the least distance from a viewer to an object's middle for it to have a bearing.
	ViewRange float64

	// ColorSure is the least probability of a sure black, gray, white or brown, and ColorDoubt the
	// least at which someone might use that name.
	ColorSure, ColorDoubt float64
	// DominantShare is the least share of an object's points for their colour to be the object's.
	// Below MixedShare, the object has no one colour.
	DominantShare, MixedShare float64

	// SizeRatio is the least ratio of a large object's diagonal to its class's median, and of that
	// median to a small object's.
	SizeRatio band
	// Oblong is the least ratio of the sides of a rectangle that is not a square.
	Oblong band

	// TallerRatio is the least ratio of two heights for "taller".
	TallerRatio band
	// TallerLead is the least by which a plainly taller object is taller, and its top higher.
	TallerLead float64
	// LargerVolume and LargerDiagonal are the least ratios of two boxes' measures for "larger".
	LargerVolume, LargerDiagonal band
}

var limits = thresholds{
	Contact: 0.05, Raised: 0.15, Thin: 0.35, Sprawl: 1.2, Solid: 0.75,

	RestGap:   band{0.07, 0.16, 0.3},
	RestShare: band{0.7, 0.28, 0.05},

	OverShare: band{0.5, 0.15, 0.001},
	OverReach: 0.15,
	OverDepth: 0.02,
	OverRise:  band{0.2, 0.1, 0},
	Clearance: 0.1, Headroom: 1.2,

	InsideShare: band{0.9, 0.75, 0.4},
	InsideSize:  band{0.5, 0.8, 1},

	MountGap:   band{0.03, 0.1, 0.25},
	MountDepth: 0.7,

	NearGap: band{0.3, 0.8, 1.5},
	Lead:    band{0.3, 0, -0.3},

	BetweenShare: band{0.8, 0.45, 0.05},
	BetweenGap:   1.2,

	SideAngle:  band{12, 24, 90},
	SideOffset: 0.4,
	SideGap:    1,

	ViewAngle: band{55, 90, 125},
	ViewRange: 0.5,

	ColorSure: 0.72, ColorDoubt: 0.03, DominantShare: 0.6, MixedShare: 0.35,
	SizeRatio: band{1.5, 1.25, 0.85}, Oblong: band{1.5, 1.25, 1.1},
	TallerRatio: band{1.3, 1.05, 0.9}, TallerLead: 0.15,
	LargerVolume: band{2, 1.15, 0.7}, LargerDiagonal: band{1.25, 1, 0.8},
}
