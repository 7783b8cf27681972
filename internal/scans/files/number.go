package files

// WholeNumber converts an id that was stored as a floating-point number.
func WholeNumber(v float64) (int, bool) {
	if !(v >= -1<<53 && v <= 1<<53) {
		return 0, false
	}
	return int(v), float64(int(v)) == v
}
