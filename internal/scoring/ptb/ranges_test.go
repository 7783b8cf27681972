package ptb

import (
	"hash/crc32"
	"testing"
	"unicode"
)

// A Go with newer Unicode tables may give an old character another category. If this fails,
// TestCharactersMatchReference names the character, which belongs in reclassified.
func TestAlphanumericsDoNotDriftWithUnicode(t *testing.T) {
	var all []rune
	for r := rune(0x80); r <= unicode.MaxRune; r++ {
		if isAlphanumeric(r) {
			all = append(all, r)
		}
	}
	if sum := crc32.ChecksumIEEE([]byte(string(all))); len(all) != 48750 || sum != 0x83b778a7 {
		t.Errorf("with Unicode %s there are %d alphanumerics, of checksum %#x; the reference has others", unicode.Version, len(all), sum)
	}
}
