package scene

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func TestRecordRoundTrip(t *testing.T) {
	for _, want := range sample().Scenes {
		text, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got Scene
		if err := json.Unmarshal(text, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s read as %+v, %v", text, got, err)
		}
	}
}

func TestRecordDefaults(t *testing.T) {
	var s Scene
	err := json.Unmarshal([]byte(`{"scene_id":"a","note":1,"objects":[{"id":4.0,"label":"None","min":[0,0,0],"max":[1,0,1],"rgb":[9.6,0,255],"front":null}]}`), &s)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal(s)
	want := `{"v":1,"scene_id":"a","vocabulary":"raw","complete":true,"objects":[{"id":4,"label":"None","min":[0,0,0],"max":[1,0,1],"rgb":[10,0,255]}]}`
	if string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestRecordErrors(t *testing.T) {
	const box = `"min":[0,0,0],"max":[1,1,1]`
	object := func(fields string) string { return `{"scene_id":"a","objects":[{` + fields + `}]}` }
	for text, want := range map[string]string{
		`{"v":3,"scene_id":"a","objects":{}}`: "version 3 is newer",
		`{"objects":[]}`:                      `no "scene_id"`,
		`{"scene_id":"a"}`:                    `a has no "objects"`,
		`{"scene_id":"a","complete":"no"}`:    `"complete" holds a JSON string; make it true or false`,

		object(`"label":"bed",` + box):                                           `objects[0]: "id" is missing`,
		object(`"id":1.5,"label":"bed",` + box):                                  "not whole",
		object(`"id":1,` + box):                                                  `object 1: no "label"`,
		object(`"id":1,"label":"bed","min":[0,0],"max":[1,1,1]`):                 `"min" has 2 numbers`,
		object(`"id":1,"label":"bed","min":[0,null,0],"max":[1,1,1]`):            `"min" holds null`,
		object(`"id":1,"label":"bed","min":[0,2,0],"max":[1,1,1]`):               `above "max" along y`,
		object(`"id":1,"label":"bed","rgb":[0.5,0.2,0],` + box):                  "0 to 255",
		object(`"id":1,"label":"bed","rgb":[256,0,0],` + box):                    "0 to 255",
		object(`"id":1,"label":"bed","front":[0,0],` + box):                      "points nowhere",
		object(`"id":1,"label":"bed",` + box + `},{"id":1,"label":"rug",` + box): "have the id 1",
	} {
		if err := json.Unmarshal([]byte(text), new(Scene)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
