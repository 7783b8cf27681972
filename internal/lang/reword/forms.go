package reword

import "slices"

// rules are tried in order. Each gives questions of another syntax, and then sentences that embed the question.
var rules = slices.Concat(propertyRules, placeRules, countRules, eitherRules, yesNoRules, generalRules)

var propertyRules = []rule{
	newRule(Room, `{wh} {property} {be} {np}|what is the {property} of {np}|{np} {be} what {property}`,
		`what {property} {is} {np}?|what is the {property} of {np}?|which {property} {is} {np}?|{np} {is} what {property}?|
		what {property} {does} {np} have?|name the {property} of {np}.|identify the {property} of {np}.`,
		`say what {property} {np} {is}.`),
	newRule(Room, `{wh} {property} (?:of )?{noun} {be} (?:{posture} )?{pp}`,
		`what is the {property} of the {noun} {posture} {pp}?|what {property} {be} the {noun} that {be} {posture} {pp}?|
		name the {property} of the {noun} {posture} {pp}.|the {noun} {posture} {pp} {be} what {property}?|
		identify the {property} of the {noun} that {be} {posture} {pp}.`, ``),
	newRule(Room, `what {be} {np} made (?:out )?of`,
		`{np} {is} made of what?|of what {is} {np} made?|what {is} {np} made from?|what {is} {np} made out of?`,
		`say what {np} {is} made of.|tell me what {np} {is} made from.`),
}

var placeRules = []rule{
	newRule(Room, `where {be} {np}(?: {located})?|where can {np} be found|where can (?:I|you) find {np}`,
		`where can {np} be found?|what is the location of {np}?|where {is} {np} situated?|{np} {is} located where?|
		in what place {is} {np}?|give the location of {np}.|where would I find {np}?|what is the position of {np}?`,
		`describe where {np} {is}.`),
	newRule(Room, `where {be} {np} {posture}`,
		`{np} {is} {posture} where?|in what place {is} {np} {posture}?|whereabouts {is} {np} {posture}?|in which spot {is} {np} {posture}?`,
		`describe where {np} {is} {posture}.|say where {np} {is} {posture}.`),
	newRule(Room, `(?:on|to|at) {wh} side of {simple} {be} {np}(?: {located})?|{wh} side of {simple} {be} {np}(?: {located})? on`,
		`{np} {be} on which side of {simple}?|which side of {simple} {be} {np} on?|on which side of {simple} can {np} be found?|
		on what side of {simple} {be} {np} situated?|on which side of {simple} would I find {np}?`,
		`say which side of {simple} {np} {be} on.`),
	newRule(Room, `(?:what|{wh} (?:object|item)) (?:is|can be found|can be seen)(?: there| {located})? {pp}|{pp} is what`,
		`what can be found {pp}?|which object is {pp}?|what is located {pp}?|what is there {pp}?|what item is situated {pp}?|
		name the object that is {pp}.|what would I find {pp}?`, `say what is {pp}.`),
	newRule(Room, `(?:what|{wh} (?:object|item)) is (?:{posture} {pp}|{nearest})`,
		`which object is {posture} {pp}{nearest}?|what item is {posture} {pp}{nearest}?|what is it that is {posture} {pp}{nearest}?|
		name the object that is {posture} {pp}{nearest}.|identify the item {posture} {pp}{nearest}.`, `say what is {posture} {pp}{nearest}.`),
	newRule(Room, `(?:what|{wh} (?:object|item)) {finite} {pp}`,
		`which object {finite} {pp}?|what item {finite} {pp}?|what is it that {finite} {pp}?|name the object that {finite} {pp}.|
		identify the item that {finite} {pp}.`, `say what {finite} {pp}.`),
	newRule(Room, `(?:what|{wh} (?:object|item)) {be} {np} (?:{posture} )?{prep}|{simple} {be} (?:{posture} )?{prep} what(?: object)?`,
		`{np}{simple} {is} {posture} {prep} what?|what {is} {np}{simple} {posture} {prep}?|which object {is} {np}{simple} {posture} {prep}?|
		name the object that {np}{simple} {is} {posture} {prep}.|{np}{simple} {is} {posture} {prep} which item?|
		what is it that {np}{simple} {is} {posture} {prep}?`, `say what {np}{simple} {is} {posture} {prep}.`),
	newRule(Room, `what (?:type|kind) of {noun} {be} (?:{posture} )?{pp}`,
		`which kind of {noun} {be} {posture} {pp}?|what sort of {noun} can be found {posture} {pp}?|name the type of {noun} that {be} {posture} {pp}.|
		identify the kind of {noun} {posture} {pp}.|what type of {noun} would I find {posture} {pp}?`, ``),
	newRule(Room, `(?:in )?{wh} (?:direction|way) {modal} I {go} (?:if I want(?:ed)? to|in order to|to) {clause}`,
		`to {clause}, which way {modal} I {go}?|in what direction {modal} I {go} to {clause}?|which way {modal} I {go} in order to {clause}?|
		if I want to {clause}, in which direction {modal} I {go}?|I want to {clause}. Which way {modal} I {go}?`,
		`tell me which way to {go} to {clause}.`),
}

