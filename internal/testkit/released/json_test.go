package released

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// walk visits every value in a stream of JSON documents. Its place counts documents and list items; its key does not.
func walk(t *testing.T, text string, visit func(place, key string, value any)) {
	t.Helper()
	var descend func(place, key string, value any)
	descend = func(place, key string, value any) {
		visit(place, key, value)
		switch value := value.(type) {
		case map[string]any:
			for name, child := range value {
				field := name
				if key == ".skipped" { // counts by reason, and a reason appears only when a generator meets it
					field = "REASON"
				}
				descend(place+"."+name, key+"."+field, child)
			}
		case []any:
			for i, child := range value {
				descend(fmt.Sprintf("%s[%d]", place, i), key+"[]", child)
			}
		}
	}
	stream := json.NewDecoder(strings.NewReader(text))
	for n := 1; stream.More(); n++ {
		var document any
		check(t, stream.Decode(&document))
		descend(fmt.Sprint("record ", n), "", document)
	}
}

// keys returns each key with each type that it has.
func keys(t *testing.T, text string) facts {
	t.Helper()
	all := facts{}
	walk(t, text, func(_, key string, value any) { all[fmt.Sprintf("%s (%T)", key, value)] = "a key" })
	return all
}

// values returns everything that the documents say.
func values(t *testing.T, text string) facts {
	t.Helper()
	all := facts{}
	walk(t, text, func(place, _ string, value any) {
		switch value := value.(type) {
		case map[string]any:
		case []any:
			all[place] = fmt.Sprint("a list of ", len(value))
		default:
			all[place] = fmt.Sprintf("%#v", value)
		}
	})
	return all
}

const sampleRecords = `{"id":"a","answers":["red","blue"],"tags":{"n":1}}
{"id":"b"}`

func TestLostKeysAreFound(t *testing.T) {
	tryEdits(t, sampleRecords, func(before, after string) []string { return broken(keys(t, before), keys(t, after)) }, []edit{
		{`"n"`, `"count"`, true},
		{`1`, `"1"`, true},
		{`["red","blue"]`, `"red"`, true},
		{`1`, `2,"more":true`, false},
	})
}

func TestLostValuesAreFound(t *testing.T) {
	tryEdits(t, sampleRecords, func(before, after string) []string { return broken(values(t, before), values(t, after)) }, []edit{
		{`{"id":"b"}`, ``, true},
		{`,"blue"`, ``, true},
		{`"blue"`, `"blue","green"`, true},
		{`1`, `2`, true},
		{`1`, `1,"more":true`, false},
	})
}
