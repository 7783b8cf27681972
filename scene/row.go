package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/pointcloud"
)

// row is one object in the flat table that an index holds. A scene without objects has one row,
// whose object columns are null.
//
// No column has a dictionary, because the Parquet library does not verify the checksum of one.
//
// These are the columns of version 1. To add one, add a pointer field to [wideRow]. Files without the
// column read as null and older readers ignore it, so the format version stays unless that would mislead them.
type row struct {
	SceneID    string   `parquet:"scene_id,plain"`
	Room       *string  `parquet:"room,plain"`
	SceneType  *string  `parquet:"scene_type,plain"`
	ObjectID   *int64   `parquet:"object_id"`
	Label      *string  `parquet:"label,plain"`
	NYU40      *string  `parquet:"nyu40,plain"` // for people; derived from the label table and never read
	MinX       *float64 `parquet:"min_x"`
	MinY       *float64 `parquet:"min_y"`
	MinZ       *float64 `parquet:"min_z"`
	MaxX       *float64 `parquet:"max_x"`
	MaxY       *float64 `parquet:"max_y"`
	MaxZ       *float64 `parquet:"max_z"`
	CentroidX  *float64 `parquet:"centroid_x"`
	CentroidY  *float64 `parquet:"centroid_y"`
	CentroidZ  *float64 `parquet:"centroid_z"`
	Red        *int32   `parquet:"red"`
	Green      *int32   `parquet:"green"`
	Blue       *int32   `parquet:"blue"`
	FrontX     *float64 `parquet:"front_x"`
	FrontY     *float64 `parquet:"front_y"`
	Aliases    *string  `parquet:"aliases,plain"` // ids, separated by spaces
	Vocabulary *string  `parquet:"vocabulary,plain"`
	Complete   *bool    `parquet:"complete"`
	V          *int32   `parquet:"v,plain"`

	FootprintX      *float64 `parquet:"footprint_x"`
	FootprintY      *float64 `parquet:"footprint_y"`
	FootprintLength *float64 `parquet:"footprint_length"`
	FootprintWidth  *float64 `parquet:"footprint_width"`
	FootprintAngle  *float64 `parquet:"footprint_angle"`
	FootprintHull   *float64 `parquet:"footprint_hull"`
	FootprintFill   *float64 `parquet:"footprint_fill"`
	DominantRed     *int32   `parquet:"dominant_red"`
	DominantGreen   *int32   `parquet:"dominant_green"`
	DominantBlue    *int32   `parquet:"dominant_blue"`
	DominantShare   *float64 `parquet:"dominant_share"`
	Touches         *string  `parquet:"touches,plain"` // like Aliases, or touchesNothing

	PictureFile   *string `parquet:"picture_file,plain"`
	PictureWidth  *int64  `parquet:"picture_width"`
	PictureHeight *int64  `parquet:"picture_height"`
	Attributes    *string `parquet:"attributes,plain"` // a JSON list of words
	Facts         *string `parquet:"facts,plain"`      // a JSON list of the facts whose subject it is
}

// rows flattens the dataset a scene at a time, since all of GQA's rows would take a gigabyte.
func (d *Dataset) rows(yield func([]wideRow) bool) {
	toNYU40 := map[string]func(string) (string, bool){}
	for _, from := range d.Vocabularies() {
		toNYU40[from] = d.Labels.Translator(from, "nyu40")
	}
	var rows []wideRow
	for i := range d.Scenes {
		s := &d.Scenes[i]
		rows = rows[:0]
		shared := wideRow{Dataset: optional(s.Dataset), Classes: listCell(s.Classes), row: row{
			SceneID: s.ID, Room: new(s.RoomID()), SceneType: optional(s.Type),
			Vocabulary: new(cmp.Or(s.Vocabulary, Raw)), Complete: new(!s.Incomplete), V: new(int32(s.version())),
		}}
		shared.setPicture(s.Picture)
		if len(s.Objects) == 0 {
			rows = append(rows, shared)
		}
		for j := range s.Objects {
			r := shared
			r.setObject(&s.Objects[j])
			r.setOriented(s.Objects[j].Oriented)
			r.setAnnotation(s, &s.Objects[j])
			if class, ok := toNYU40[*r.Vocabulary](*r.Label); ok {
				r.NYU40 = &class
			}
			rows = append(rows, r)
		}
		if !yield(rows) {
			return
		}
	}
}