var countRules = []rule{
	newRule(Room, `how many {noun} (?:are there(?: {pp})?|(?:are )?(?:{located} )?{pp})`,
		`what is the number of {noun} {pp}?|count the {noun} {pp}.|there are how many {noun} {pp}?|how many {noun} can be found {pp}?|
		how many {noun} are there {pp}?|give the number of {noun} {pp}.|what is the total number of {noun} {pp}?`,
		`say how many {noun} there are {pp}.`),
	newRule(Room, `how many {noun} are (?P<doing>\w+(?:ing|ed) .+)`,
		`what is the number of {noun} {doing}?|count the {noun} that are {doing}.|there are how many {noun} {doing}?|
		give the number of {noun} that are {doing}.|what is the total number of {noun} {doing}?`, ``),
	newRule(Room, `how many {noun} (?P<doing>(?:surround|sit|stand|hang|face|lie|have) .+)`,
		`what is the number of {noun} that {doing}?|count the {noun} that {doing}.|give the number of {noun} that {doing}.|
		how many {noun} are there that {doing}?`, `say how many {noun} {doing}.`),
	newRule(Room, `how many {noun} (?P<helper>can|could|would) I {clause}`,
		`what is the number of {noun} that I {helper} {clause}?|count the {noun} that I {helper} {clause}.|
		give the number of {noun} that I {helper} {clause}.|how many {noun} in total {helper} I {clause}?`,
		`tell me how many {noun} I {helper} {clause}.`),
}

var eitherRules = []rule{
	newRule(Room, `which(?: one| object)? is (?P<degree>\w+er(?: overall| (?:to|from) [\w ]+)?)[,;:] (?P<a>the [\w ]+) or (?P<b>the [\w ]+)`,
		`which of them is {degree}: {a} or {b}?|which is {degree}, {b} or {a}?|is it {a} or {b} that is {degree}?|
		of {a} and {b}, which is {degree}?`, `say whether {a} or {b} is {degree}.|decide which is {degree}: {a} or {b}.`),
	newRule(Room, `is (?P<a>the \w+(?: \w+)?) or (?P<b>the \w+(?: \w+)?) (?P<degree>(?:clos|near|farth|furth)er (?:to|from) [\w ]+)`,
		`which is {degree}, {a} or {b}?|is {b} or {a} {degree}?|is it {a} or {b} that is {degree}?|of {a} and {b}, which is {degree}?`,
		`say whether {a} or {b} is {degree}.`),
	newRule(Room, `which does this room have (?P<degree>more|fewer) of, (?P<a>[\w ]+) or (?P<b>[\w ]+)`,
		`are there {degree} {a} or {b} in this room?|does this room have {degree} {a} or {b}?|does the room contain {degree} {b} or {a}?`,
		`say whether this room has {degree} {a} or {b}.|decide whether there are {degree} {b} or {a} in the room.`),
	newRule(Room, `is {np} (?P<list>(?:round|square|rectangular|oval), \w+,? or \w+)`,
		`which is {np}: {list}?|would you say that {np} is {list}?`,
		`say whether {np} is {list}.|decide whether {np} is {list}.|determine whether {np} is {list}.`),
}

