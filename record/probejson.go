package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
)

// MarshalJSON writes the probe with its format version.
func (p Probe) MarshalJSON() ([]byte, error) { return fileio.Marshal(p.stored()) }

// A storedProbe is a probe as files hold it. It has no MarshalJSON, whose output an encoder would parse again.
type storedProbe struct {
	V int `json:"v"`
	*plainProbe
}

type plainProbe Probe

func (p *Probe) stored() storedProbe { return storedProbe{Version, (*plainProbe)(p)} }

// UnmarshalJSON reads a probe and checks it. Only the id and the question must be there: the rest
// defaults to an original of kind qa in a group of its own.
func (p *Probe) UnmarshalJSON(data []byte) error {
	r := fileio.NewRecord(0, gjson.ParseBytes(data))
	if err := checkVersion(&r); err != nil {
		return err
	}
	r.Cells = true // a probe may come from a table, where lists are text
	id := r.ID("id")
	*p = Probe{
		ID: id, Group: cmp.Or(r.ID("group"), id),
		Kind: cmp.Or(Kind(r.ID("kind")), QA), Role: cmp.Or(Role(r.ID("role")), Original),
		SceneID: r.ID("scene_id"), Room: r.ID("room"), Image: r.ID("image"),
		Context: r.Text("context"), Question: r.Text("question"),
		Choices: r.Texts("choices"), Answers: r.Texts("answers"), Turn: int(r.Get("turn").Int()),
		ObjectNames: r.Texts("object_names"), SourceID: r.ID("source_id"), Chains: r.Texts("chains"), Frames: r.Texts("frames"),
		Form: Form(r.ID("form")), Unit: r.ID("unit"), Benchmark: r.ID("benchmark"), Clip: r.ID("clip"),
	}
	if seed, err := strconv.ParseUint(r.ID("seed"), 10, 64); err == nil {
		p.Seed = &seed
	}
	if tags := r.Nested("tags"); tags.IsObject() {
		p.Tags = map[string]string{}
		tags.ForEach(func(key, value gjson.Result) bool {
			p.Tags[key.Str] = fileio.Text(value)
			return true
		})
	}
	var orderErr, objectsErr, factsErr error
	p.Order, orderErr = r.Ints("order")
	p.Objects, objectsErr = r.Ints("objects")
	if facts := r.Nested("facts"); facts.Exists() && json.Unmarshal([]byte(facts.Raw), &p.Facts) != nil {
		factsErr = errors.New(`"facts" must be a list of objects with subject, relation and anchors`)
	}
	return cmp.Or(orderErr, objectsErr, factsErr, p.readStandpoint(&r), p.check())
}

func (p *Probe) check() error {
	roles := []string{string(Original), string(Variant), string(Repeat)}
	switch {
	case p.ID == "":
		return errors.New(`the probe has no "id"; give each one its own`)
	case strings.TrimSpace(p.Question) == "":
		return fmt.Errorf(`probe %q has no "question"; add it`, p.ID)
	case !slices.Contains(roles, string(p.Role)):
		return suggest.Unknown("role", string(p.Role), roles)
	case len(p.Choices) > letters:
		return fmt.Errorf("probe %q has %d choices, and there are only %d letters to show them with; drop some", p.ID, len(p.Choices), letters)
	case len(p.Order) > 0 && !isPermutation(p.Order, len(p.Choices)):
		return fmt.Errorf(`probe %q: "order" must hold each position of its %d choices once, from 0`, p.ID, len(p.Choices))
	}
	for _, answer := range p.Answers {
		if len(p.Choices) > 0 && !slices.Contains(p.Choices, answer) {
			return fmt.Errorf(`probe %q: the answer %q is not among its choices; give the right choice's text`, p.ID, answer)
		}
	}
	return p.checkForm()
}

func isPermutation(order []int, n int) bool {
	for i, position := range slices.Sorted(slices.Values(order)) {
		if position != i {
			return false
		}
	}
	return len(order) == n
}

func checkVersion(r *fileio.Record) error {
	if len(r.Fields) == 0 {
		return errors.New("not an object with named fields; write one JSON object a line")
	}
	if v := r.Get("v"); v.Int() > Version {
		return fmt.Errorf("format version %s is newer than this release reads (%d); upgrade sceneprobe", fileio.Text(v), Version)
	}
	return nil
}
