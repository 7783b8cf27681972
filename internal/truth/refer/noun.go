package refer

import (
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/scene"
)

// A Noun is what a label says of the thing that bears it.
type Noun struct {
	Name    string // as written in a sentence
	Head    string // its last word, in the singular and in lower case
	Single  bool   // it names one thing that can be counted
	Vague   bool   // it does not say what the thing is
	Shell   bool   // a wall, floor or ceiling
	Fixed   bool   // a part of the building
	Certain bool   // a room's annotation lists every one

	index  int    // among the nouns of its [Names]
	rivals []int8 // by another noun's index: 1 if confusable, -1 if not, 0 if not known yet
}

// Of describes the label of an object in a room.
func Of(l *scene.Lexicon, label string) *Noun { return newNoun(l, label, l.Name(label)) }

func newNoun(l *scene.Lexicon, label, name string) *Noun {
	lower := strings.ToLower(name)
	several := func(words string) bool { return english.IsPlural(words) || strings.Contains(words, " of ") }
	return &Noun{
		Name: name, Head: english.Singular(lower[strings.LastIndexByte(lower, ' ')+1:]),
		Single: !several(strings.ToLower(label)) && !several(lower) && !english.IsMass(lower),
		Vague:  !l.Nameable(label), Shell: l.Shell(label), Fixed: l.Structural(label), Certain: !l.Unreliable(label),
	}
}

// Noticeable reports whether the object is at least 30 cm long. A smaller one of a poorly annotated class
// may well have a twin that nobody annotated.
func Noticeable(o *scene.Object) bool {
	return o.LongestSide() >= 0.3
}

// CanName reports whether a question may call the object of a room by the noun, where nothing else fits the words.
func (n *Noun) CanName(o *scene.Object) bool {
	return n.Single && !n.Vague && !n.Shell && o.Min != o.Max && (n.Certain || Noticeable(o))
}

// Person reports whether the noun names people.
func (n *Noun) Person() bool { return people[n.Head] }

var (
	people = english.NewSet(`man boy guy gentleman woman girl lady person people child children kid baby toddler adult
		player skier surfer skater skateboarder snowboarder student spectator crowd rider driver passenger pedestrian
		batter catcher umpire pitcher worker chef couple family mother father tourist athlete officer policeman biker cyclist`)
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

// Names gives one [Noun] for each label, and remembers which are confusable. It is not safe for concurrent use.
type Names struct {
	Lexicon *scene.Lexicon
	nouns   map[nounKey]*Noun
}

type nounKey struct {
	label   string
	picture bool
}

// NewNames returns names that read labels by the lexicon.
func NewNames(l *scene.Lexicon) *Names { return &Names{l, map[nounKey]*Noun{}} }

// Of describes a label of a scene. A picture's labels keep their own words, since the lexicon's
// synonyms are those of rooms.
func (n *Names) Of(label string, s *scene.Scene) *Noun {
	key := nounKey{label, s.Picture != nil}
	if n.nouns[key] == nil {
		name := n.Lexicon.Name(label)
		if key.picture {
			name = strings.ToLower(label)
		}
		noun := newNoun(n.Lexicon, label, name)
		noun.index, n.nouns[key] = len(n.nouns), noun
	}
	return n.nouns[key]
}

// Confusable reports whether one thing could be called by both nouns, which must come from [Names.Of].
// It is wider than [Possible], for questions that turn on a thing being gone, and for labels that the lexicon
// lacks: nouns also match if they end in the same word, or are kin, as "cup" and "glass" are.
func (n *Names) Confusable(a, b *Noun) bool {
	if b.index >= len(a.rivals) {
		a.rivals = append(a.rivals, make([]int8, len(n.nouns)-len(a.rivals))...)
	}
	if a.rivals[b.index] == 0 {
		a.rivals[b.index] = -1
		if a.Head == b.Head || Match(n.Lexicon, a.Name, b.Name) >= Possible ||
			slices.ContainsFunc(kin, func(set english.Set) bool { return set[a.Head] && set[b.Head] }) {
			a.rivals[b.index] = 1
		}
	}
	return a.rivals[b.index] > 0
}
