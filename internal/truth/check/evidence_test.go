package check

import "testing"

func TestHeightHasNoNegativeZero(t *testing.T) {
	for metres, want := range map[float64]string{-0.004: "0.00", 0: "0.00", -0.006: "-0.01", 1.5: "1.50"} {
		if got := height(metres); got != want {
			t.Errorf("height(%v) = %s, want %s", metres, got, want)
		}
	}
}
