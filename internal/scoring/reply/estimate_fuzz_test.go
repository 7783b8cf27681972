package reply

import (
	"math"
	"strconv"
	"testing"
)

func FuzzNumber(f *testing.F) {
	for i, seed := range []string{
		"3", "About 1.5 metres.", "5 ft 3 in (160 cm)", "two and a half", "1,200 sq ft", "3 x 4 = 12 m²", "Between 2-3, maybe 1e3", "There are none.",
		"1. It is 2 m.\n2. So the answer is 1/2 m", "3 chairs: two here and one there", "twenty-one. No, wait, a dozen", `6'2" or 1½ m`,
	} {
		f.Add("How long is the desk?", seed, uint8(i))
	}
	units := append(Units(), "")
	f.Fuzz(func(t *testing.T, question, text string, pick uint8) {
		unit := units[int(pick)%len(units)]
		answer, rule := Number(question, text, unit)
		if rule == "" {
			t.Errorf("read %q by no rule", answer)
		}
		if answer == "" {
			return
		}
		if v, err := strconv.ParseFloat(answer, 64); err != nil || math.IsNaN(v) || math.IsInf(v, 0) {
			t.Fatalf("%q is no finite number", answer)
		}
		if again, _ := Number(question, answer, unit); again != answer && len(answer) < 16 {
			t.Errorf("%q is read back as %q", answer, again)
		}
	})
}
