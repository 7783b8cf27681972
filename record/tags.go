package record

// Keys of [Probe.Tags] that one stage sets and another reads. A probe may have any others.
const (
	TypeTag = "type" // the question's type, such as "color" or "direction"
	PairTag = "pair" // in a verified pair, what differs between its sides: [ScenePair], [OppositePair], [EditPair] or [ViewPair]
	EditTag = "edit" // what was done to an edited scene, such as "remove"
	LookTag = "look" // how the frames of a clip were made: "drawn" or "painted"
	SetTag  = "set"  // the set that the probe belongs to, in a file of several
	FormTag = "form" // which of a generator's forms of question it has, such as "between"

	SuiteTag   = "suite"   // the suite that the probe was built for, where that is not frozen
	AbilityTag = "ability" // what a probe of a suite tests, such as "existence"
	TurnedTag  = "turned"  // the degrees by which a situated question's heading is turned from the first

	ClassTag    = "class"    // the class that an existence question asks about
	SamplerTag  = "sampler"  // how an existence question's absent classes were drawn
	TemplateTag = "template" // which wording an existence question has

	OrdersTag    = "orders"    // in which orders a question's options are shown
	RewordedTag  = "reworded"  // what made the wording, such as "llm"
	ReferenceTag = "reference" // "generated" where a description's references come from the scene graph

	AnswerTypeTag    = "answer_type"   // the type of a dialogue turn's answer, such as "yes_no"
	HallucinationTag = "hallucination" // the kind of hallucination that a dialogue turn invites
	ControlTag       = "control"       // "true" in a dialogue whose every turn has an answer
)

// The values of [PairTag].
const (
	ScenePair    = "scene"    // one question in two rooms
	OppositePair = "opposite" // opposite questions in one scene
	EditPair     = "edit"     // one question before and after an edit
	ViewPair     = "view"     // one question about different frames of one scan
)
