package scene

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// Version is the format version of the object tables and indexes that this package writes. Those that hold
// an oriented box, a Dataset or Classes are of version 2.
const Version = 1

// record is a line of an object table. On the way out O is [Object], and on the way in it is
// [looseObject], with D and C left raw.
type record[O, D, C any] struct {
	V          int     `json:"v"`
	ID         looseID `json:"scene_id"`
	Type       string  `json:"scene_type,omitempty"`
	Room       looseID `json:"room,omitempty"`
	Vocabulary string  `json:"vocabulary"`
	Complete   bool    `json:"complete"`
	Dataset    D       `json:"dataset,omitempty"`
	Classes    C       `json:"classes,omitempty"`
	Objects    []O     `json:"objects"`

	Picture *Picture `json:"picture,omitempty"`
	Facts   []stated `json:"facts,omitempty"`
}

// looseObject keeps what decoding into an [Object] would hide: a missing key, a list of the wrong
// length, and null for a number. Its whole numbers are floats, because NumPy often writes 4 as 4.0.
type looseObject struct {
	ID       *float64 `json:"id"`
	Label    string   `json:"label"`
	Min      []number `json:"min"`
	Max      []number `json:"max"`
	Centroid []number `json:"centroid"`
	RGB      []number `json:"rgb"`
	Front    []number `json:"front"`
	Aliases  []int    `json:"aliases"`

	Box json.RawMessage `json:"box"`

	Attributes []string `json:"attributes"`

	Footprint *looseFootprint `json:"footprint"`
	Dominant  *looseDominant  `json:"dominant"`
	Touches   []int           `json:"touches"`
}

type number = *float64

// looseID is an id, which may be written as a number.
type looseID string

func (n *looseID) UnmarshalJSON(text []byte) error {
	if v := gjson.ParseBytes(text); v.Type == gjson.Number {
		*n = looseID(fileio.Text(v))
		return nil
	}
	return json.Unmarshal(text, (*string)(n))
}

// MarshalJSON writes the scene as a record of an object table.
func (s Scene) MarshalJSON() ([]byte, error) {
	objects := s.Objects
	if objects == nil {
		objects = []Object{}
	}
	return json.Marshal(record[Object, string, []string]{
		s.version(), looseID(s.ID), s.Type, looseID(s.Room), cmp.Or(s.Vocabulary, Raw), !s.Incomplete,
		s.Dataset, s.Classes, objects, s.Picture, state(s.Facts),
	})
}

// UnmarshalJSON reads a record of an object table and checks it. Keys that it does not know are
// ignored. Objects stay as listed: call [MergeCopies] to order them and merge their copies.
func (s *Scene) UnmarshalJSON(data []byte) error {
	r := record[looseObject, json.RawMessage, json.RawMessage]{V: Version, Complete: true}
	err := json.Unmarshal(data, &r)
	switch {
	case r.V > orientedVersion:
		return newerVersion(r.V)
	case err != nil:
		return explainType(err)
	case strings.TrimSpace(string(r.ID)) == "":
		return errors.New(`no "scene_id"; each record of an object table needs "scene_id" and "objects"`)
	case r.Objects == nil:
		return fmt.Errorf(`%s has no "objects"; give a list, empty if the scene has none`, r.ID)
	}
	read := Scene{ID: strings.TrimSpace(string(r.ID)), Type: r.Type, Room: string(r.Room), Incomplete: !r.Complete, Picture: r.Picture}
	if err := read.sourceFrom(r.Dataset, r.Classes, r.V); err != nil {
		return err
	}
	read.addFacts(r.Facts)
	read.sortFacts()
	if vocabulary := strings.ToLower(r.Vocabulary); vocabulary != Raw {
		read.Vocabulary = vocabulary
	}
	for i := range r.Objects {
		o, err := r.Objects[i].object(r.V)
		if err != nil {
			return fmt.Errorf("%s: objects[%d]: %w", r.ID, i, err)
		}
		read.Objects = append(read.Objects, o)
	}
	if err := read.validate(); err != nil {
		return err
	}
	*s = read
	return nil
}

func newerVersion(v int) error {
	return fmt.Errorf("format version %d is newer than the %d that this sceneprobe reads; update sceneprobe", v, orientedVersion)
}

// explainType words a value of the wrong type without Go's names for types.
func explainType(err error) error {
	var wrong *json.UnmarshalTypeError
	if !errors.As(err, &wrong) {
		return err
	}
	want := map[reflect.Kind]string{
		reflect.String: "text in quotes", reflect.Bool: "true or false", reflect.Slice: "a list",
		reflect.Struct: "an object in braces", reflect.Int: "a whole number", reflect.Float64: "a number",
	}[wrong.Type.Kind()]
	return fmt.Errorf("%q holds a JSON %s; make it %s", cmp.Or(wrong.Field, "the record"), wrong.Value, want)
}

func (l *looseObject) object(version int) (Object, error) {
	if l.ID == nil || *l.ID != math.Trunc(*l.ID) || math.Abs(*l.ID) > 1<<53 {
		return Object{}, errors.New(`"id" is missing or not whole; give each object a whole number`)
	}
	o := Object{ID: int(*l.ID), Label: strings.TrimSpace(l.Label), Aliases: l.Aliases, Touches: l.Touches, Attributes: l.Attributes}
	err := cmp.Or(fill(o.Min[:], l.Min, "min"), fill(o.Max[:], l.Max, "max"))
	if err == nil || l.Min == nil && l.Max == nil {
		if found, boxErr := l.orientFrom(&o, version); found {
			err = boxErr
		}
	}
	if l.Centroid != nil {
		o.Centroid = new(pointcloud.Vec)
		err = cmp.Or(err, fill(o.Centroid[:], l.Centroid, "centroid"))
	}
	if l.Front != nil {
		o.Front = new([2]float64)
		err = cmp.Or(err, fill(o.Front[:], l.Front, "front"))
	}
	if err == nil {
		o.Footprint, err = l.Footprint.footprint()
	}
	if err == nil {
		o.Dominant, err = l.Dominant.dominant()
	}
	if l.RGB != nil && err == nil {
		var rgb [3]float64
		if err := fill(rgb[:], l.RGB, "rgb"); err != nil {
			return o, err
		}
		o.RGB, err = colour(rgb)
	}
	return o, err
}

func fill(dst []float64, src []number, key string) error {
	if len(src) != len(dst) {
		return fmt.Errorf("%q has %d numbers; give it %d", key, len(src), len(dst))
	}
	for i, x := range src {
		if x == nil {
			return fmt.Errorf("%q holds null or NaN; give it %d numbers", key, len(dst))
		}
		dst[i] = *x
	}
	return nil
}

// colour rounds channels that run from 0 to 255. It refuses fractions that all lie within 0 to 1,
// which would otherwise turn every object black.
func colour(rgb [3]float64) (*[3]uint8, error) {
	var rounded [3]uint8
	high := max(rgb[0], rgb[1], rgb[2])
	for i, x := range rgb {
		if !(x >= 0 && x <= 255) || high <= 1 && x != math.Trunc(x) {
			return nil, fmt.Errorf(`"rgb" is %v; scale it to run from 0 to 255`, rgb)
		}
		rounded[i] = uint8(math.Round(x))
	}
	return &rounded, nil
}
