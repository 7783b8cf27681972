package ground

// ColorOf returns the graph's name for a person's color word, "beige" for "tan", or "".
func ColorOf(word string) string { return attributeWords["color"][word] }

// Confusable reports whether two people may give these two colors, or shapes, to one object.
func Confusable(a, b string) bool { return nearValues(a, b) }
