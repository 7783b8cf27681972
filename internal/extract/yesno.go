package extract

// YesNo returns "yes", "no" or "" for no answer, and the rule that decided.
func YesNo(text string) (answer, rule string) {
	if w := splitWords(Short(text)); len(w) > 0 && (w[0] == "yes" || w[0] == "no") {
		return w[0], "leading"
	}
	return "", "unparsed"
}
