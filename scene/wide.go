package scene

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// This file holds what format version 2 adds to the tables: oriented boxes, and a scene's dataset and classes.

// orientedVersion is the format version of a scene that has an oriented box, a Dataset or Classes, and of
// an index that holds one. A reader of [Version] refuses it, rather than take a class that nobody
// annotated for an absent one.
const orientedVersion = 2

// version returns the oldest format version that holds the whole scene.
func (s *Scene) version() int {
	if s.Dataset != "" || len(s.Classes) > 0 || s.HasOriented() {
		return orientedVersion
	}
	return Version
}

func (d *Dataset) version() int {
	for i := range d.Scenes {
		if d.Scenes[i].version() == orientedVersion {
			return orientedVersion
		}
	}
	return Version
}

// wideRow is a [row] of version 2.
type wideRow struct {
	row
	Dataset *string `parquet:"dataset,plain"`
	Classes *string `parquet:"classes,plain"` // a JSON list of labels

	BoxX      *float64 `parquet:"box_x"`
	BoxY      *float64 `parquet:"box_y"`
	BoxZ      *float64 `parquet:"box_z"`
	BoxSize0  *float64 `parquet:"box_size_0"`
	BoxSize1  *float64 `parquet:"box_size_1"`
	BoxSize2  *float64 `parquet:"box_size_2"`
	BoxAxis0X *float64 `parquet:"box_axis_0_x"`
	BoxAxis0Y *float64 `parquet:"box_axis_0_y"`
	BoxAxis0Z *float64 `parquet:"box_axis_0_z"`
	BoxAxis1X *float64 `parquet:"box_axis_1_x"`
	BoxAxis1Y *float64 `parquet:"box_axis_1_y"`
	BoxAxis1Z *float64 `parquet:"box_axis_1_z"`
	BoxAxis2X *float64 `parquet:"box_axis_2_x"`
	BoxAxis2Y *float64 `parquet:"box_axis_2_y"`
	BoxAxis2Z *float64 `parquet:"box_axis_2_z"`
}

// wideColumn tells a table of version 2. Without it, a column such as "classes" is the user's own, and is ignored.
const wideColumn = "box_size_0"

// boxCells returns the cells of the centre, the size and the axes.
func (r *wideRow) boxCells() [15]*number {
	return [...]*number{
		&r.BoxX, &r.BoxY, &r.BoxZ, &r.BoxSize0, &r.BoxSize1, &r.BoxSize2, &r.BoxAxis0X, &r.BoxAxis0Y, &r.BoxAxis0Z,
		&r.BoxAxis1X, &r.BoxAxis1Y, &r.BoxAxis1Z, &r.BoxAxis2X, &r.BoxAxis2Y, &r.BoxAxis2Z,
	}
}

func (r *wideRow) setOriented(b *OrientedBox) {
	if b == nil {
		return
	}
	values := slices.Concat(b.Center[:], b.Size[:], b.Axes[:])
	for i, cell := range r.boxCells() {
		*cell = &values[i]
	}
}

// oriented is the inverse of setOriented.
func (r *wideRow) oriented(o *Object) error {
	var cells [15]number
	for i, cell := range r.boxCells() {
		cells[i] = *cell
	}
	switch {
	case cells == [15]number{}:
		return nil
	case slices.Contains(cells[:], nil):
		return errors.New("some of the box_ columns are empty; fill in all 15, or none")
	}
	return (&looseBox{cells[:3], cells[3:6], cells[6:]}).orient(o, r.MinX != nil || r.MaxX != nil)
}

// source reads the dataset and the classes of the row's scene.
func (r *wideRow) source(s *Scene) error {
	s.Dataset = valueOr(r.Dataset, "")
	if cell := valueOr(r.Classes, ""); cell != "" && json.Unmarshal([]byte(cell), &s.Classes) != nil {
		return fmt.Errorf(`classes is %.60q; make it a JSON list such as ["chair","table"]`, cell)
	}
	return nil
}

// looseBox is to [OrientedBox] what [looseObject] is to [Object].
type looseBox struct{ Center, Size, Axes []number }

// orient gives the object its oriented box, and that box's bounds unless it is bounded already.
func (l *looseBox) orient(o *Object, bounded bool) error {
	b := new(OrientedBox)
	err := cmp.Or(fill(b.Center[:], l.Center, "box.center"), fill(b.Size[:], l.Size, "box.size"), fill(b.Axes[:], l.Axes, "box.axes"))
	if err = cmp.Or(err, b.validate()); err != nil {
		return err
	}
	const slack = 0.05 // metres
	if bounds := b.Bounds(); !bounded {
		o.Box = bounds
	} else if bounds.Overlap(pointcloud.Bounds([]pointcloud.Vec{o.Min, o.Max})) < -slack {
		return errors.New(`its oriented box lies outside "min" and "max"; give both in one frame, or leave out "min" and "max"`)
	}
	o.Oriented = b
	return nil
}

// orientFrom reads an object's "box". In version 1 the key was free for users' own values, so there it is
// read only if it has axes.
func (l *looseObject) orientFrom(o *Object, version int) (found bool, err error) {
	if l.Box == nil || string(l.Box) == "null" || version < orientedVersion && !gjson.GetBytes(l.Box, "axes").Exists() {
		return false, nil
	}
	var box looseBox
	if json.Unmarshal(l.Box, &box) != nil {
		return true, errors.New(`"box" needs "center", "size" and "axes", as flat lists of 3, 3 and 9 numbers`)
	}
	return true, box.orient(o, l.Min != nil || l.Max != nil)
}

// sourceFrom reads a record's "dataset" and "classes". In version 1 a value of another type is the user's own.
func (s *Scene) sourceFrom(dataset, classes json.RawMessage, version int) error {
	if dataset != nil && json.Unmarshal(dataset, &s.Dataset) != nil && version >= orientedVersion {
		return fmt.Errorf(`%s: "dataset" is not text; give its name in quotes`, s.ID)
	}
	if classes != nil && json.Unmarshal(classes, &s.Classes) != nil {
		if s.Classes = nil; version >= orientedVersion {
			return fmt.Errorf(`%s: "classes" is not a list of labels; make it one such as ["chair","table"]`, s.ID)
		}
	}
	return nil
}
