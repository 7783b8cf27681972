package relations

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// sized returns an object that stands on the floor at the origin.
func sized(label string, x, y, z float64) scene.Object {
	return scene.Object{Label: label, Box: pointcloud.Box{Max: pointcloud.Vec{x, y, z}}}
}

func painted(label string, rgb [3]uint8) scene.Object {
	o := sized(label, 1, 1, 1)
	o.RGB = &rgb
	return o
}

// numbered returns the graph of the objects, with ids from 0.
func numbered(objects ...scene.Object) *Graph {
	for i := range objects {
		objects[i].ID = i
	}
	return New(&scene.Scene{ID: "room", Objects: objects}, Options{})
}

func wantValues(t *testing.T, g *Graph, id int, relation string, want map[string]Verdict) {
	t.Helper()
	for value, verdict := range want {
		if got := g.Judge(scene.Fact{Subject: id, Relation: relation, Value: value}); got != verdict {
			t.Errorf("object %d, %s %s: %v, want %v", id, relation, value, got, verdict)
		}
	}
}

func TestASwatchHasItsNameOnAnything(t *testing.T) {
	for _, name := range ColorNames() {
		rgb, _ := Swatch(name)
		for _, label := range []string{"toilet", "table", "chair", "picture", "gizmo"} {
			for _, wall := range [][3]uint8{{60, 50, 40}, {245, 245, 245}} {
				if got := numbered(painted(label, rgb), painted("wall", wall)).Attributes(0).Color; got != (Attribute{name, true}) {
					t.Errorf("a %s %s by walls of %v is %+v", name, label, wall, got)
				}
			}
		}
	}
}

func TestColorFollowsTheObjectNotItsClass(t *testing.T) {
	for name, rgb := range map[string][3]uint8{
		black: {32, 32, 35}, white: {232, 230, 226}, brown: {130, 85, 50}, beige: {208, 190, 150}, red: {160, 40, 40},
		orange: {220, 110, 20}, yellow: {220, 190, 60}, green: {60, 120, 70}, blue: {50, 80, 150}, purple: {100, 50, 130}, pink: {230, 160, 190},
	} {
		if got := NameColor(rgb); got != name {
			t.Errorf("NameColor(%v) = %s, want %s", rgb, got, name)
		}
		for _, label := range []string{"toilet", "table", "chair"} {
			for _, wall := range [][3]uint8{{180, 172, 160}, {240, 240, 240}} {
				if got := numbered(painted(label, rgb), painted("wall", wall)).Attributes(0).Color.Value; got != name {
					t.Errorf("a %s of %v by walls of %v is %s, want %s", label, rgb, wall, got, name)
				}
			}
		}
	}
}

func TestColorVerdicts(t *testing.T) {
	striped, covered := painted("couch", [3]uint8{40, 40, 40}), painted("couch", [3]uint8{90, 90, 120})
	striped.Dominant, covered.Dominant = &scene.Dominant{Share: 0.3}, &scene.Dominant{RGB: [3]uint8{30, 60, 160}, Share: 0.7}
	g := numbered(painted("towel", [3]uint8{208, 190, 150}), covered, striped, sized("box", 1, 1, 1))
	wantValues(t, g, 0, "color", map[string]Verdict{beige: BarelyYes, white: BarelyNo, brown: BarelyNo, blue: No, "shiny": Unknown})
	wantValues(t, g, 1, "color", map[string]Verdict{"Blue": Yes, "navy": Yes, purple: BarelyNo, red: No, "grey": No})
	wantValues(t, g, 2, "color", map[string]Verdict{black: BarelyYes, red: BarelyNo})
	wantValues(t, g, 3, "color", map[string]Verdict{black: Unknown})
	wantValues(t, g, 9, "color", map[string]Verdict{black: Unknown})
}

func TestSizeIsAgainstTheClass(t *testing.T) {
	g := numbered(sized("table", 3, 1.2, 0.75), sized("table", 0.5, 0.5, 0.5), sized("table", 1.4, 0.8, 0.75),
		sized("chair", 0.4, 0.3, 0.3), sized("gizmo", 9, 9, 9))
	for id, want := range []Attribute{{large, true}, {small, true}, {}, {small, false}, {}} {
		if got := g.Attributes(id).Size; got != want {
			t.Errorf("object %d: %+v, want %+v", id, got, want)
		}
	}
	wantValues(t, g, 0, "size", map[string]Verdict{"big": Yes, small: No, "medium": Unknown})
	wantValues(t, g, 2, "size", map[string]Verdict{large: BarelyNo, small: BarelyNo})
}

