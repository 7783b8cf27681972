package prompt

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/model"
	"github.com/sceneprobe/sceneprobe/record"
)

// chatPrompt is the template for a model that follows instructions. The scene comes first, so that
// a server can reuse its work on it from one question to the next.
const chatPrompt = `{{with .Scene}}{{.}}

{{end}}{{.Prompt}}{{with .Instruction}}
{{.}}{{end}}`

// plainPrompt is the template that adds nothing to a probe's own prompt.
const plainPrompt = "{{.Prompt}}"

// fields are all that a template sees. None of them depends on a probe's answers.
type fields struct {
	model.Request
	Scene       string // the scene as text, or a line on how else it is shown
	Instruction string // asks for an answer of the right form
}

// ReadPrompt reads a user's template and checks it. The line break that ends the file is no part of it.
func ReadPrompt(path string) (string, error) {
	data, err := fileio.ReadShortText(path)
	if err != nil {
		return "", err
	}
	text := strings.TrimRight(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
	const cure = "a template needs {{.Prompt}} or {{.Question}}, and may use .Scene, .Instruction, .Choices, .SceneID, .ScenePath, .Images and .Video"
	t, err := parsePrompt(path, text)
	if err != nil {
		return "", fmt.Errorf("%s; %s", strings.TrimPrefix(err.Error(), "template: "), cure)
	}
	if !mentions(t, "Prompt") && !mentions(t, "Question") {
		return "", fileio.Errorf(path, 0, "never shows the question; %s", cure)
	}
	return text, nil
}

func parsePrompt(name, text string) (*template.Template, error) {
	letter := func(i int) string { return string(rune('A' + i)) }
	return template.New(strings.ReplaceAll(name, "%", "%%")).Funcs(template.FuncMap{"letter": letter}).Parse(text)
}

// wholeText returns a template as parsed, and then those that it defines.
func wholeText(t *template.Template) string {
	var defined []string
	for _, part := range t.Templates() {
		if part.Name() != t.Name() {
			defined = append(defined, fmt.Sprintf("{{define %q}}%s{{end}}", part.Name(), part.Root))
		}
	}
	slices.Sort(defined)
	return t.Root.String() + strings.Join(defined, "")
}

// mentions reports whether an action of the template names the field.
func mentions(t *template.Template, field string) bool {
	return regexp.MustCompile(`\{\{[^}]*\.` + field + `\b`).MatchString(wholeText(t))
}

func execute(t *template.Template, f *fields) (string, error) {
	var text strings.Builder
	if err := t.Execute(&text, f); err != nil {
		return "", fmt.Errorf("%s; correct the template, whose fields docs/run.md lists", strings.TrimPrefix(err.Error(), "template: "))
	}
	return text.String(), nil
}

// instruction asks for the form of answer that the probe states or its words call for. It must not go by
// the answers or the tags, as record.Forms does: "yes or no" would then tell a question with a false premise from a sound one.
func instruction(p *record.Probe) string {
	switch q := strings.TrimSpace(p.Question); {
	case p.Turn > 0:
		return model.DialogueInstruction
	case p.Form == record.BoxForm && p.Benchmark != "": // a bare description, which asks nothing
		return `Give the box of each object described, as [x, y, z, dx, dy, dz] for its centre and size in metres, or say "none".`
	case !p.TakesInstruction():
		return ""
	case p.Form == record.NumberForm && p.Unit != "":
		return "Answer with one number, in " + reply.UnitName(p.Unit) + "."
	case p.Form == record.NumberForm, p.Form != record.YesNoForm && question.AsksHowMany(q):
		return "Answer with a number."
	case p.Form == record.YesNoForm, question.IsYesOrNo(q):
		return "Answer yes or no."
	}
	return "Answer with a word or a short phrase."
}
