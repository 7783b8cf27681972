package edit

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// check refuses what neither boxes nor a mesh could do, and returns the object to edit.
func check(s *scene.Scene, e Edit, lexicon *scene.Lexicon) (*scene.Object, error) {
	o := s.Object(e.Object)
	switch {
	case !slices.Contains([]Op{Remove, Recolor, Swap, Move}, e.Op):
		return nil, errUnknownOp
	case s.Picture != nil:
		return nil, errPicture
	case o == nil:
		return nil, errNoObject
	case o.Min == o.Max:
		return nil, errNoPlace
	case lexicon.Structural(o.Label), e.Op != Recolor && lexicon.Fixed(o.Label):
		return nil, errStructure
	case e.Op == Recolor:
		return o, checkColor(o, e.Color)
	case s.Incomplete:
		return nil, errIncomplete
	case e.Op == Swap && (e.Donor == nil || e.Donor.Object(e.DonorObject) == nil):
		return nil, errNoDonor
	case e.Op == Move && !(e.Offset.Len() >= leastMove):
		return nil, errNoOffset
	}
	return o, nil
}

func checkColor(o *scene.Object, name string) error {
	switch _, ok := relations.Swatch(name); {
	case !ok:
		return errNoColor
	case o.RGB == nil:
		return errUncolored
	case relations.NameColor(*o.RGB) == name:
		return errSameColor
	}
	return nil
}

// editBoxes makes an edit that has passed [check].
func (st *Studio) editBoxes(s *scene.Scene, o *scene.Object, e Edit) (*Draft, error) {
	if e.Op == Recolor {
		return replace(s, o, recolored(*o, e.Color)), nil
	}
	r := st.room(s)
	if r.carries(o) {
		return nil, errCarries
	}
	var edited *scene.Object
	var err error
	switch e.Op {
	case Move:
		edited, err = r.moved(o, e.Offset)
	case Swap:
		edited, err = r.swapped(o, st.room(e.Donor), e.Donor.Object(e.DonorObject))
	}
	if err != nil {
		return nil, err
	}
	return replace(s, o, edited), nil
}

func recolored(o scene.Object, name string) *scene.Object {
	rgb, _ := relations.Swatch(name)
	o.RGB = &rgb
	if o.Dominant != nil {
		o.Dominant = &scene.Dominant{RGB: rgb, Share: 1}
	}
	return &o
}

// replace copies the scene with edited in the place of old, or without old if edited is nil.
func replace(s *scene.Scene, old, edited *scene.Object) *Draft {
	after := *s
	after.Objects = make([]scene.Object, 0, len(s.Objects))
	ids := make(map[int]int, len(s.Objects))
	for _, o := range s.Objects {
		id, aliases := o.ID, o.Aliases
		if id == old.ID {
			if edited == nil {
				continue
			}
			o = *edited
		}
		o.ID, o.Aliases = len(after.Objects), nil
		ids[id] = o.ID
		for _, alias := range aliases {
			ids[alias] = o.ID
		}
		after.Objects = append(after.Objects, o)
	}
	stays := edited != nil && edited.Box == old.Box
	for i := range after.Objects {
		o := &after.Objects[i]
		if o.Touches == nil {
			continue
		}
		touches := make([]int, 0, len(o.Touches))
		for _, other := range o.Touches {
			if id, ok := ids[other]; ok && (other != old.ID || stays) {
				touches = append(touches, id)
			}
		}
		o.Touches = touches
	}
	return &Draft{Scene: &after, IDs: ids}
}

func shiftedBox(b pointcloud.Box, by pointcloud.Vec) pointcloud.Box {
	return pointcloud.Box{Min: b.Min.Add(by), Max: b.Max.Add(by)}
}

// shifted returns the object elsewhere, where what it touches is not known.
func shifted(o scene.Object, by pointcloud.Vec) *scene.Object {
	o.Box, o.Touches = shiftedBox(o.Box, by), nil
	if b := o.Oriented; b != nil {
		o.Oriented = &scene.OrientedBox{Center: b.Center.Add(by), Size: b.Size, Axes: b.Axes}
	}
	if o.Centroid != nil {
		o.Centroid = new(o.Centroid.Add(by))
	}
	if o.Footprint != nil {
		f := *o.Footprint
		f.Center = [2]float64{f.Center[0] + by[0], f.Center[1] + by[1]}
		o.Footprint = &f
	}
	return &o
}

// turned returns the object after a quarter turn anticlockwise about the z axis.
func turned(o scene.Object) scene.Object {
	turn := func(p pointcloud.Vec) pointcloud.Vec { return pointcloud.Vec{-p[1], p[0], p[2]} }
	o.Box = pointcloud.Bounds([]pointcloud.Vec{turn(o.Min), turn(o.Max)})
	if o.Oriented != nil {
		o.Oriented = new(o.Oriented.Transformed(mgl64.Mat3FromCols(turn(pointcloud.Vec{1, 0, 0}), turn(pointcloud.Vec{0, 1, 0}), pointcloud.Vec{0, 0, 1}).Mat4()))
	}
	if o.Centroid != nil {
		o.Centroid = new(turn(*o.Centroid))
	}
	if o.Footprint != nil {
		f := *o.Footprint
		f.Center, f.Angle = [2]float64{-f.Center[1], f.Center[0]}, math.Mod(f.Angle+math.Pi/2, math.Pi)
		o.Footprint = &f
	}
	return o
}