var yesNoRules = []rule{
	newRule(Room, `(?:{be} there|can you see|do you see|have you noticed) {some} in th(?:e|is) room|does th(?:e|is) room (?:contain|have) {some}`,
		`{is} there {some} in the room?|does the room contain {some}?|can {some} be found in the room?|does this room have {some}?|
		{is} {some} present in the room?|in this room, {is} there {some}?|can you find {some} in the room?`,
		`say whether the room contains {some}.`),
	newRule(Room, `{be} there {some} {pp}`,
		`can {some} be found {pp}?|{is} {some} located {pp}?|{pp}, {is} there {some}?|{is} {some} present {pp}?|would I find {some} {pp}?`,
		`say whether there {is} {some} {pp}.`),
	newRule(General, `{be} {np} {state} or {other}`,
		`{is} {np} {other} or {state}?|which {is} {np}: {state} or {other}?|would you say that {np} {is} {state} or {other}?`,
		`say whether {np} {is} {state} or {other}.|decide whether {np} {is} {other} or {state}.|determine whether {np} {is} {state} or {other}.`),
	newRule(Room, `{be} {np} (?P<said>open|closed|empty|full|round|square|rectangular)|{be} {simple} (?P<said>`+place+` (?:me|my \w+|the \w+))`,
		`is it true that {np}{simple} {is} {said}?|would you say that {np}{simple} {is} {said}?|is it the case that {np}{simple} {is} {said}?`,
		`say whether {np}{simple} {is} {said}.|determine whether {np}{simple} {is} {said}.`),
	newRule(Room, `can I {clause}`,
		`am I able to {clause}?|is it possible for me to {clause}?|would I be able to {clause}?|is it true that I can {clause}?`,
		`tell me whether I can {clause}.|say whether I am able to {clause}.`),
	newRule(Room, `am I {clause}`,
		`is it true that I am {clause}?|would you say that I am {clause}?|is it the case that I am {clause}?`,
		`tell me whether I am {clause}.|say whether I am {clause}.`),
	newRule(Room, `do I {clause}`,
		`is it true that I {clause}?|would you say that I {clause}?|is it the case that I {clause}?`,
		`tell me whether I {clause}.|say whether I {clause}.`),
}

var generalRules = []rule{
	newRule(General, `which of (?P<set>(?:these|the following)(?: \w+s)?) {predicate}`,
		`which one of {set} {predicate}?|of {set}, which {predicate}?|among {set}, which one {predicate}?|from {set}, pick the one that {predicate}.`,
		`identify which of {set} {predicate}.|determine which of {set} {predicate}.`),
	newRule(General, `which (?:{predicate}|(?P<instance>is an? [\w -]+))`,
		`which one {predicate}{instance}?|which of these {predicate}{instance}?|which option {predicate}{instance}?|
		pick the one that {predicate}{instance}.|identify the option that {predicate}{instance}.`, ``),
	newRule(General, `which one {predicate}`, `which {predicate}?|pick the one that {predicate}.`,
		`identify which one {predicate}.|determine which one {predicate}.|say which one {predicate}.`),
	newRule(General, `{wh} {noun} {predicate}`,
		`what {noun} {predicate}?|which {noun} {predicate}?|identify the {noun} that {predicate}.|name the {noun} that {predicate}.`,
		`determine which {noun} {predicate}.|say which {noun} {predicate}.|indicate which {noun} {predicate}.`),
	newRule(General, `what is {measure}`, `{measure} is what?|give {measure}.|identify {measure}.|state {measure}.|determine {measure}.`, ``),
	newRule(General, `{wh} (?:kind|type) of {noun} is this`,
		`this is what kind of {noun}?|what sort of {noun} is this?|which type of {noun} is this?|what kind of {noun} is this?`,
		`identify what type of {noun} this is.|say which kind of {noun} this is.`),
	newRule(General, `(?P<asked>what|which \w+) do {np} have in common`,
		`{np} have {asked} in common?|{asked} do {np} share?|{asked} is common to {np}?`,
		`identify {asked} {np} have in common.|say {asked} {np} share.`),
	newRule(General, `(?P<asked>what|which \w+) does {np} {verb}`, `{np} {verb}s {asked}?`,
		`identify {asked} {np} {verb}s.|say {asked} {np} {verb}s.|determine {asked} {np} {verb}s.|indicate {asked} {np} {verb}s.`),
	newRule(General, `does {simple} {verb} {rest}`, `would you say that {simple} {verb}s {rest}?`,
		`say whether {simple} {verb}s {rest}.|decide whether {simple} {verb}s {rest}.|determine whether {simple} {verb}s {rest}.|
		indicate whether {simple} {verb}s {rest}.`),
	newRule(General, `(?P<asked>(?:what|which)(?: \w+)?) (?P<helper>can|could|would|should|will) (?P<who>I|you|[A-Z]\w+(?: and [A-Z]\w+)?) {clause}`, ``,
		`identify {asked} {who} {helper} {clause}.|say {asked} {who} {helper} {clause}.|determine {asked} {who} {helper} {clause}.|
		indicate {asked} {who} {helper} {clause}.|do you know {asked} {who} {helper} {clause}?`),
	newRule(General, `(?:select|identify|choose) (?P<target>the .+)`,
		`choose {target}.|pick {target}.|identify {target}.|select {target}.|which is {target}?|which option is {target}?`, ``),
	newRule(General, `complete (?P<target>the (?:sentence|statement|text))(?P<aim> so that .+)?`,
		`finish {target}{aim}.|fill in the blank in {target}{aim}.|which option completes {target}{aim}?|
		how should {target} be completed{aim}?|choose what completes {target}{aim}.`, ``),
}
