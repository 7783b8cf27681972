package reply

// The rules by which an answer is read. docs/replies.md describes each.
const (
	ruleLetter    = "letter"
	ruleOption    = "option"
	ruleStated    = "stated"
	ruleCorrected = "corrected"
	ruleLeading   = "leading"
	ruleClosing   = "closing"
	ruleVerdict   = "verdict"
	ruleConcluded = "concluded"

	// These are weak: they infer an answer that the reply does not give outright.
	ruleMention  = "mention"
	ruleNegation = "negation"
	rulePresence = "presence"
	ruleRestated = "restated"

	// These give no answer.
	ruleEmpty      = "empty"
	ruleTruncated  = "truncated"
	ruleAbstained  = "abstained"
	ruleAmbiguous  = "ambiguous"
	ruleConflict   = "conflict"
	ruleOutOfRange = "out-of-range"
	ruleUnparsed   = "unparsed"
)

// Weak reports whether a rule infers an answer that the reply does not give outright, and so errs most often.
func Weak(rule string) bool {
	return rule == ruleMention || rule == ruleNegation || rule == rulePresence || rule == ruleRestated
}

// The rules that a reader of short text shares with this package.
const (
	Leading   = ruleLeading
	Verdict   = ruleVerdict
	Declined  = ruleAbstained
	Ambiguous = ruleAmbiguous
	Unparsed  = ruleUnparsed
)
