package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// This file tells when a scene does not look as if it were in metres with z up. It only ever warns.

var unitNames = map[string]string{"mm": "millimetres", "cm": "centimetres", "in": "inches", "ft": "feet"}

// tooSmall stands for the unit of a scene that would fit on a hand.
const tooSmall = "small"

// standing holds the classes that stand on the floor, and so have their middles at much the same height.
var standing = english.NewSet("chair armchair table desk bed couch sofa toilet bathtub dresser nightstand ottoman stool bench")

// lastWord returns a label's last word: "chair" for "Office_Chair".
func lastWord(label string) string {
	return strings.ToLower(label[strings.LastIndexAny(label, " _-")+1:])
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// likelyFrame returns what seems to differ from our frame, and the zero value if nothing does.
func likelyFrame(s *scene.Scene) scene.Frame {
	if s.Picture != nil || len(s.Objects) == 0 {
		return scene.Frame{}
	}
	units := likelyUnits(s.Objects)
	if units != "" && units != tooSmall {
		s = new(scene.Frame{Units: units}.Convert(*s))
	}
	return scene.Frame{Units: units, Up: likelyUp(s.Objects)}
}

// likelyUnits goes by the diagonal of the median object, which is 1 or 2 m, and of the median chair, about 1.2 m.
func likelyUnits(objects []scene.Object) string {
	var all, chairs []float64
	bounds := objects[0].Box
	for i := range objects {
		o := &objects[i]
		all, bounds = append(all, o.Size().Len()), bounds.Union(o.Box)
		if lastWord(o.Label) == "chair" {
			chairs = append(chairs, o.Size().Len())
		}
	}
	chair := median(chairs)
	switch size, span := median(all), bounds.Size().Len(); {
	case size > 400:
		return "mm"
	case size > 15 && cmp.Or(chair, size) > 65:
		return "cm"
	case size > 15:
		return "in"
	case chair > 3 && min(bounds.Size()[0], bounds.Size()[1], bounds.Size()[2]) > 4.5: // the height tells feet from chairs that are labelled by the row
		return "ft"
	case span > 0 && span < 0.2 && len(objects) > 1:
		return tooSmall
	}
	return ""
}

// likelyUp goes by the axis along which the floor is thin, or else that along which the furniture is level.
func likelyUp(objects []scene.Object) string {
	var floor pointcloud.Box
	var middles []pointcloud.Vec
	for i := range objects {
		o := &objects[i]
		if strings.EqualFold(o.Label, "floor") && o.Size().Len() > floor.Size().Len() {
			floor = o.Box
		} else if standing[lastWord(o.Label)] {
			middles = append(middles, o.Center())
		}
	}
	for axis, name := range []string{"x", "y", "z"} {
		if size := floor.Size(); 3*size[axis] < min(size[(axis+1)%3], size[(axis+2)%3]) {
			below := 0
			for i := range objects {
				if objects[i].Center()[axis] < floor.Min[axis] {
					below++
				}
			}
			if 4*below > 3*len(objects) {
				return "-" + name
			}
			return strings.TrimSuffix(name, "z")
		}
	}
	switch spread := pointcloud.Bounds(middles).Size(); {
	case spread[2] < 1.5 || min(spread[0], spread[1]) > 0.8:
		return ""
	case spread[1] <= 0.8:
		return "y"
	}
	return "x"
}

// likelyCloudFrame goes by the span of points without labels, strays aside. A room's is some metres.
func likelyCloudFrame(points []pointcloud.Vec) scene.Frame {
	var span float64
	for axis := range 3 {
		var sample []float64
		for i := 0; i < len(points); i += 1 + len(points)/1000 {
			sample = append(sample, points[i][axis])
		}
		if slices.Sort(sample); len(sample) > 0 {
			span = max(span, sample[len(sample)-1-len(sample)/50]-sample[len(sample)/50])
		}
	}
	switch {
	case span > 1500:
		return scene.Frame{Units: "mm"}
	case span > 150:
		return scene.Frame{Units: "cm"}
	}
	return scene.Frame{}
}

// doubts words what seems wrong with something that was read in the given frame.
func doubts(what string, likely, given scene.Frame) (warnings []string) {
	warn := func(format string, args ...any) { warnings = append(warnings, what+": "+fmt.Sprintf(format, args...)) }
	switch {
	case likely.Units == "":
	case cmp.Or(given.Units, "m") != "m":
		warn("the sizes are not a room's when read with Frame.Units %s, which applies to every source; check it", given.Units)
	case likely.Units == tooSmall:
		warn("the whole is under 20 cm across, so the lengths seem not to be metres; scale them to metres")
	default:
		warn("the lengths seem to be %s, but are read as metres; if so, give Frame.Units %s", unitNames[likely.Units], likely.Units)
	}
	switch {
	case likely.Up == "":
	case cmp.Or(given.Up, "z") != "z":
		warn("the floor is not below when read with Frame.Up %s, which applies to every source; check it", given.Up)
	default:
		warn("the %s axis seems to point up, but z is read as up; if so, give Frame.Up %[1]s", likely.Up)
	}
	return warnings
}

// warnOfFrames gives one warning for each likely cause, however many scenes show it.
func (o *Options) warnOfFrames(scenes []scene.Scene) {
	byUnits, byUp := map[string][]string{}, map[string][]string{}
	for i := range scenes {
		likely := likelyFrame(&scenes[i])
		byUnits[likely.Units], byUp[likely.Up] = append(byUnits[likely.Units], scenes[i].ID), append(byUp[likely.Up], scenes[i].ID)
	}
	warn := func(ids []string, likely scene.Frame) {
		for _, warning := range doubts(fmt.Sprintf("%s of %s (%s)", table.Count(len(ids)), table.Plural(len(scenes), "scene"), some(ids)), likely, o.Frame) {
			o.warnf("%s", warning)
		}
	}
	for _, units := range slices.Sorted(maps.Keys(byUnits)) {
		warn(byUnits[units], scene.Frame{Units: units})
	}
	for _, up := range slices.Sorted(maps.Keys(byUp)) {
		warn(byUp[up], scene.Frame{Up: up})
	}
}
