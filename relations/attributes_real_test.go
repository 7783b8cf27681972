package relations

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scene"
)

var updateSizes = flag.Bool("update-sizes", false, "rewrite sizes.tsv from the train split")

// decodeAll reads every JSON value of a real data file.
func decodeAll[T any](t *testing.T, name string) (values []T) {
	t.Helper()
	data, err := os.ReadFile(testenv.Data(t, name))
	if err != nil {
		t.Fatal(err)
	}
	for d := json.NewDecoder(strings.NewReader(string(data))); d.More(); {
		var v T
		if err := d.Decode(&v); err != nil {
			t.Fatal(err)
		}
		values = append(values, v)
	}
	return values
}

var scannetGraphCache map[string]*Graph

func scannetGraphs(t *testing.T) map[string]*Graph {
	t.Helper()
	if scannetGraphCache == nil {
		scenes := decodeAll[*scene.Scene](t, "scannet/objects.jsonl")
		scannetGraphCache = map[string]*Graph{}
		for _, s := range scenes {
			scene.MergeCopies(s)
			scannetGraphCache[s.ID] = New(s, Options{})
		}
	}
	return scannetGraphCache
}

// colorAnswer is what people called one object's colour in answer to one question.
type colorAnswer struct {
	SceneID string `json:"scene_id"`
	Object  int
	Colors  []string
}

// fitDrab minimises the cross-entropy plus a ridge penalty by gradient descent. An object that n
// answers name weighs √n in all, and an answer's names share its weight.
func fitDrab(graphs map[string]*Graph, answers []colorAnswer) (w weights) {
	const ridge, rate, steps = 1.5, 0.5, 1500
	type example struct {
		x      features
		y      [len(drabNames)]float64
		weight float64
	}
	var examples []example
	total := 0.0
	for _, a := range answers {
		g, repeats := graphs[a.SceneID], 0.0
		names := slices.DeleteFunc(slices.Clone(a.Colors), func(c string) bool { return !slices.Contains(drabNames[:], c) })
		if len(names) == 0 {
			continue
		}
		for _, b := range answers {
			if b.SceneID == a.SceneID && b.Object == a.Object {
				repeats++
			}
		}
		o := g.scene.Object(a.Object)
		e := example{x: drabFeatures(labOf(*o.RGB), g.settingOf(o)), weight: 1 / math.Sqrt(repeats)}
		for _, name := range names {
			e.y[slices.Index(drabNames[:], name)] = 1 / float64(len(names))
		}
		examples, total = append(examples, e), total+e.weight
	}
	for range steps {
		old := w
		for _, e := range examples {
			for k, p := range old.odds(e.x) {
				for j, x := range e.x {
					w[k][j] -= rate / total * e.weight * (p - e.y[k]) * x
				}
			}
		}
		for k := range w {
			for j := 1; j < len(w[k]); j++ {
				w[k][j] -= rate / total * ridge * old[k][j]
			}
		}
	}
	return w
}

func TestDrabWeightsAreTheFit(t *testing.T) {
	fit := fitDrab(scannetGraphs(t), decodeAll[colorAnswer](t, "truth/colors_train.jsonl"))
	table, worst := "", 0.0
	for k := range fit {
		table += fmt.Sprintf("\t{%s}, // %s\n", strings.ReplaceAll(strings.Trim(fmt.Sprintf("%.3f", fit[k]), "[]"), " ", ", "), drabNames[k])
		for j := range fit[k] {
			worst = max(worst, math.Abs(fit[k][j]-drabWeights[k][j]))
		}
	}
	if worst > 0.002 {
		t.Errorf("drabWeights differ from the fit by %.3f; the fit is\n%s", worst, table)
	}
}

type colorScore struct{ n, right, sure, sureRight, denied float64 }

func (s *colorScore) add(g *Graph, a colorAnswer) {
	count := func(total *float64, met bool) {
		if met {
			*total++
		}
	}
	color := g.Attributes(a.Object).Color
	right := slices.Contains(a.Colors, color.Value)
	s.n++
	count(&s.right, right)
	count(&s.sure, color.Sure)
	count(&s.sureRight, color.Sure && right)
	count(&s.denied, !slices.ContainsFunc(a.Colors, func(c string) bool {
		return g.Judge(scene.Fact{Subject: a.Object, Relation: "color", Value: c}) != No
	}))
}

func (s *colorScore) check(t *testing.T) {
	t.Helper()
	right, sure, sureRight, denied := s.right/s.n, s.sure/s.n, s.sureRight/s.sure, s.denied/s.n
	t.Logf("%.0f answers: %.3f right; %.3f sure, of which %.3f right; %.3f judged No", s.n, right, sure, sureRight, denied)
	if right < 0.67 || sure < 1.0/3 || sureRight < 0.78 || denied > 0.08 {
		t.Error("the regression floors are 0.67 right, a third sure, 0.78 of those right, and at most 0.08 judged No")
	}
}

