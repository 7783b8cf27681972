package meaning

import (
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/scene"
)

// wordings holds, for each question, an answer and the replies that give it. Those under "" give none.
var wordings = map[string]map[string]string{
	"Is there a couch in the room?": {
		"yes": "The scene has no table. However, there is a couch.|I can see a sofa by the window.|The room contains a desk, a lamp and a couch.|" +
			"There is a couch, but no desk.|A gray couch stands against the wall.|Is there a desk? No. Is there a couch? Yes.|" +
			"I don't see a couch. Wait, there is a sofa behind the door.|To determine whether there is a couch, I looked at each wall. There is a couch near the door.|" +
			"I'm not sure about the desk, but there is a couch.|There is no couch by the door, but there is a couch by the window.|" +
			"Let me check.\n\n1. The bed is not a couch.\n2. A long seat has cushions.\n\nTherefore, the room does contain a couch.|" +
			"No, wait. Yes, there is one.|The room has a couch with no cushions.|Based on the scan, yes.|It appears that there is a couch in the room.",
		"no": "There is a desk and no couch.|I don't see a desk, bed, or couch.|I see a bed and a desk, but no sofa.|A couch is not visible in the image.|" +
			"Yes, I see a long seat. Wait, that is a bed. So there is no couch.|I do not see any couch in the provided point cloud.|" +
			"Living rooms usually have a couch. This room does not have a couch.|There isn't one.|I couldn't find a couch among the objects.|" +
			"There doesn't appear to be a couch in this room.|The room lacks a couch.|No, there is no couch in the image.|I don't think so.",
		"": "There is a desk.|The room has no windows.|The couch is not red.|Error: no such file or directory|Sí, no hay duda|No, I can't see images.|" +
			"I will not help with that.|I'm unable to view the room, so I don't see a couch.|I don't see an image attached. There is no couch to see.|" +
			"There is a couch. There is no couch.|Yes. Or maybe no.|There may or may not be a couch.|I can't tell whether there is a couch.|" +
			"No, I cannot determine that.|Step 1: Look for a couch.\nStep 2: There is a couch or a bed.\nStep 3: The bed is wide.\nStep 4: The",
	},
	"Is there a picture in the room?": {"no": "I don't see any picture.", "": "I don't see any picture in your message."},
	"Is the lamp on the desk?": {
		"yes": "The lamp is on the desk.|The mug is not on the desk. The lamp is on the desk.",
		"no":  "The lamp is not on the desk.|It is not on the desk.",
		"":    "The mug is not on the desk.|The desk is on the lamp.",
	},
	"How many chairs are there?": {
		"4": "four|There are four chairs.|I can see one in the first frame and 3 later. In total there are 4.|4. Two are by the desk.|3 + 1 = 4|" +
			"There are 4 chairs: two at the desk and two by the bed.|I count 3. Wait, there is another one behind the door, so 4.|" +
			"Let me count.\n- 2 at the desk\n- 2 by the bed\n\n**Total: 4**|There are 4 chairs in the room. Two chairs are black.|4.0|" +
			"There are 3 at the table and 1 at the desk, making a total of 4 chairs.|In frame 2 I see 4 chairs.|There are 4 chairs around the 2 tables.|" +
			"I see 3 chairs. Actually, there are 4.|Two by the desk, two by the bed.\n\n4",
		"0": "There are no chairs in the room.|I don't see any chairs.",
		"":  "3 or 4|There are 3-4 chairs.|There are between 3 and 5 chairs.|I cannot count them without an image.|3. 4. 5.|There are 3 chairs. There are 4 chairs.|Maybe 4",
	},
	"What color is the chair by the white wall?": {
		"dark gray":       "The chair by the white wall is dark gray.|It's dark gray.|It looks black at first. Actually, it is dark gray.|The desk is brown. The chair is dark gray.",
		"red":             "The chair is not blue, it is red.|The chair appears to be red in color.|Red, because the light is warm.|It is hard to see, but it is red.|The chair is red. Let me know if you need more!",
		"blue":            "Is it red? No, it's blue.|Hmm, red? No, blue.|Is it blue? Yes, it is blue.|Could it be green? No, the chair is blue.",
		"black and white": "The chair is black and white.",
		"":                "It is red or blue.|It is red. Or maybe blue.|It could be red.|The chair is red. The chair is blue.|I'm sorry, I can't tell the color.|red\nblue\ngreen|It is not red.|Is it red? No, it is not red.|Is it red? No, it isn't.|Red? No, blue or green.",
	},
	"Is the sink or the bed nearer to the door?": {
		"sink": "The bed is across the room. Final answer: sink|The sink is closer to the door than the bed.|The bed is farther from the door than the sink.|" +
			"The sink is 1 m away and the bed is 3 m away. Therefore, the sink is nearer.|The sink. The bed is far away.|" +
			"The bed is nearer. Wait, no. The sink is nearer.|It's the sink, not the bed.|Compared to the bed, the sink is closer.|" +
			"The bed is by the window, while the sink is right beside the door. The sink is closer.",
		"": "The sink is in the far corner.|Either the sink or the bed.|The sink and the bed are equally near.|The sink is nearer. The bed is nearer.",
	},
	"What is on the desk?": {
		"lamp": "There is a lamp on the desk.|On the desk is a lamp.|A lamp is sitting on the desk next to the window.|Sure! The object on the desk is a lamp.|" +
			"The bed has a pillow. The desk has a lamp on it.|Let me look at the room.\nAnswer: lamp|It has a shade and a bulb, so it is a lamp.|" +
			"A lamp. It stands beside the monitor.|There is no mug, just a lamp.|Based on the scene, there is a **lamp** on the desk.|" +
			"Hmm, a mug? No, a lamp.|Could it be a mug? No, it is a lamp.",
		"lamp and a mug": "There is a lamp and a mug on the desk.",
		"":               "It is a lamp or a mug.|I don't know.|There is no lamp on the desk.|lamp. mug. book.|Is it a mug? No, it is not a mug.",
	},
	"Where is the bin?":                            {"under the desk": "The bin is located under the desk.|under the desk|It is under the desk, near the wall."},
	"Is the lamp to the left or right of the bed?": {"left": "The lamp is to the left of the bed.|It is not on the right, so it must be on the left.", "": "left or right"},
	"How wide is the gap, in meters?":              {"0.5": ".5|0.50|The gap is about .5 meters wide.|zero point five"},
}

func TestAnswer(t *testing.T) {
	for asked, answers := range wordings {
		for want, replies := range answers {
			for text := range strings.SplitSeq(replies, "|") {
				read := func(lexicon *scene.Lexicon, asked, text string) (string, string) {
					r := Answer(lexicon, asked, text)
					return r.Answer, r.Rule
				}
				if strings.HasPrefix(asked, "Is there") || asked == "Is the lamp on the desk?" {
					read = YesNo
				}
				if got, rule := read(scene.DefaultLexicon(), asked, text); reply.Normalize(got) != reply.Normalize(want) {
					t.Errorf("%s %q: read %q by %s, want %q", asked, text, got, rule, want)
				}
			}
		}
	}
}

func FuzzAnswer(f *testing.F) {
	for asked, answers := range wordings {
		for _, replies := range answers {
			f.Add(asked, replies)
		}
	}
	f.Fuzz(func(t *testing.T, asked, text string) {
		if r := Answer(scene.DefaultLexicon(), asked, text); r.Rule == "" && r.Answer != text {
			t.Errorf("read %q by no rule", r.Answer)
		}
	})
}
