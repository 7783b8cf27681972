// Package edit makes edited copies of scenes for probes: one object is removed, recoloured, swapped or
// moved. It edits the mesh where there is one and the boxes otherwise, names each result like a rescan of
// its room, and keeps the results in a folder that reads as a source of scenes.
//
// Lengths are metres in the axis-aligned frame, and z is up.
package edit

import (
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Op is a kind of edit.
type Op string

// The kinds of edit.
const (
	Remove  Op = "remove"
	Recolor Op = "recolor"
	Swap    Op = "swap"
	Move    Op = "move"
)

// Edit is one change to one object.
type Edit struct {
	Op     Op
	Object int // its id or alias
	// Color is one of relations.ColorNames, for Recolor.
	Color string
	// Donor and DonorObject give the object that takes its place, for Swap.
	Donor       *scene.Scene
	DonorObject int
	// Offset is how far it goes, for Move. It then settles on the surface that it has come to.
	Offset pointcloud.Vec
}

// Refusal says why an edit cannot be made cleanly. It names no object, so that refusals can be counted.
type Refusal string

func (r Refusal) Error() string { return string(r) }

const (
	errUnknownOp  Refusal = "no such kind of edit"
	errNoObject   Refusal = "no such object"
	errPicture    Refusal = "the scene is a picture"
	errNoPlace    Refusal = "the object has no box"
	errStructure  Refusal = "the object is part of the building"
	errIncomplete Refusal = "the scene lists only some of its objects"
	errCarries    Refusal = "another object would be left floating"
	errNoColor    Refusal = "no such color"
	errUncolored  Refusal = "the scene has no colors"
	errSameColor  Refusal = "the object has that color already"
	errNoDonor    Refusal = "no such donor object"
	errBadDonor   Refusal = "the donor object does not stand on such a support"
	errDonorMesh  Refusal = "the donor has no mesh"
	errNoSupport  Refusal = "the object stands on no floor or flat top"
	errFloats     Refusal = "nothing would hold the object up"
	errCollides   Refusal = "the object would run through another"
	errNoOffset   Refusal = "the object would stay where it is"
)

// Draft is an edit that has been made but not kept.
type Draft struct {
	// Scene has its objects numbered from 0 without gaps. It bears its source's id until it is kept.
	// It shares memory with the source, so neither may be changed.
	Scene *scene.Scene
	// IDs gives the new id for each old id and alias. A removed object has no entry, and a swapped one
	// has that of the object in its place.
	IDs map[int]int

	source *scene.Scene
	edit   Edit
	also   []int                      // further objects that a removal took out
	write  func(dir, id string) error // writes the edited scan; nil for an edit of boxes
}
