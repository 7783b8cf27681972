package benchmark

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/internal/prompt"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// A lesson is a probe as training data. Its exported fields are those that both formats have.
type lesson struct {
	ID        string            `json:"id"`
	Group     string            `json:"group"`
	SceneID   string            `json:"scene_id"`
	Frames    []string          `json:"frames,omitempty"`
	Viewpoint *record.Viewpoint `json:"viewpoint,omitempty"`
	Images    []string          `json:"images,omitempty"` // from the file's folder
	// Probe is the whole record, by which a reply is rewarded. It is a text, since a table gives each column one type.
	Probe string `json:"probe"`

	prompt, right, wrong string
}

// A trainingExport writes a row for each probe that has a lesson.
type trainingExport struct {
	contrasts bool // a row needs a wrong answer too
	row       func(l lesson) any
}

var shareGPT = trainingExport{row: func(l lesson) any {
	type turn struct {
		From  string `json:"from"`
		Value string `json:"value"`
	}
	return struct {
		Conversations []turn `json:"conversations"`
		lesson
	}{[]turn{{"human", strings.Repeat("<image>\n", len(l.Images)) + l.prompt}, {"gpt", l.right}}, l}
}}

// preference is TRL's conversational format, with an explicit prompt.
var preference = trainingExport{contrasts: true, row: func(l lesson) any {
	type message struct {
		Role    string `json:"role"`
		Content string `json:"content"`
	}
	return struct {
		Prompt   []message `json:"prompt"`
		Chosen   []message `json:"chosen"`
		Rejected []message `json:"rejected"`
		lesson
	}{[]message{{"user", l.prompt}}, []message{{"assistant", l.right}}, []message{{"assistant", l.wrong}}, l}
}}

func (e trainingExport) export(path string, probes []record.Probe, o ExportOptions) ([]Exported, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if extension != ".json" && extension != ".jsonl" {
		return nil, fmt.Errorf("%s: end the name in .json for a list, or in .jsonl for a record a line", path)
	}
	if i := slices.IndexFunc(probes, func(p record.Probe) bool { return p.Turn > 0 }); i >= 0 {
		return nil, fmt.Errorf("cannot export %q to %s: it is a turn of a dialogue, and a record holds one question", probes[i].ID, o.Format)
	}
	if err := refuseSuiteRooms(probes); err != nil {
		return nil, err
	}
	taught, lessons, err := e.choose(probes)
	if err != nil {
		return nil, err
	}
	done := Exported{Path: path, Probes: len(probes), Rows: len(lessons), notes: &[]string{}}
	done.LeftOut = lo.CountBy(probes, func(p record.Probe) bool { return p.Role != record.Repeat }) - len(lessons)
	if err := show(taught, lessons, filepath.Dir(path), o, func(w string) { *done.notes = append(*done.notes, w) }); err != nil {
		return nil, err
	}
	rows := lists.Map(lessons, func(l lesson) any { return e.row(l) })
	return []Exported{done}, fileio.WriteFile(path, func(w io.Writer) error {
		if extension == ".json" {
			return indenter(w, "").Encode(rows)
		}
		return fileio.EncodeLines(w, rows)
	})
}

// choose returns the probes that can be taught, with their forms stated, and their lessons as far as the answers go.
func (e trainingExport) choose(probes []record.Probe) (taught []record.Probe, lessons []lesson, err error) {
	var known []record.Probe
	for i, form := range record.Forms(probes) {
		p := probes[i]
		if p.Form = form; p.Role != record.Repeat && len(p.Answers) > 0 && form != record.DescriptionForm && !p.Locates() {
			known = append(known, p)
		}
	}
	wrong := make([]string, len(known))
	if e.contrasts {
		if wrong, err = rejected(known); err != nil {
			return nil, nil, err
		}
	}
	for i, p := range known {
		if right := asReply(&p, p.Answers[0]); right != "" && (wrong[i] != "" || !e.contrasts) {
			taught, lessons = append(taught, p), append(lessons, lesson{right: right, wrong: wrong[i]})
		}
	}
	if len(lessons) == 0 {
		return nil, nil, errors.New("no probe has a known short answer, and for a preference another in its group that is wrong for it; " +
			"make pairs, as sceneprobe probe spatial does")
	}
	return taught, lessons, nil
}

