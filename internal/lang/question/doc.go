// Package question reads questions about rooms. [TypeOf], [IsYesOrNo], [AsksHowMany] and [Sought] say what
// kind any question is, and [ParseBare] finds those that ask about a whole class.
//
// [Parse] and its like take a spatial question apart: what is asked for, the relation, and the noun phrase
// that anchors it. Their grammar is small and their vocabulary closed, so what parses can be written back
// as correct English, and the rest is refused.
package question