func TestColorsCrossValidatedByRoom(t *testing.T) {
	graphs, answers := scannetGraphs(t), decodeAll[colorAnswer](t, "truth/colors_train.jsonl")
	const folds = 8
	fold := map[string]int{}
	for _, a := range answers {
		if _, seen := fold[scene.RoomOf(a.SceneID)]; !seen {
			fold[scene.RoomOf(a.SceneID)] = len(fold) % folds
		}
	}
	defer func(w weights) { drabWeights = w }(drabWeights)
	var score colorScore
	for k := range folds {
		held := func(a colorAnswer) bool { return fold[scene.RoomOf(a.SceneID)] == k }
		drabWeights = fitDrab(graphs, slices.DeleteFunc(slices.Clone(answers), held))
		for _, a := range answers {
			if held(a) {
				score.add(graphs[a.SceneID], a)
			}
		}
	}
	score.check(t)
}

func TestColorsAgreeWithPeopleOnVal(t *testing.T) {
	graphs := scannetGraphs(t)
	var score colorScore
	for _, a := range decodeAll[colorAnswer](t, "truth/colors_val.jsonl") {
		score.add(graphs[a.SceneID], a)
	}
	score.check(t)
}

func TestSizeTableIsTheMeasurement(t *testing.T) {
	const fewestRooms = 15
	graphs := scannetGraphs(t)
	list, err := os.ReadFile(testenv.Data(t, "scannet/scannetv2_train.txt"))
	if err != nil {
		t.Fatal(err)
	}
	diagonals, rooms := map[string][]float64{}, map[string]map[string]bool{}
	for id := range strings.FieldsSeq(string(list)) {
		g := graphs[id]
		for _, o := range g.scene.Objects {
			if l := g.lexicon; l.Nameable(o.Label) && !l.Structural(o.Label) && !l.Unreliable(o.Label) && o.Size().Len() > 0 {
				class := l.Class(o.Label)
				if rooms[class] == nil {
					rooms[class] = map[string]bool{}
				}
				diagonals[class], rooms[class][scene.RoomOf(id)] = append(diagonals[class], o.Size().Len()), true
			}
		}
	}
	table := "# The median diagonal of each class's boxes, in metres, over the train split of ScanNet v2.\n"
	for _, class := range slices.Sorted(maps.Keys(diagonals)) {
		if len(rooms[class]) >= fewestRooms {
			table += fmt.Sprintf("%s\t%.2f\n", class, median(diagonals[class]))
		}
	}
	if *updateSizes {
		if err := os.WriteFile("sizes.tsv", []byte(table), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if table != strings.ReplaceAll(sizeTable, "\r", "") {
		t.Error("sizes.tsv is not what the lexicon and the train split give; run this test with -update-sizes")
	}
}

type shapeQuestion struct {
	SceneID  string `json:"scene_id"`
	Question string
	Answers  []string
	Objects  []int `json:"object_ids"`
}

var shapeWords = map[string]string{
	rectangular: `rectang`, square: `square`, oval: `oval`, round: `(round|circ)`, lShaped: `(l[ -]shape|letter l)`,
}

// shapeOf returns the shape that the answers give to an object, or "". They must name one shape only,
// just before the object's noun or in reply to a question about its shape, and the question must list no
// other object with that noun.
func (q *shapeQuestion) shapeOf(s *scene.Scene, id int) (shape string) {
	label, answer := s.Object(id).Label, strings.Join(q.Answers, "; ")
	noun := label[strings.LastIndex(label, " ")+1:]
	if slices.ContainsFunc(q.Objects, func(other int) bool { return other != id && strings.HasSuffix(s.Object(other).Label, noun) }) {
		return ""
	}
	asked := regexp.MustCompile(`(?i)what (is the )?shape\w*( \w+){0,4} ` + regexp.QuoteMeta(noun)).MatchString(q.Question)
	named := 0
	for name, word := range shapeWords {
		if regexp.MustCompile(`\b` + word).MatchString(answer) {
			named++
			if asked || regexp.MustCompile(`\b`+word+`\w*( \w+){0,2} `+regexp.QuoteMeta(noun)).MatchString(answer) {
				shape = name
			}
		}
	}
	if named != 1 {
		return ""
	}
	return shape
}

func TestShapesAgreeWithPeople(t *testing.T) {
	graphs, seen := scannetGraphs(t), map[string]bool{}
	said, right := map[bool]float64{}, map[bool]float64{} // by whether the shape is sure
	for _, q := range decodeAll[[]shapeQuestion](t, "scanqa/ScanQA_train_first3001.json")[0] {
		g := graphs[q.SceneID]
		for _, id := range q.Objects {
			shape := g.Attributes(id).Shape
			if shape.Value == "" {
				continue
			}
			name := q.shapeOf(g.scene, id)
			if key := fmt.Sprint(q.SceneID, id, name); name != "" && !seen[key] {
				seen[key] = true
				said[shape.Sure]++
				if name == shape.Value {
					right[shape.Sure]++
				} else {
					t.Logf("%s object %d: %+v, but people say %s", q.SceneID, id, shape, name)
				}
			}
		}
	}
	t.Logf("sure: %.0f of %.0f agree; not sure: %.0f of %.0f", right[true], said[true], right[false], said[false])
	if said[true] < 10 || right[true] < 0.8*said[true] {
		t.Error("the regression floor is 10 sure shapes, of which 0.8 agree")
	}
}
