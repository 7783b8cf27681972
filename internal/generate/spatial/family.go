package spatial

// The question types.
const (
	direction   = "direction"
	containment = "containment"
	contact     = "contact"
	distance    = "distance"
	color       = "color"
	shape       = "shape"
	size        = "size"
	comparison  = "comparison"
	quantity    = "quantity"
)

// Types returns the types of question that can be made.
func Types() []string {
	return []string{direction, containment, contact, distance, color, shape, size, comparison, quantity}
}

// A reply is the sort of answer that a family wants.
type reply int

const (
	anyClass reply = iota // the name of any class
	anyValue              // a colour, a shape or a number
	twoWay                // one of two words
	twoNamed              // one of two classes that the question names
)

// closed reports whether a coin could answer.
func (r reply) closed() bool { return r == twoWay || r == twoNamed }

// A family is one form of question, with its opposite if it has one.
//
// In a template, {A}, {B} and {C} are class names, [x|y] is x in the question and y in its opposite,
// and <x or y> offers its options in either order.
type family struct {
	name, kind string
	reply      reply
	templates  []string
}

var (
	besideFront = &family{"beside", direction, anyClass, []string{
		"As you face the front of the {A}, what object is next to it on your [left|right]?",
		"Stand in front of the {A} and look at it. What object is just to the [left|right] of it?",
		"You are looking at the front of the {A}. What object is beside it, to your [left|right]?",
		"If you look at the {A} from the front, which object is beside it on your [left|right]?",
	}}
	frontOrBack = &family{"front", direction, anyClass, []string{
		"What object is just [in front of|behind] the {A}, going by the way the {A} faces?",
		"Which object is close to the [front|back] of the {A}?",
		"What object is near the {A}, on its [front|back] side?",
	}}
	overOrUnder = &family{"above", direction, anyClass, []string{
		"What object is [above|under] the {A}?",
		"Which object is directly [above|below] the {A}?",
		"What object can be found [over|beneath] the {A}?",
	}}
	anyAbove = &family{"any-above", direction, twoWay, []string{
		"Is there {an A} above the {B}?", "Is there {an A} directly over the {B}?",
	}}
	anyUnder = &family{"any-under", direction, twoWay, []string{
		"Is there {an A} under the {B}?", "Is there {an A} directly below the {B}?",
	}}
	viewerLeft  = &family{"viewer-left", direction, anyClass, viewerTemplates("left")}
	viewerRight = &family{"viewer-right", direction, anyClass, viewerTemplates("right")}
	viewerSide  = &family{"viewer-side", direction, twoWay, []string{
		"You are standing by the {A}, [facing|with your back to] the {B}. Is the {C} on your <left or right>?",
		"If you stand at the {A} and [face|face away from] the {B}, is the {C} to your <left or right>?",
		"Standing by the {A} and looking [toward|away from] the {B}, do you have the {C} on your <left or right>?",
		"I am at the {A}, [facing|with my back to] the {B}. Is the {C} to my <left or right>?",
	}}
	frontSide = &family{"side", direction, twoWay, []string{
		"As you face the front of the {A}, is the {B} to the <left or right> of it?",
		"Stand in front of the {A} and look at it. Is the {B} on your <left or right>?",
		"If you look at the {A} from the front, is the {B} to your <left or right>?",
	}}
	between = &family{"between", direction, anyClass, []string{
		"What object is between the {A} and the {B}?",
		"Which object is in between the {B} and the {A}?",
	}}

	contents = &family{"contents", containment, anyClass, []string{
		"What object is in the {A}?", "What is inside the {A}?", "What does the {A} have in it?",
	}}
	container = &family{"container", containment, anyClass, []string{
		"What is the {A} in?", "What is the {A} inside of?", "Which object has the {A} in it?",
	}}
	anyInside = &family{"any-inside", containment, twoWay, []string{
		"Is there {an A} in the {B}?", "Is there {an A} inside the {B}?", "Does the {B} have {an A} in it?",
	}}

	stacked = &family{"on", contact, anyClass, []string{
		"What is [on top of the {A}|the {A} on top of]?",
		"What is [resting on the {A}|the {A} resting on]?",
		"What is [sitting on the {A}|the {A} sitting on]?",
	}}
	anyOn = &family{"any-on", contact, twoWay, []string{
		"Is there {an A} on the {B}?", "Is there {an A} resting on the {B}?", "Does the {B} have {an A} on it?",
	}}

	nextTo = &family{"near", distance, anyClass, []string{
		"What object is near the {A}?", "Which object is close to the {A}?", "Name an object that is very close to the {A}.",
	}}
	anyNear = &family{"any-near", distance, twoWay, []string{
		"Is there {an A} near the {B}?", "Is there {an A} close to the {B}?", "Can you find {an A} near the {B}?",
	}}
	closer = &family{"closer", distance, twoNamed, []string{
		"Which is [closer to|farther from] the {A}, <the {B} or the {C}>?",
		"Is <the {B} or the {C}> [nearer to|farther from] the {A}?",
		"If you are at the {A}, which is [closer|farther away], <the {B} or the {C}>?",
	}}

	colorOf = &family{"color", color, anyValue, []string{
		"What color is the {A}?", "What is the color of the {A}?", "What is the main color of the {A}?",
	}}
	colorOfClosest = &family{"color-closest", color, anyValue, []string{
		"What color is the {A} [closest to|farthest from] the {B}?",
		"What is the color of the {A} that is [nearest to|farthest from] the {B}?",
	}}
	shapeOf = &family{"shape", shape, anyValue, []string{
		"What shape is the {A}?", "What is the shape of the {A}?", "What shape does the {A} have?",
	}}
	sizeOf = &family{"size", size, twoWay, []string{
		"Is the {A} in this room a <large or small> one?",
		"Compared with a typical {A}, is the one in this room <large or small>?",
		"As {As} go, is the one here <large or small>?",
	}}

	taller = &family{"taller", comparison, twoNamed, []string{
		"Which is [taller|shorter], <the {A} or the {B}>?",
		"Which measures [more|less] from bottom to top, <the {A} or the {B}>?",
		"Is <the {A} or the {B}> the [taller|shorter] object?",
	}}
	larger = &family{"larger", comparison, twoNamed, []string{
		"Which is [larger|smaller], <the {A} or the {B}>?",
		"Which object is [bigger|smaller] overall, <the {A} or the {B}>?",
		"Is <the {A} or the {B}> [bigger|smaller]?",
	}}
	moreOf = &family{"more", comparison, twoNamed, []string{
		"Are there [more|fewer] <{As} or {Bs}> in the room?",
		"Which does this room have [more|fewer] of, <{As} or {Bs}>?",
	}}

	howMany = &family{"count", quantity, anyValue, []string{
		"How many {As} are in the room?", "How many {As} are there?", "What is the number of {As} in this room?",
	}}
)

func viewerTemplates(side string) []string {
	return []string{
		"You are standing by the {A}, [facing|with your back to] the {B}. What is the nearest object on your " + side + "?",
		"If you stand at the {A} and [face|face away from] the {B}, which object is closest on your " + side + "?",
		"I am at the {A}, looking [toward|away from] the {B}. What is the closest object to my " + side + "?",
	}
}
