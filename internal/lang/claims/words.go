package claims

import (
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
)

// Closed classes of words.
var (
	stops    = english.NewSet(". ! ? ; </s>")
	marks    = english.NewSet(", : ( )")
	articles = english.NewSet(`a an the this these those its their your some several many multiple various
		each every all both another any few numerous`)
	definite     = english.NewSet("the this these those its their each both")
	conjunctions = english.NewSet("and or nor plus")
	copulas      = english.NewSet("is are was were be been appears appear seems seem looks look")
	modals       = english.NewSet("can could may might will would should")
	relatives    = english.NewSet("which that")
	// Words that open a new clause.
	openers      = english.NewSet("while whereas but although though however where there")
	negations    = english.NewSet("no not without neither nor never lacks lack lacking absence devoid")
	hedges       = english.NewSet("may might possibly perhaps probably likely maybe appears appear seems seem presumably could")
	prepositions = english.NewSet(`of with without on in at to for from by into onto as like through throughout
		across opposite facing towards toward near beside behind above below under over between around against
		along alongside beneath underneath atop inside within upon next adjacent than during including`)
	properties = english.NewSet("color colour shape size")
	// Words that stand for a member of the class last spoken of.
	members = english.NewSet("one ones another other others second third fourth some each both")
)

// Verbs.
var (
	// Finite verbs, besides the copulas.
	verbs = english.NewSet(`has have sits sit stands stand rests rest lies lie hangs hang leans lean contains contain
		features includes include provides provide offers offer holds hold houses serves serve adds add allows allow
		leads lead creates create occupies occupy covers lines surrounds surround runs faces see find notice
		consists shows lets completes adorn adorns`)
	// Participles that follow the noun that they describe.
	participles = english.NewSet(`placed positioned located situated arranged mounted hanging hung attached
		scattered sitting standing resting lying leaning found installed suspended stacked tucked pushed present
		surrounded surrounding filled covered adorned decorated lined topped draped fixed stored kept spread
		providing offering adding creating allowing leading containing holding featuring serving making giving
		indicating suggesting letting furnished equipped made displayed flanked accompanied`)
	hanging = english.NewSet("mounted hanging hung hangs hang attached suspended fixed affixed installed pinned")
	// Participles that remark on a clause and place nothing.
	comments = english.NewSet(`providing offering adding creating allowing serving making giving indicating suggesting
		letting ensuring keeping helping`)
	draping = english.NewSet("draped thrown laid spread")
	// Verbs of a use to which a thing could be put.
	uses = english.NewSet(`store storing hold keep organize organizing placing place put hang wash washing dry drying
		display displaying prepare preparing dispose disposing watch watching read reading accommodate`)
)

// Names of classes that are often something else.
var (
	alsoVerbs = english.NewSet(`can stand stands step steps light lights frame frames block blocks switch stick sticks
		mirror mirrors shower iron tap vacuum mop sink seat seats screen scale sign picture vent dish ledge`)
	// In the singular these name an object only after an article or a number.
	needArticle = english.NewSet("light can stand step glass iron cardboard case block scale bar laundry frame")
	// Nouns that make the name before them a modifier, as in "shower area".
	heads = english.NewSet(`area areas space spaces room rooms storage option options purpose purposes need needs
		essentials supplies accessories items level height management disposal preparation
		arrangement layout placement decor decoration decorations facilities facility activities tasks use usage
		color colour material design style handle handles leg legs tiles covering coverings treatments
		access viewing setup section corner side nook equipment products holder system position`)
	// Nouns for a group, as in "a row of seats".
	groups = english.NewSet("pair set row rows group couple stack pile variety array collection number series lot total trio")
	// Nouns that are no class, but of which a sentence may speak.
	others = english.NewSet(`room space area areas kitchen bathroom bedroom office scene apartment object objects item
		items furniture appliances things belongings corner corners center centre middle side sides end entrance
		surface location locations spot decorations`)
)

// attribute returns what the word at i says of an object, or an empty value.
func (s sentence) attribute(i int) (kind Kind, value string) {
	if s.word(i) == "l" && s.word(i+1) != "shaped" && s.word(i+1) != "shape" {
		return "", ""
	}
	attribute, value := vocab.Strict.Read(s.word(i))
	return Kind(attribute), value
}