// rejected returns for each probe the answer of another side of its group, or "" where none is wrong for it.
// A side that is asked in the same words comes first, and sides take turns, so that each answer is rejected
// as often as it is chosen. An answer that would earn half the credit, such as a synonym or a near length, is not wrong.
func rejected(probes []record.Probe) ([]string, error) {
	groups := lo.GroupBy(lo.Range(len(probes)), func(i int) string { return cmp.Or(probes[i].Group, probes[i].ID) })
	var asked []record.Probe
	var replies []string
	var of []int
	for i := range probes {
		p := &probes[i]
		sides := groups[cmp.Or(p.Group, p.ID)]
		at := slices.Index(sides, i)
		alike, others := lo.FilterReject(slices.Concat(sides[at+1:], sides[:at]), func(j, _ int) bool { return probes[j].Prompt() == p.Prompt() })
		for _, j := range append(alike, others...) {
			if reply := asReply(p, probes[j].Answers[0]); reply != "" && !slices.Contains(p.Answers, probes[j].Answers[0]) {
				asked, replies, of = append(asked, *p), append(replies, reply), append(of, i)
			}
		}
	}
	credits, err := score.Rewards(asked, replies)
	wrong := make([]string, len(probes))
	for n, credit := range credits {
		if credit < 0.5 {
			wrong[of[n]] = cmp.Or(wrong[of[n]], replies[n])
		}
	}
	return wrong, err
}

// asReply words an answer as the probe's prompt asks for it. It is "" for one that is not among the choices.
func asReply(p *record.Probe, answer string) string {
	if len(p.Choices) == 0 {
		return answer
	}
	if at := slices.Index(p.Choices, answer); at >= 0 {
		return string(rune('A' + at))
	}
	return ""
}

// show completes the lessons with the prompts and the pictures that a server would get from a run. Pictures are copied into dir.
func show(probes []record.Probe, lessons []lesson, dir string, o ExportOptions, warn func(string)) error {
	form := prompt.None
	switch {
	case len(o.Frames) > 0 && o.Scenes != nil:
		return errors.New("a scene is shown in one way; give ExportOptions.Frames or ExportOptions.Scenes")
	case len(o.Frames) > 0:
		form = prompt.Frames
	case o.Scenes != nil:
		form = prompt.Graph
	}
	if i := slices.IndexFunc(probes, func(p record.Probe) bool { return p.Image != "" }); i >= 0 && len(o.Images) == 0 {
		return fmt.Errorf("cannot export %q to %s: its picture would not be shown; give Options.Images", probes[i].ID, o.Format)
	}
	shown, err := prompt.Open(probes, prompt.Choices{
		Endpoint: true, Form: form, Frames: o.Frames, MaxFrames: o.MaxFrames, Images: o.Images, Cache: dir, CopyImages: len(o.Images) > 0,
		LoadScenes: func() (*scene.Dataset, error) { return o.Scenes, nil }, Warn: warn,
	})
	if err != nil {
		return err
	}
	problems := make([]error, len(probes))
	parallel.For(len(probes), func(i int) { problems[i] = lessons[i].complete(&probes[i], shown) })
	return cmp.Or(problems...)
}

func (l *lesson) complete(p *record.Probe, shown *prompt.Presenter) error {
	r, err := shown.Request(p)
	if err != nil {
		return err
	}
	whole, err := p.MarshalJSON()
	l.ID, l.Group, l.SceneID, l.Frames, l.Viewpoint, l.Probe, l.prompt = p.ID, p.Group, p.SceneID, p.Frames, p.Viewpoint, string(whole), r.Prompt
	for _, path := range r.Images {
		l.Images = append(l.Images, prompt.MediaFolder+"/"+filepath.Base(path))
	}
	return err
}
