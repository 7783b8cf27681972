package segments

import (
	"encoding/json"
	"reflect"
	"testing"
)

var usualGroups = []string{
	`{"segGroups":[{"id":1,"label":"chair","segments":[1,2,3],"obb":{"centroid":[1,2,3]}},{"objectId":2,"segments":[],"label":"desk"}]}`,
	"{\"segGroups\": [{\r\n\"segments\" : [\r\n  10,\r\n  11\r\n],\"label\":\"a\",\"id\":0}]}",
}

func TestUsualGroupsTakeTheFastPath(t *testing.T) {
	for _, text := range usualGroups {
		if _, usual := new(Reader).parseGroups([]byte(text)); !usual {
			t.Errorf("%q was left to the slow parser", text)
		}
	}
}

// FuzzGroups checks that whatever the fast parser accepts, encoding/json reads the same.
func FuzzGroups(f *testing.F) {
	for _, entry := range []string{
		`"segments":"\u00000"`, `"segments":[1],"Segments":[2]`, `"label":"segments","segments":[1]`, `"a\"segments":[1],"segments":[2]`,
		`"segments":[1],"obb":{"segments":[2]}`, `"segments":[1],"segments":null`, `"segments":[[1]]`, `"segments":[1,]`, `"label":"a`,
		`"segments":[1],"Segments":null`, `"Segments":null,"segments":[1]`, `"Segments":"a","segments":[1]`,
	} {
		f.Add([]byte(`{"segGroups":[{` + entry + `}]}`))
	}
	for _, text := range usualGroups {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		fast, usual := new(Reader).parseGroups(text)
		if !usual {
			return
		}
		var slow groupsFile[segmentList]
		if err := json.Unmarshal(text, &slow); err != nil || !reflect.DeepEqual(fast, slow.SegGroups) {
			t.Fatalf("fast %v; slow %v, %v", fast, slow.SegGroups, err)
		}
	})
}
