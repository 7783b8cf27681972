package english

import (
	"maps"
	"testing"
)

func TestSynonyms(t *testing.T) {
	want := map[string]string{"gray": "gray", "grey": "gray", "red": "red"}
	if got := Synonyms("gray grey,\n\tred"); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
