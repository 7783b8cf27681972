package claims

import (
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

func TestReadMentions(t *testing.T) {
	for text, want := range map[string]string{
		"Two sofas face a coffee table.":                              "couch+, coffee table",
		"There is no TV, couch or rug, but there is a bed.":           "-tv, -couch, -rug, bed",
		"A room without windows. It has neither a desk nor a chair.":  "-window+, -desk, -chair",
		"I don't see any lamps. A mirror is not present.":             "-lamp+, -mirror",
		"There is no TV, and a bed fills the corner.":                 "-tv, bed",
		"A seating area can be found past the shower area.":           "",
		"A light blue rug. The window provides light. A light hangs.": "rug, window, light",
		"A lamp stands by a stand. Two chairs stand there.":           "lamp, stand, chair+",
		"A shelf for storing books and boxes, and a glass table.":     "shelf, table",
		"You can step inside and see floor-to-ceiling curtains.":      "curtain+",
		"A shelf where books can be kept. TV: none":                   "shelf, -tv",
		"The room's walls and the bed's pillows.":                     "wall+, bed, pillow+",
		"1. **Bed**\n2. **Desk lamp**\n- chairs":                      "bed, desk lamp, chair+",
	} {
		var got []string
		for _, m := range Read(scene.DefaultLexicon(), text).Mentions {
			name := m.Class
			if m.Negated {
				name = "-" + name
			}
			if m.Plural {
				name += "+"
			}
			got = append(got, name)
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

var claimCases = map[string]string{
	"A large, dark brown desk and two small grey chairs.":                  "desk large; desk brown; chair 2; chair small; chair gray",
	"The couch is L-shaped and blue. It is not large.":                     "couch L-shaped; couch blue; couch not large",
	"The room is large. It is rectangular.":                                "",
	"A cylindrical bin and an oblong charcoal rug.":                        "bin round; rug rectangular; rug gray",
	"The chairs are arranged in a circle. The sofa is teal.":               "",
	"A towel is on the shower wall.":                                       "towel attached shower wall",
	"A mat is to the left of the shower floor.":                            "",
	"The rug might be red.":                                                "rug maybe red",
	"A pair of lamps, a single desk and at least 3 boxes.":                 "lamp 2; desk 1; box maybe 3",
	"One chair is broken. It is a 3-drawer dresser.":                       "",
	"A bed stands against the wall, next to a window.":                     "bed near wall; bed near window",
	"On the desk is a lamp.":                                               "lamp on desk",
	"To the left of the sink, there are a towel and a mirror.":             "towel left sink; mirror left sink",
	"On the desk by the window sits a plant.":                              "plant on desk; desk near window",
	"There is a dresser with a TV on top of it.":                           "tv on dresser",
	"A desk with a monitor is under the window.":                           "desk under window",
	"A clock is mounted on one of the walls.":                              "clock attached wall",
	"A wall-mounted TV.":                                                   "tv attached wall",
	"A stool is between the piano and the door.":                           "stool between piano door",
	"A bin is near the desk, which is behind a couch.":                     "bin near desk; desk behind couch",
	"The table is surrounded by chairs.":                                   "chair near table",
	"A plant is in the corner, and a bed on the left side of the room.":    "",
	"There are stools, one by the door and another near the oven.":         "stool near door; stool near oven",
	"There is a bed. Above it hangs a picture.":                            "picture above bed",
	"The lamp is not on the table.":                                        "lamp not on table",
	"There is no lamp on the table.":                                       "",
	"There is a bed, and a lamp is on the desk.":                           "lamp on desk",
	"There is a desk, and on it is a laptop.":                              "laptop on desk",
	"There is an oven. A bin is nearby.":                                   "bin near oven",
	"Two beds stand side by side. Two more beds are close to each other.":  "bed 2; bed near bed; bed near bed",
	"There is a desk and a chair in front of it.":                          "chair front desk",
	"There is a bed. To its left is a shelf.":                              "shelf left bed",
	"There is a bed, a lamp on a desk, and a rug.":                         "lamp on desk",
	"The color of the sofa is red.":                                        "couch red",
	"- Chairs (3)\n- Windows: 2\n- Bed (1.5, 2)\nIt has 2 door.":           "chair 3; window 2; door 2",
	"A couch is opposite the TV.":                                          "",
	"A box is under the bed and a bag is behind the door.":                 "box under bed; bag behind door",
	"this is a black chair. it is to the right of the table. </s>":         "chair black; chair right table",
	"- **Sofa**: Green, placed in front of the window\n- **Desk** (white)": "couch green; couch front window; desk white",
	"The chair is next to a white door. It is red.":                        "chair near door; door white; chair red",

	// "Nearby" needs exactly one candidate.
	"There is a piano. A bag lies on the floor, and a stool is nearby.": "bag on floor; stool near bag",
	"A vase is on the table. Nearby, there is a stool.":                 "vase on table",
	"There is a piano. The air is fresh. A stool is nearby.":            "",
	"There is a piano. A cup is on the desk, while a stool is nearby.":  "cup on desk",
	// A pronoun with two candidates gives no claim.
	"A laptop is on the desk, while a bag lies under it.":                           "laptop on desk",
	"There are stools. The room is enclosed by walls, with posters on two of them.": "",
	"Beside the bed is a desk with a lamp on it.":                                   "desk near bed; lamp on desk",
	// The place of an unknown noun does not pass to its neighbour.
	"There is a piano, accompanied by a gizmo on the wall.":          "",
	"There is a piano with a gizmo above the door.":                  "",
	"A piano with a gizmo is near the door.":                         "piano near door",
	"A lamp is on the desk, adding warmth to the air above the bed.": "lamp on desk",
	"A fan is by the bed, assisting in book drying.":                 "fan near bed",
	// A place goes to the noun that it describes.
	"A coat hangs from a hook fixed to the door.":                   "coat attached hook; hook attached door",
	"A piano is accompanied by a clock on the wall above the door.": "clock near piano; clock attached wall",
	"A vase stands on a table near the bed.":                        "vase on table; table near bed",
	"On the floor, there is a rug and a clock hanging on the wall.": "rug on floor; clock attached wall",
}

func TestReadClaims(t *testing.T) {
	for text, want := range claimCases {
		var got []string
		for _, c := range Read(scene.DefaultLexicon(), text).Claims {
			words := []string{c.Subject}
			if c.Hedged {
				words = append(words, "maybe")
			}
			if c.Negated {
				words = append(words, "not")
			}
			got = append(got, strings.Join(slices.Concat(words, []string{c.Value}, c.Anchors), " "))
		}
		if got := strings.Join(got, "; "); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestReadSpans(t *testing.T) {
	text := "Café’s décor: a red couch is near the door."
	var got []string
	for _, c := range Read(scene.DefaultLexicon(), text).Claims {
		got = append(got, text[c.Start:c.End])
	}
	if want := []string{"a red couch is near the door", "red couch"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryColorIsRead(t *testing.T) {
	for _, name := range relations.ColorNames() {
		if kind, value := (sentence{{word: name}}).attribute(0); kind != Color || value != name {
			t.Errorf("%s is read as %s %q", name, kind, value)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range claimCases {
		f.Add(text)
	}
	f.Add("İ bed's \xff can't near-")
	f.Fuzz(func(t *testing.T, text string) {
		reading, end := Read(scene.DefaultLexicon(), text), 0
		for _, m := range reading.Mentions {
			if m.Start < end || m.End <= m.Start || m.End > len(text) || m.Class == "" {
				t.Fatalf("bad mention %+v", m)
			}
			end = m.End
		}
		for _, c := range reading.Claims {
			if c.Start < 0 || c.End <= c.Start || c.End > len(text) || c.Subject == "" || c.Value == "" ||
				(c.Kind == Relation) != (len(c.Anchors) > 0) {
				t.Fatalf("bad claim %+v", c)
			}
		}
	})
}