func TestShapes(t *testing.T) {
	outlined := func(label string, length, width, hull, fill float64) scene.Object {
		o := sized(label, 3, 3, 0.7)
		o.Footprint = &scene.Footprint{Length: length, Width: width, Hull: hull, Fill: fill}
		return o
	}
	for _, c := range []struct {
		object scene.Object
		want   Attribute
	}{
		{sized("door", 0.1, 0.9, 2), Attribute{rectangular, true}},
		{sized("mirror", 0.05, 0.5, 1), Attribute{rectangular, false}},
		{sized("table", 2, 0.9, 0.7), Attribute{rectangular, true}},
		{sized("table", 1, 1, 0.7), Attribute{}},
		{sized("couch", 3.5, 2, 0.8), Attribute{}},
		{sized("chair", 1, 0.5, 0.8), Attribute{}},
		{sized("round table", 1, 1, 0.7), Attribute{round, true}},
		{outlined("table", 1, 0.98, 0.79, 0.75), Attribute{round, true}},
		{outlined("table", 1, 0.98, 0.96, 0.9), Attribute{square, true}},
		{outlined("table", 2, 1, 0.79, 0.75), Attribute{oval, false}},
		{outlined("couch", 2.6, 2, 0.8, 0.58), Attribute{lShaped, true}},
	} {
		if got := numbered(c.object).Attributes(0).Shape; got != c.want {
			t.Errorf("%s of %v, %+v: %+v, want %+v", c.object.Label, c.object.Max, c.object.Footprint, got, c.want)
		}
	}
	wantValues(t, numbered(sized("door", 0.1, 0.9, 2)), 0, "shape", map[string]Verdict{"rectangle": Yes, square: BarelyNo, round: No, lShaped: No})
}

func TestComparisons(t *testing.T) {
	raised := sized("monitor", 0.5, 0.1, 0.4)
	raised.Min[2], raised.Max[2] = 0.8, 1.2
	g := numbered(sized("refrigerator", 0.8, 0.8, 1.8), sized("chair", 0.5, 0.5, 0.9), sized("chair", 0.5, 0.5, 0.92), raised)
	inverse := map[string]string{"taller": "shorter", "larger": "smaller"}
	for _, c := range []struct {
		a        int
		relation string
		b        int
		want     Verdict
	}{
		{0, "taller", 1, Yes}, {1, "taller", 0, No}, {2, "taller", 1, BarelyNo}, {1, "taller", 3, BarelyYes}, {3, "taller", 1, BarelyNo},
		{0, "larger", 1, Yes}, {1, "larger", 0, No}, {2, "larger", 1, BarelyNo}, {1, "larger", 1, No}, {1, "larger", 9, Unknown},
	} {
		got := g.Judge(scene.Fact{Subject: c.a, Relation: c.relation, Anchors: []int{c.b}})
		back := g.Judge(scene.Fact{Subject: c.b, Relation: inverse[c.relation], Anchors: []int{c.a}})
		if got != c.want || back != c.want {
			t.Errorf("%+v: %v, and %v in reverse", c, got, back)
		}
	}
}

func TestCounts(t *testing.T) {
	g := numbered(sized("chair", 1, 1, 1), sized("office chair", 1, 1, 1), sized("books", 1, 1, 1), sized("desk", 1, 1, 1), sized("table", 1, 1, 1))
	wantValues(t, g, 0, "count", map[string]Verdict{"2": Yes, "1": BarelyNo, "3": No, "some": Unknown})
	wantValues(t, g, 2, "count", map[string]Verdict{"1": Unknown})
	wantValues(t, g, 3, "count", map[string]Verdict{"1": BarelyYes, "2": BarelyNo, "0": No})
	g.scene.Incomplete = true
	wantValues(t, g, 0, "count", map[string]Verdict{"2": Unknown})
}
