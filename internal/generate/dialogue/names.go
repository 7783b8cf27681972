package dialogue

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/scene"
)

var (
	shells = english.NewSet("wall floor ceiling")
	men    = english.NewSet("man boy guy gentleman")
	women  = english.NewSet("woman girl lady")
	people = english.NewSet(`man boy guy gentleman woman girl lady person people child children kid baby toddler adult
		player skier surfer skater skateboarder snowboarder student spectator crowd rider driver passenger pedestrian
		batter catcher umpire pitcher worker chef couple family mother father tourist athlete officer policeman biker cyclist`)
	// parts belong to something else, so that they can neither be told apart by name nor be edited alone.
	parts = english.NewSet(`head face hair eye ear nose mouth lip neck arm hand finger leg foot feet knee paw hoof tail wing
		beak mane fur feather horn tusk trunk beard mustache skin body sleeve collar pocket button wheel tire windshield
		handle knob branch leaf leave stem roof frame logo letter word number label paint line shadow reflection edge`)
	// settings surround the things of a picture.
	settings = english.NewSet(`sky cloud ground grass field lawn street road sidewalk pavement crosswalk water ocean sea lake river
		beach shore sand snow dirt gravel hill hillside mountain air room kitchen bathroom bedroom town city park
		forest background wall floor ceiling yard runway court track path wave lot airport station zoo`)
	// stuff cannot be counted, so that one cannot ask after "an ice".
	stuff = english.NewSet(`ice straw hay food cheese pepperoni wine sauce meat bread rice broccoli lettuce spinach seaweed smoke
		foam wood metal mud coffee juice milk soup salad frosting icing graffiti moss bark concrete cement writing fruit luggage`)
	// kin lists names that annotators of pictures give to one and the same thing.
	kin = []english.Set{
		people,
		english.NewSet("car truck van suv taxi vehicle bus jeep trailer"),
		english.NewSet("shirt t-shirt jacket coat sweater sweatshirt top jersey vest blouse uniform suit dress clothe clothes"),
		english.NewSet("hat cap helmet"), english.NewSet("pants jeans shorts trousers"),
		english.NewSet("shoe sneaker boot sandal"), english.NewSet("bike bicycle motorcycle motorbike scooter"),
		english.NewSet("building house tower church store shop"), english.NewSet("tree bush plant shrub"),
		english.NewSet("pole post"), english.NewSet("boat ship sailboat"), english.NewSet("airplane plane jet aircraft"),
		english.NewSet("cup mug glass"), english.NewSet("plate dish tray bowl"), english.NewSet("rock stone boulder"),
		english.NewSet("fence gate railing"), english.NewSet("cow bull calf"), english.NewSet("sheep lamb goat"),
		english.NewSet("bird duck seagull pigeon"), english.NewSet("bag purse backpack handbag suitcase luggage"),
		english.NewSet("street road pavement"), english.NewSet("grass field lawn ground"), english.NewSet("water ocean sea lake"),
	}
)

// A noun is what the sampler knows of a label.
type noun struct {
	name    string // as written in a sentence
	head    string // its last word, in the singular
	single  bool   // it names one thing that can be counted
	vague   bool   // it does not say what the thing is
	fixed   bool   // a part of the building
	certain bool   // a room's annotation lists every one
	index   int
	rivals  []int8 // by another noun's index: 1 if confusable, -1 if not, 0 if not known yet
}

// names answers questions about labels, and remembers its answers. It is not safe for concurrent use.
type names struct {
	lexicon *scene.Lexicon
	nouns   map[nounKey]*noun
}

type nounKey struct {
	label   string
	picture bool
}

func newNames(lexicon *scene.Lexicon) *names {
	return &names{lexicon, map[nounKey]*noun{}}
}

// of describes a label of a scene. A picture's labels keep their own words, since the lexicon's
// synonyms are those of rooms.
func (n *names) of(label string, s *scene.Scene) *noun {
	key := nounKey{label, s.Picture != nil}
	if known := n.nouns[key]; known != nil {
		return known
	}
	name := n.lexicon.Name(label)
	if key.picture {
		name = strings.ToLower(label)
	}
	lower := strings.ToLower(name)
	n.nouns[key] = &noun{
		index: len(n.nouns), name: name, head: english.Singular(lower[strings.LastIndexByte(lower, ' ')+1:]),
		single: !english.IsPlural(strings.ToLower(label)) && !english.IsPlural(lower) && !english.IsMass(lower) &&
			!strings.Contains(label, " of ") && !strings.Contains(lower, " of "),
		vague: !n.lexicon.Nameable(label), fixed: n.lexicon.Structural(label), certain: !n.lexicon.Unreliable(label),
	}
	return n.nouns[key]
}

// confusable reports whether one thing could be called by both names.
func (n *names) confusable(a, b *noun) bool {
	if a == b {
		return true
	}
	if b.index >= len(a.rivals) {
		a.rivals = append(a.rivals, make([]int8, len(n.nouns)-len(a.rivals))...)
	}
	if a.rivals[b.index] == 0 {
		could := a.head == b.head || n.lexicon.Related(a.name, b.name) || n.lexicon.Related(b.name, a.name)
		for _, set := range kin {
			could = could || set[a.head] && set[b.head]
		}
		if a.rivals[b.index] = -1; could {
			a.rivals[b.index] = 1
		}
	}
	return a.rivals[b.index] > 0
}
