package meaning

import (
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/scene"
)

// styles holds made-up replies in the manner of chat and reasoning models: for each question, pairs of the answer and a reply.
var styles = map[string][][2]string{
	"Is there a bathtub in the room?": {
		{"no", "**No.** I can see a toilet, a sink and a shower, but no bathtub."},
		{"yes", "Yes — there's a white bathtub along the far wall. Want me to describe it? 🛁"},
		{"no", "Looking at the object list:\n\n- toilet\n- sink\n- towel\n\nNone of these is a bathtub, so the answer is **no**."},
		{"no", "Based on the provided scene graph, there is **no bathtub** in the room. The room contains a bed, a desk, and two chairs."},
		{"yes", "## Analysis\nThe scan shows a tiled room with a long basin.\n\n## Conclusion\nYes, the room has a bathtub."},
		{"no", "Short answer: no.\n\nLonger answer: there is a shower stall, which could be mistaken for one."},
		{"yes", "✅ Yes, a bathtub is present (object 14)."},
		{"no", "Good question! I checked all 23 objects, and I don't see a bathtub."},
		{"", "I don't have enough information to say for sure. Could you share a picture of the room?"},
		{"", "It's hard to say. There might be a bathtub behind the curtain, but I can't confirm it."},
		{"no", "Okay, the user wants to know about a bathtub. Objects: bed, lamp, desk. No bathtub there. So the answer is no.\n\nNo."},
		{"yes", "**Answer:** Yes\n\n**Explanation:** There is no shower, only a tub."},
		{"no", "Not that I can see."},
		{"no", "The scene does not appear to include a bathtub."},
	},
	"How many chairs are around the table?": {
		{"4", "There are **4 chairs** around the table:\n\n1. One at the head\n2. Two on the left\n3. One on the right"},
		{"6", "I count six chairs around the table — three on each side."},
		{"4", "Let me count:\n- Left side: 2\n- Right side: 2\n\nThat's 4 chairs in total."},
		{"3", "Chairs near the table: chair_2, chair_5, chair_9.\n\n**3**"},
		{"5", "Based on the 32 frames provided, there are 5 chairs around the table."},
		{"4", "**4**\n\nThe chairs with IDs 3, 7, 8 and 12 are all within 1 m of the table."},
		{"", "I can see at least 3 chairs, but there may be more hidden behind the table, so 3 to 5."},
		{"2", "The table (ID 7) has two chairs around it."},
		{"4", "| Chair | Distance |\n|---|---|\n| 1 | 0.4 m |\n| 2 | 0.5 m |\n| 3 | 0.4 m |\n| 4 | 0.6 m |\n\nSo there are 4 chairs around the table."},
		{"0", "None. The table stands alone."},
		{"4", "### Final Answer\n\n4"},
		{"", "Let me count the chairs.\n1. There is 1 chair by the window.\n2. There are 2 chairs by the door.\n3. Next I look at the table."},
	},
	"What color is the sofa?": {
		{"gray", "The sofa is **gray**, with a couple of blue cushions on it."},
		{"dark brown", "The sofa appears to be a dark brown color, likely leather."},
		{"beige", "Great question! The sofa is beige. Would you like to know about anything else?"},
		{"blue", "Its RGB value is (40, 60, 170), which corresponds to blue."},
		{"red", "The sofa is red, giving the room a warm feel."},
		{"green", "The sofa is green, so it stands out against the wall."},
		{"black", "**Color:** black"},
		{"", "I don't see a sofa in this room."},
		{"", "There's no sofa in the scene, but there is a brown armchair."},
		{"", "The point cloud has no color information, so I can't say."},
		{"white", "The sofa is white. Overall, the room feels bright."},
		{"gray", "I'd say gray."},
		{"", "Sofas are typically gray, but I would need an image to tell."},
	},
	"What is next to the bed?": {
		{"nightstand", "Next to the bed, there's a **nightstand**."},
		{"nightstand", "A nightstand is next to the bed. It has a lamp on top."},
		{"desk", "**Step 1:** Locate the bed.\n**Step 2:** Check its neighbors.\n\n**Answer:** a desk"},
		{"dresser", "The object next to the bed is a dresser (about 0.3 m away)."},
		{"lamp", "From what I can see, it's a lamp."},
		{"", "I'm sorry, but I can't see any image. Please upload it and I'll be happy to help!"},
		{"backpack", "Right next to the bed is a backpack.\n\nLet me know if you'd like more detail!"},
		{"", "Bedrooms usually have a nightstand next to the bed."},
		{"", "It's unclear — possibly a nightstand."},
	},
	"Which is closer to the door, the desk or the couch?": {
		{"desk", "The **desk** is closer to the door (1.2 m vs. 3.4 m for the couch)."},
		{"couch", "- Desk: 3.1 m\n- Couch: 1.4 m\n\nThe couch is closer."},
		{"desk", "Distance to desk ≈ 1.1 m; distance to couch ≈ 2.9 m. Since 1.1 < 2.9, the desk is closer to the door."},
		{"couch", "The sofa — it's right by the entrance."},
		{"", "They're about the same distance from the door."},
		{"couch", "The desk is 3 m away and the couch 1 m, making the couch the closer one."},
	},
	"Which side of the bed is the lamp on?": {
		{"left", "The lamp is on the **left** side of the bed."},
		{"right", "If you're facing the bed, the lamp is on the right."},
		{"left", "The lamp's x is -1.2 and the bed's is 0.3. Therefore, the lamp is to the left of the bed."},
		{"", "That depends on where you're standing."},
	},
	"What is the position of the chair from the left?": {{"left side", "The chair is on the left side of the room."}},
	"Where is the backpack?": {
		{"on its right side", "on its right side"},
		{"on the floor next to the desk", "The backpack is **on the floor next to the desk**."},
		{"under the table", "You'll find it under the table."},
	},
}

func TestStylesOfReply(t *testing.T) {
	for asked, cases := range styles {
		for _, c := range cases {
			got := Answer(scene.DefaultLexicon(), asked, reply.Unwrap(c[1], asked).Text)
			if reply.Normalize(got.Answer) != reply.Normalize(c[0]) {
				t.Errorf("%s %q: read %q by %s, want %q", asked, c[1], got.Answer, got.Rule, c[0])
			}
		}
	}
}
