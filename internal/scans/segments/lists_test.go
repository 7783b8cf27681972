package segments

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

var usualSegments = []string{
	`{"segIndices":[0]}`,
	`{"params":{"a":[1]},"segIndices": [5753,5753,5753,57530,575,12,12,12,12,12,9999999,9999999,9999999,1],"v":1}`,
	`{"segIndices": [1000000, 1000001, 1000002, 1000003,1000004,  1000005, 7, 8, 9, 10, 11, 12, 13, 14, 15]}`,
	"{\"segIndices\": [" + strings.Repeat("\n                12,", 9) + "\n         3,\n4]}",
	"{\r\n\"segIndices\" : [\r\n  1,\r\n  22, 333\r\n]\r\n}\r\n",
}

func TestUsualSegmentsTakeTheFastPath(t *testing.T) {
	for _, text := range usualSegments {
		if !new(Reader).parse([]byte(text)) {
			t.Errorf("%q was left to the slow parser", text)
		}
	}
}

// FuzzSegments checks that whatever the fast parser accepts, encoding/json reads the same.
func FuzzSegments(f *testing.F) {
	for _, list := range []string{"", "1,", ",1", "1 2", "01", "-1", "1.5", "1e3", "12345678", "1,1,1,1,1,1,1,1,1,1,", "1:", "[1]",
		"1,1,1,1,1,1,1,1,1,10,11,01,12,13,14,15", "1,1,1,1,1,1,1,1,1,10,11,1:,12,13,14,15", "1,1,1,1,1,1,1,1,1,10,11,12 13,14,15,16"} {
		f.Add([]byte(`{"segIndices":[` + list + `]}`))
	}
	for _, text := range append([]string{`{"a":{"segIndices":[1]},"segIndices":[2]}`, `{"segIndices":[1]`}, usualSegments...) {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var fast Reader
		if !fast.parse(text) {
			return
		}
		var slow struct{ SegIndices []int }
		if err := json.Unmarshal(text, &slow); err != nil || !slices.Equal(fast.ids, slow.SegIndices) {
			t.Fatalf("fast %v; slow %v, %v", fast.ids, slow.SegIndices, err)
		}
	})
}
