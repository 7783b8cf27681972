package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unique"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// gqaStart matches the start of a file of GQA scene graphs: a picture's id, then a key of its graph.
var gqaStart = regexp.MustCompile(`^\s*\{\s*"[^"]*"\s*:\s*\{\s*("\w+"\s*:\s*("[^"]*"|[\w.]+)\s*,\s*)*"objects"\s*:\s*\{`)

type gqaGraph struct {
	Width, Height float64
	Objects       map[string]struct {
		Name       string
		X, Y, W, H float64
		Attributes []string
		Relations  []struct {
			Name   string
			Object json.Number
		}
	}
}

// addGQA adds a file of GQA scene graphs, with a job for each picture. Only one graph at a time is
// decoded, and each name is stored once, since the train file holds over a million objects.
func (v *inventory) addGQA(path string, text []byte) error {
	if err := fileio.CheckJSON(path, text); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	line, counted := 1, int64(0)
	locate := func() int {
		line += bytes.Count(text[counted:decoder.InputOffset()], []byte("\n"))
		counted = decoder.InputOffset()
		return line
	}
	broken := func(err error) error {
		return fileio.Errorf(path, locate(), "the scene graphs are damaged or cut short from here on (%w); fetch the file again", err)
	}
	if _, err := decoder.Token(); err != nil {
		return broken(err)
	}
	dropped := 0
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return broken(err)
		}
		id, origin := strings.TrimSpace(fmt.Sprint(key)), fmt.Sprintf("%s:%d", path, locate())
		var g gqaGraph
		var s scene.Scene
		err = decoder.Decode(&g)
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%q holds a JSON %s; write it as GQA does", cmp.Or(strings.ToLower(wrong.Field), "the graph"), wrong.Value)
		} else if err != nil {
			return broken(err)
		} else {
			s, err = g.scene(id, &dropped)
		}
		if err != nil {
			err = fmt.Errorf("%s: picture %s: %w", origin, id, err)
		}
		v.jobs = append(v.jobs, job{origin: origin, id: id, read: func() (scene.Scene, []string, error) { return s, nil, err }})
	}
	if _, err := decoder.Token(); err != nil {
		return broken(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return fileio.Errorf(path, locate(), "more follows the scene graphs; give each file of them as a source of its own")
	}
	if dropped > 0 {
		v.warnings = append(v.warnings, fmt.Sprintf("%s: left out %s with no name, or to no other object of the picture", path, table.Plural(dropped, "relation")))
	}
	return nil
}

// scene converts a graph, and adds the number of its unusable relations to dropped.
func (g *gqaGraph) scene(id string, dropped *int) (scene.Scene, error) {
	s := scene.Scene{ID: id, Vocabulary: "gqa", Picture: &scene.Picture{File: id + ".jpg", Width: int(g.Width), Height: int(g.Height)}}
	if id == "" || g.Objects == nil {
		return s, errors.New(`it has no id or no "objects"; give it both`)
	}
	keys := make([]string, 0, len(g.Objects))
	relations := 0
	for key, o := range g.Objects {
		keys, relations = append(keys, key), relations+len(o.Relations)
	}
	slices.SortFunc(keys, func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) })
	s.Objects, s.Facts = slices.Grow(s.Objects, len(keys)), slices.Grow(s.Facts, relations)
	for _, key := range keys {
		in := g.Objects[key]
		number, err := strconv.Atoi(key)
		if err != nil || strconv.Itoa(number) != key {
			return s, fmt.Errorf("an object has the id %q; give it a plain whole number", key)
		}
		o := scene.Object{ID: number, Label: word(in.Name)}
		if o.Label == "" || in.W < 0 || in.H < 0 {
			return s, fmt.Errorf(`object %s has no "name", or a negative "w" or "h"; mend or remove it`, key)
		}
		o.Min, o.Max = pointcloud.Vec{in.X, in.Y}, pointcloud.Vec{in.X + in.W, in.Y + in.H}
		for _, attribute := range in.Attributes {
			if attribute = word(attribute); attribute != "" && !slices.Contains(o.Attributes, attribute) {
				o.Attributes = append(o.Attributes, attribute)
			}
		}
		s.Objects = append(s.Objects, o)
		own := len(s.Facts)
		for _, r := range in.Relations {
			anchor, _ := strconv.Atoi(string(r.Object)) // it is a key, whose own turn checks it
			name := word(r.Name)
			if _, found := g.Objects[string(r.Object)]; !found || anchor == number || name == "" {
				*dropped++
			} else if !slices.ContainsFunc(s.Facts[own:], func(f scene.Fact) bool { return f.Anchors[0] == anchor && f.Relation == name }) {
				s.Facts = append(s.Facts, scene.Fact{SceneID: id, Subject: number, Relation: name, Anchors: []int{anchor}})
			}
		}
	}
	if len(s.Facts) == 0 {
		s.Facts = nil // as an index gives it back
	}
	return s, nil
}

// word trims a name, and shares its bytes with its other uses.
func word(name string) string { return unique.Make(strings.TrimSpace(name)).Value() }
