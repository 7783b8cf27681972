// Package scene holds the nouns that every stage shares: a [Scene] and its objects, the
// vocabularies that name their classes, and the files that store them.
//
// Lengths are metres, and z is up. The floor may be at any height.
package scene

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Raw names the vocabulary of labels as the annotators typed them.
const Raw = "raw"

// Scene is one scan and the objects annotated in it.
type Scene struct {
	ID         string
	Type       string // such as "Kitchen"; may be empty
	Room       string // set only where the room does not follow from ID; see [Scene.RoomID]
	Vocabulary string // the vocabulary of the labels; empty means [Raw]
	// Incomplete marks a source that lists only some of the scan's objects. Nothing that needs
	// "absent", "only" or "closest" can be built from such a scene.
	Incomplete bool
	Objects    []Object // in order of ID
	// Dataset names the source, such as "3rscan". It is empty for ScanNet, and where it is not known.
	Dataset string
	// Classes lists the only labels that were annotated, where the source kept to a list. The scene
	// says nothing of any other class. It is empty where everything was annotated.
	Classes []string

	// Picture is set where the scene is a picture. Its boxes are then in pixels, with y down and z = 0,
	// and its relations are the Facts that its annotators wrote, in order of subject.
	Picture *Picture
	Facts   []Fact
}

// Object is one annotated instance.
type Object struct {
	ID    int    `json:"id"` // ScanNet's objectId
	Label string `json:"label"`
	pointcloud.Box
	// Oriented is set where the source's boxes may be turned. Box is then its axis-aligned bounds, and
	// code that moves the object must update both. See [NewOrientedBox].
	Oriented *OrientedBox    `json:"box,omitempty"`
	Centroid *pointcloud.Vec `json:"centroid,omitempty"` // mean of its points
	RGB      *[3]uint8       `json:"rgb,omitempty"`      // mean colour of its points
	Front    *[2]float64     `json:"front,omitempty"`    // unit vector in the floor plane
	Aliases  []int           `json:"aliases,omitempty"`  // ids of copies that were merged into it
	// Attributes are the words that a picture's annotators gave it, such as "white" or "wooden".
	Attributes []string `json:"attributes,omitempty"`

	// Only a source with points gives these. Code that moves or recolours an object must update
	// them or set them to nil.
	Footprint *Footprint `json:"footprint,omitempty"`
	Dominant  *Dominant  `json:"dominant,omitempty"`
	// Touches lists, in order, the ids of the objects whose points come within about 10 cm of its own.
	// It comes from a sample and misses some. It is nil where that is not known, and empty where there are none.
	Touches []int `json:"touches,omitzero"`
}

// RoomID returns the room that the scene shows.
func (s *Scene) RoomID() string {
	if s.Room != "" {
		return s.Room
	}
	return RoomOf(s.ID)
}

// Source names the scene's dataset for people: its Dataset, else "scannet" if it has an id of ScanNet's, else "other".
func (s *Scene) Source() string {
	switch {
	case s.Dataset != "":
		return s.Dataset
	case RoomOf(s.ID) != s.ID:
		return "scannet"
	}
	return "other"
}

// Exhaustive reports whether the scene lists all of its objects, so that "absent", "only" and
// "closest" can be read from it. A picture never does: its annotators leave objects out. Nor does a
// scene that keeps to some Classes, though it [Scene.Covers] those.
func (s *Scene) Exhaustive() bool { return !s.Incomplete && s.Picture == nil && len(s.Classes) == 0 }

// Covers reports whether the scene lists all of its objects of one class, so that they can be counted or called absent.
func (s *Scene) Covers(l *Lexicon, class string) bool {
	return !s.Incomplete && s.Picture == nil &&
		(len(s.Classes) == 0 || slices.ContainsFunc(s.Classes, func(label string) bool { return l.Class(label) == l.Class(class) }))
}

// Object returns the object with the given id or alias, or nil.
func (s *Scene) Object(id int) *Object {
	for i := range s.Objects {
		if o := &s.Objects[i]; o.ID == id || slices.Contains(o.Aliases, id) {
			return o
		}
	}
	return nil
}

// Fact says that a subject stands in a relation to its anchors, or has an attribute. The ids are
// those of objects in the scene.
//
// Most relations take one anchor, and "between" takes two. A side with one anchor is in the frame of
// someone who looks at the anchor's front; with two, of someone who stands by the first and faces
// the second. An attribute, such as "color", has a Value and no anchor.
type Fact struct {
	SceneID  string `json:"scene_id"`
	Subject  int    `json:"subject"`
	Relation string `json:"relation"`
	Anchors  []int  `json:"anchors"`
	Value    string `json:"value,omitempty"`
}

// FirstEdit is the first scan number of an edited scene, as in scene0011_50. It is well above those of real rescans.
const FirstEdit = 50

// RoomOf returns the room of a scan id. For a ScanNet id that is the part before the first
// underscore, so scene0011_00 and scene0011_01 are one room. Any other id is a room of its own.
func RoomOf(id string) string {
	room, rescan, found := strings.Cut(id, "_")
	number, named := strings.CutPrefix(room, "scene")
	rescan, _, _ = strings.Cut(rescan, "_")
	if found && named && digits(number) && digits(rescan) {
		return room
	}
	return id
}

func digits(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}
