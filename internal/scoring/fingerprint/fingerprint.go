// Package fingerprint hashes the inputs of a result for its signature. A hash follows the content
// alone, and not the format or the order in which a file stores it.
package fingerprint

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Design covers what [record.Hash] leaves out because no model is shown it: how the probes are grouped,
// their rooms, forms, units, viewpoints, chains and tags, and the objects and facts that they are about.
func Design(probes []record.Probe) string {
	forms := record.Forms(probes)
	var tags []string
	return unordered(len(probes), func(e *encoder, i int) {
		p := &probes[i]
		e.texts(p.ID, p.Group, string(p.Kind), string(p.Role), p.RoomID(), string(forms[i]))
		e.ints(p.Turn)
		e.ints(p.Order...)
		e.ints(p.Objects...)
		e.texts(p.ObjectNames...)
		e.facts(p.Facts)
		tags = tags[:0]
		for tag := range p.Tags {
			tags = append(tags, tag)
		}
		slices.Sort(tags)
		for _, tag := range tags {
			e.texts(tag, p.Tags[tag])
		}
		if v := p.Viewpoint; v != nil || p.Unit != "" || len(p.Chains) > 0 {
			e.texts(append([]string{"", "", p.Unit}, p.Chains...)...) // longer than a tag
			if e.has(v != nil) {
				e.floats(v.Position[0], v.Position[1], v.Position[2], v.Heading)
			}
		}
	})
}

// IDs covers a set of ids.
func IDs(ids []string) string {
	return unordered(len(ids), func(e *encoder, i int) { e.texts(ids[i]) })
}

// Scenes covers all that is known of the scenes, each of which is given once.
func Scenes(scenes []scene.Scene) string {
	return unordered(len(scenes), func(e *encoder, i int) {
		s := &scenes[i]
		e.texts(s.ID, s.Type, s.RoomID(), cmp.Or(s.Vocabulary, scene.Raw))
		e.has(s.Incomplete)
		if e.has(s.Picture != nil) {
			e.texts(s.Picture.File)
			e.ints(s.Picture.Width, s.Picture.Height)
		}
		e.facts(s.Facts)
		if s.Dataset != "" || len(s.Classes) > 0 {
			e.texts(append([]string{"", s.Dataset}, s.Classes...)...)
		}
		e.texts(unordered(len(s.Objects), func(e *encoder, i int) { e.object(&s.Objects[i]) }))
	})
}

// unordered hashes n things, in whatever order they come.
func unordered(n int, encode func(e *encoder, i int)) string {
	var e encoder
	sums := make([][sha256.Size]byte, n)
	for i := range sums {
		e = e[:0]
		encode(&e, i)
		sums[i] = sha256.Sum256(e)
	}
	slices.SortFunc(sums, func(a, b [sha256.Size]byte) int { return bytes.Compare(a[:], b[:]) })
	all := sha256.New()
	for i := range sums {
		all.Write(sums[i][:])
	}
	return hex.EncodeToString(all.Sum(nil)[:4])
}

// An encoder writes values so that no two sequences of them give the same bytes.
type encoder []byte

func (e *encoder) ints(values ...int) {
	*e = binary.AppendVarint(*e, int64(len(values)))
	for _, v := range values {
		*e = binary.AppendVarint(*e, int64(v))
	}
}

func (e *encoder) texts(values ...string) {
	e.ints(len(values))
	for _, v := range values {
		e.ints(len(v))
		*e = append(*e, v...)
	}
}

func (e *encoder) floats(values ...float64) {
	for _, v := range values {
		if v == 0 {
			v = 0 // and not -0
		}
		*e = binary.LittleEndian.AppendUint64(*e, math.Float64bits(v))
	}
}

// has writes a condition and returns it.
func (e *encoder) has(condition bool) bool {
	if e.ints(); condition {
		(*e)[len(*e)-1] = 1
	}
	return condition
}

func (e *encoder) facts(facts []scene.Fact) {
	if e.has(len(facts) > 0) {
		e.texts(unordered(len(facts), func(e *encoder, i int) {
			e.texts(facts[i].SceneID, facts[i].Relation, facts[i].Value)
			e.ints(facts[i].Subject)
			e.ints(facts[i].Anchors...)
		}))
	}
}

func (e *encoder) object(o *scene.Object) {
	e.ints(o.ID)
	e.texts(o.Label)
	e.floats(o.Min[:]...)
	e.floats(o.Max[:]...)
	e.ints(o.Aliases...)
	e.texts(o.Attributes...)
	if e.has(o.Centroid != nil) {
		e.floats(o.Centroid[:]...)
	}
	if e.has(o.RGB != nil) {
		*e = append(*e, o.RGB[:]...)
	}
	if e.has(o.Front != nil) {
		e.floats(o.Front[:]...)
	}
	if f := o.Footprint; e.has(f != nil) {
		e.floats(f.Center[0], f.Center[1], f.Length, f.Width, f.Angle, f.Hull, f.Fill)
	}
	if e.has(o.Dominant != nil) {
		*e = append(*e, o.Dominant.RGB[:]...)
		e.floats(o.Dominant.Share)
	}
	if e.has(o.Touches != nil) {
		e.ints(o.Touches...)
	}
	if b := o.Oriented; b != nil {
		e.floats(slices.Concat(b.Center[:], b.Size[:], b.Axes[:])...)
	}
}