func (r *row) setObject(o *Object) {
	r.ObjectID, r.Label = new(int64(o.ID)), &o.Label
	r.MinX, r.MinY, r.MinZ = &o.Min[0], &o.Min[1], &o.Min[2]
	r.MaxX, r.MaxY, r.MaxZ = &o.Max[0], &o.Max[1], &o.Max[2]
	if c := o.Centroid; c != nil {
		r.CentroidX, r.CentroidY, r.CentroidZ = &c[0], &c[1], &c[2]
	}
	if c := o.RGB; c != nil {
		r.Red, r.Green, r.Blue = new(int32(c[0])), new(int32(c[1])), new(int32(c[2]))
	}
	if f := o.Front; f != nil {
		r.FrontX, r.FrontY = &f[0], &f[1]
	}
	if len(o.Aliases) > 0 {
		r.Aliases = new(joinIDs(o.Aliases))
	}
	r.setSummaries(o)
}

func joinIDs(ids []int) string {
	text := make([]byte, 0, 64)
	for _, id := range ids {
		text = strconv.AppendInt(append(text, ' '), int64(id), 10)
	}
	return strings.TrimPrefix(string(text), " ")
}

func splitIDs(column, cell string) (ids []int, err error) {
	for field := range strings.FieldsSeq(cell) {
		id, err := strconv.Atoi(strings.TrimSuffix(field, ".0"))
		if err != nil {
			return nil, fmt.Errorf("%s is %q; list whole numbers, separated by spaces", column, cell)
		}
		ids = append(ids, id)
	}
	return ids, nil
}

func (r *row) object() (o Object, err error) {
	o = Object{ID: int(*r.ObjectID), Label: valueOr(r.Label, "")}
	o.Min, o.Max = vec(r.MinX, r.MinY, r.MinZ), vec(r.MaxX, r.MaxY, r.MaxZ)
	if c := vec(r.CentroidX, r.CentroidY, r.CentroidZ); !math.IsNaN(c.Len()) {
		o.Centroid = &c
	}
	if r.FrontX != nil && r.FrontY != nil {
		o.Front = &[2]float64{*r.FrontX, *r.FrontY}
	}
	if o.Aliases, err = splitIDs("aliases", valueOr(r.Aliases, "")); err != nil {
		return o, err
	}
	if err := r.summaries(&o); err != nil {
		return o, err
	}
	if r.Red != nil && r.Green != nil && r.Blue != nil {
		o.RGB, err = colour([3]float64{float64(*r.Red), float64(*r.Green), float64(*r.Blue)})
	}
	return o, err
}

func (r *row) scene() Scene {
	s := Scene{ID: r.SceneID, Type: valueOr(r.SceneType, ""), Incomplete: !valueOr(r.Complete, true), Picture: r.picture()}
	if room := valueOr(r.Room, ""); room != RoomOf(s.ID) {
		s.Room = room
	}
	if vocabulary := strings.ToLower(valueOr(r.Vocabulary, Raw)); vocabulary != Raw {
		s.Vocabulary = vocabulary
	}
	return s
}

// gatherer puts rows, in any order, back together as scenes.
type gatherer struct {
	scenes   []Scene
	position map[string]int
}

func (g *gatherer) add(r *wideRow) error {
	if v := int(valueOr(r.V, Version)); v > orientedVersion {
		return newerVersion(v)
	}
	if r.SceneID == "" {
		return errors.New("scene_id is empty; give every row its scene")
	}
	i, seen := g.position[r.SceneID]
	if !seen {
		i = len(g.scenes)
		g.position[r.SceneID] = i
		g.scenes = append(g.scenes, r.scene())
		if err := r.source(&g.scenes[i]); err != nil {
			return err
		}
	}
	if r.ObjectID == nil {
		if r.Label != nil {
			return errors.New("object_id is empty; give each object a whole number")
		}
		if r.Complete == nil {
			return fmt.Errorf("%q has no object; remove the row, or fill in complete if it is a scene without objects", r.SceneID)
		}
		return nil
	}
	o, err := r.object()
	if err == nil {
		err = cmp.Or(r.oriented(&o), r.annotation(&g.scenes[i], &o))
	}
	g.scenes[i].Objects = append(g.scenes[i].Objects, o)
	return err
}

// finish checks the scenes and hands them to d, in order.
func (g *gatherer) finish(d *Dataset) error {
	for i := range g.scenes {
		if err := g.scenes[i].validate(); err != nil {
			return err
		}
		g.scenes[i].sortFacts()
		slices.SortStableFunc(g.scenes[i].Objects, func(a, b Object) int { return cmp.Compare(a.ID, b.ID) })
	}
	d.Scenes = g.scenes
	d.Sort()
	return nil
}

// vec returns a point, with NaN for each null.
func vec(x, y, z *float64) pointcloud.Vec {
	return pointcloud.Vec{valueOr(x, math.NaN()), valueOr(y, math.NaN()), valueOr(z, math.NaN())}
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

func optional(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
