package reply

import "testing"

func TestNumber(t *testing.T) {
	const count, far, area = "How many chairs are in this room?", "What is the distance between the sofa and the tv (in meters)?", "What is the size of this room?"
	for _, c := range []struct{ question, unit, reply, want string }{
		{count, "", "3", "3"},
		{count, "", "Twenty-one chairs.", "21"},
		{count, "", "three.\nRationale: There are 4 chairs.", "3"},
		{count, "", "There are 3 in the corner.", "3"},
		{count, "", "There are 3 chairs: two by the desk and one by the door.", "3"},
		{count, "", "I see 2 by the desk. Frame 7 shows 2 more. So there are 4 chairs.", "4"},
		{count, "", "There are 2. Wait, there are 3.", "3"},
		{count, "", "There are no chairs.", "0"},
		{count, "", "2 or 3", ""},
		{count, "", "At least 2.", ""},
		{count, "", "1 2 3 4", ""},
		{count, "", "Maybe 3.", ""},
		{count, "", "3. Or maybe 4.", ""},
		{count, "", "I cannot tell.", ""},
		{far, "", "About 150 cm.", "1.5"},
		{far, "", "1,5 m", "1.5"},
		{far, "", "half a metre", "0.5"},
		{far, "", "2 meters (6.6 feet)", "2"},
		{far, "", "6.6 feet (2 meters)", "2"},
		{far, "", "The sofa is 2 m long. The distance between the sofa and the tv is 1.2 m.", "1.2"},
		{far, "", "1-2 m", ""},
		{far, "", "between one and two meters", ""},
		{far, "", "12 square meters", ""},
		{"How long?", "cm", "5 feet 6 inches", "167.64"},
		{"How long?", "cm", "1.2m", "120"},
		{"How long?", "cm", "1,200 mm", "120"},
		{area, "m2", "4 m × 5 m = 20 m²", "20"},
		{area, "m2", "100 sq. ft", "9.290304"},
		{area, "m2", "It is 4 by 5 meters.", ""},
	} {
		if got, rule := Number(c.question, c.reply, c.unit); got != c.want || rule == "" {
			t.Errorf("%q: got %q by the rule %q, want %q", c.reply, got, rule, c.want)
		}
	}
}
