package english

import "testing"

func TestNumberOfNouns(t *testing.T) {
	for one, many := range map[string]string{
		"chair": "chairs", "bookshelf": "bookshelves", "box": "boxes", "couch": "couches", "vase": "vases",
		"mattress": "mattresses", "vanity": "vanities", "tray": "trays", "hoodie": "hoodies", "tv": "tvs",
		"ottoman": "ottomans", "person": "people", "canvas": "canvases", "shoe": "shoes", "stove": "stoves",
		"trash can": "trash cans", "chest of drawers": "chests of drawers",
	} {
		if Plural(one) != many || Plural(many) != many || Singular(many) != one || Singular(one) != one {
			t.Errorf("%q and %q give %q and %q", one, many, Plural(one), Singular(many))
		}
		if Be(one) != "is" || Be(many) != "are" {
			t.Errorf("got %q %s and %q %s", one, Be(one), many, Be(many))
		}
	}
	for noun, be := range map[string]string{"clothes": "are", "furniture": "is", "": "is"} {
		if Plural(noun) != noun || Singular(noun) != noun || Be(noun) != be {
			t.Errorf("%q gives %q, %q and %q", noun, Plural(noun), Singular(noun), Be(noun))
		}
	}
}
