package question

import (
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
)

// All nouns are listed in the singular.
var (
	// supports have both a top to put things on and room beneath.
	supports = english.NewSet(`table desk bed chair armchair couch sofa loveseat seat bench stool ottoman
		footstool footrest shelf bookshelf bookcase shelving counter countertop cabinet cupboard nightstand dresser
		stand cart piano vanity rack ledge sill windowsill tabletop desktop workbench futon recliner crib
		wardrobe island bar mantel tray box bin crate chest printer copier microwave refrigerator fridge
		mini-fridge minifridge stove oven washer dryer machine dishwasher suitcase pillow cushion blanket mattress
		book laptop drawer container hamper basket unit platform podium`)

	// fixtures lie flat against a wall, so nothing in the room is behind them.
	fixtures = english.NewSet(`window whiteboard blackboard chalkboard board picture painting poster photo
		photograph mirror map clock calendar artwork art sign switch outlet thermostat vent blind frame dispenser
		radiator heater fireplace pane`)

	// floorBound objects are built into the floor or lie flat on it, so nothing is below them.
	floorBound = english.NewSet("toilet bathtub tub bath shower stall door doorway doorframe entrance rug mat closet")

	// faces are the parts that have no "under".
	faces = english.NewSet("side back front top bottom surface head")

	// places are the room and its shell.
	places = english.NewSet(`room wall floor ceiling ground carpet kitchen bathroom bedroom office restroom
		classroom library hallway hall house apartment area space scene laundromat aisle lobby lounge nook alcove`)

	// parts name a region of something else.
	parts = english.NewSet(`corner side end edge top bottom back front middle center centre head foot base part
		portion left right rear surface half arm leg row pair set stack group pile piece trio line cluster roll`)

	things = english.NewSet(`object item thing furniture appliance device equipment fixture decoration structure
		instrument seating electronic door doorway doorframe entrance entry entryway exit stall closet shower bathtub tub bath toilet urinal
		sink basin faucet tap drain can trashcan wastebasket dustbin bucket trash garbage waste recycling storage
		monitor computer screen tv television keyboard mouse speaker tower pc cpu projector scanner phone
		telephone router modem camera cable cord wire charger controller remote console system stereo radio headphones
		tablet lamp lampshade light bulb chandelier fan conditioner purifier humidifier cooler fountain
		towel curtain drape shade rod rail railing banister handrail hook hanger holder handle knob doorknob lid cover
		paper tissue napkin soap shampoo toothbrush toothpaste brush plunger scale mat rug cloth washcloth sponge
		backpack bag purse briefcase luggage case clothes clothing coat jacket shirt hoodie sweater robe bathrobe
		hat cap shoe boot slipper sock pants scarf umbrella laundry sheet comforter duvet quilt linen bedding headboard
		toaster kettle pot pan maker blender cooker hood range burner freezer dish plate bowl cup mug bottle jar
		pitcher jug knife utensil food fruit coffee water tea soda plant flower vase tree pipe column pillar post pole
		beam stair staircase stairway step ladder partition divider panel cubicle booth locker safe mailbox mail
		file filing folder binder notebook magazine newspaper document envelope note pen pencil marker eraser stapler
		cutter shredder tape organizer easel guitar drum music toy doll bear animal dog cat ball balloon game
		bicycle bike treadmill dumbbell weight vacuum cleaner broom mop iron extinguisher alarm detector
		statue sculpture flag banner globe candle person man woman wheel caster armrest backrest liner trim
		baseboard receptacle disposal battery pad display station hatrack carton package glass tank kit tool
		night book love dining conference pool ping pong foosball tennis vending washing copy fax bulletin
		hand sound air fire power dry erase diaper changing cutting ironing living meeting work study
		medicine utility throw teddy bean beanbag bunk sewing exercise wash recycle accent swivel cube button heating movie
		keypad intercom dial hose shutter skateboard racket helmet glove wallet watch key clipboard coaster`)

	// qualifiers are the nouns above that only ever qualify another noun.
	qualifiers = english.NewSet(`filing night love dining conference ping pong vending washing copy dry erase changing
		cutting ironing living meeting work study utility throw bean sewing exercise wash recycle accent swivel sound air hand heating`)

	// adjectives are those that name no one colour.
	adjectives = english.NewSet(`dark light bright pale
		colored colorful multi-colored clear wooden wood metal metallic leather glass plastic cotton steel
		stainless porcelain ceramic marble granite velvet fabric cardboard aluminum wicker mesh chrome concrete brick
		round rectangular square circular oval triangular cylindrical curved oblong elliptical rectangle shaped flat
		flatscreen small large big little long short tall wide narrow thin thick low high huge tiny mini compact
		medium sized oversized full single double twin dual queen king standard plain modern old new empty open closed
		padded cushioned upholstered armless backless rolling folding folded sliding rotating wheeled framed patterned
		floral striped potted stuffed electric upright grand sectional comfortable soft hard solid plush shiny
		wall-mounted built-in sanitary decorative public main lone carpeted tiled hanging standing
		cushion flat-screen walk-in oversize watercolor portable spare`)

	// selectors pick one object from others of its class.
	selectors = english.NewSet(`other same similar identical first second third fourth last left right top bottom upper lower
		middle center central back front rear far near nearest closest farthest furthest leftmost rightmost left-most
		right-most left-hand right-hand opposite larger smaller taller shorter longer bigger darker lighter largest smallest
		tallest shortest longest biggest highest lowest only north south east west`)

	determiners = english.NewSet("the a an another each both either some no this these")
	adverbs     = english.NewSet("directly immediately just right slightly")

	// neutralVerbs say only that something is somewhere; postures also say how.
	neutralVerbs = english.NewSet("located placed positioned situated found seen kept visible present")
	postures     = english.NewSet(`sitting standing hanging lying laying resting leaning hung hanged mounted set stored
		installed attached affixed fixed tucked pushed stacked draped put`)
	// finiteVerbs maps a verb's base form to its participle.
	finiteVerbs = map[string]string{
		"sit": "sitting", "set": "sitting", "stand": "standing", "hang": "hanging",
		"lie": "lying", "lay": "lying", "rest": "resting",
	}
)

func isNoun(word string) bool {
	word = english.Singular(word)
	return supports[word] || fixtures[word] || places[word] || parts[word] || things[word]
}

func isAdjective(word string) bool {
	return adjectives[word] || vocab.Lenient.Name(vocab.Color, word) != ""
}

func isModifier(word string) bool {
	_, number := english.ParseNumber(word)
	return number || isAdjective(word) || selectors[word] ||
		strings.HasSuffix(word, "-shaped") || strings.HasSuffix(word, "-colored")
}
