package english

import (
	"slices"
	"strings"
)

var (
	mass = NewSet(`furniture equipment clothing luggage laundry trash garbage paper water soap food
		bedding seating shelving artwork art wood glass tape mail lighting storage detergent shampoo
		toothpaste dirt clutter decor`)
	pluralOnly = NewSet("clothes pants jeans shorts scissors pliers headphones")
	// Singular nouns that end like a plural and take "es".
	singularInS = NewSet("canvas lens gas atlas bus cactus thermos trellis abacus iris")
	// Nouns whose final "e" the rules for "ies" and "ches" would take off.
	keepsE = NewSet("hoodie cookie movie tie pie beanie niche cache axe")

	// Endings, singular then plural, that also hold in a compound such as "bookshelf".
	irregularEndings = [][2]string{
		{"shelf", "shelves"}, {"knife", "knives"}, {"leaf", "leaves"}, {"half", "halves"},
		{"scarf", "scarves"}, {"loaf", "loaves"}, {"foot", "feet"}, {"tooth", "teeth"},
		{"mouse", "mice"}, {"person", "people"}, {"child", "children"}, {"woman", "women"},
		{"tomato", "tomatoes"}, {"potato", "potatoes"},
	}
)

// split cuts a compound around the word that carries its number: the last, or the last before "of".
func split(noun string) (before, word, after string) {
	if i := strings.Index(noun, " of "); i >= 0 {
		noun, after = noun[:i], noun[i:]
	}
	i := strings.LastIndexByte(noun, ' ') + 1
	return noun[:i], noun[i:], after
}

func endsIn(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// IsMass reports whether the noun cannot be counted, like "furniture" or "toilet paper".
func IsMass(noun string) bool {
	_, word, _ := split(noun)
	return mass[word]
}

// IsPlural reports whether the noun takes a plural verb.
func IsPlural(noun string) bool {
	_, word, _ := split(noun)
	return pluralOnly[word] || singular(word) != word
}

// Singular returns the singular of a noun. One that is singular already, or has none, is unchanged.
func Singular(noun string) string {
	before, word, after := split(noun)
	return before + singular(word) + after
}

func singular(word string) string {
	for _, pair := range irregularEndings {
		if stem, ok := strings.CutSuffix(word, pair[1]); ok {
			return stem + pair[0]
		}
	}
	switch {
	case word == "men":
		return "man"
	case len(word) < 3, pluralOnly[word], singularInS[word], endsIn(word, "ss", "us", "is", "'s"):
		return word
	case keepsE[word[:len(word)-1]]:
		return strings.TrimSuffix(word, "s")
	case endsIn(word, "ies"):
		return word[:len(word)-3] + "y"
	case endsIn(word, "sses", "shes", "ches", "xes"), singularInS[strings.TrimSuffix(word, "es")]:
		return word[:len(word)-2]
	}
	return strings.TrimSuffix(word, "s")
}

// Plural returns the plural of a noun. One that is plural already, or cannot be counted, is unchanged.
func Plural(noun string) string {
	if noun == "" || IsPlural(noun) || IsMass(noun) {
		return noun
	}
	before, word, after := split(noun)
	return before + plural(word) + after
}

func plural(word string) string {
	for _, pair := range irregularEndings {
		if stem, ok := strings.CutSuffix(word, pair[0]); ok {
			return stem + pair[1]
		}
	}
	switch {
	case word == "man":
		return "men"
	case endsIn(word, "s", "sh", "ch", "x", "z"):
		return word + "es"
	case endsIn(word, "y") && !endsIn(word, "ay", "ey", "oy", "uy"):
		return word[:len(word)-1] + "ies"
	}
	return word + "s"
}
