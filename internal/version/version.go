// Package version holds the release number, which every result's signature carries.
package version

const number = "0.2.0"

// String returns the release number.
func String() string { return number }
