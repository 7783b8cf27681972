package report

import (
	_ "embed"
	"fmt"
	"strings"
	"text/template"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
)

//go:embed words.tmpl
var wordsSource string

var words = template.Must(template.New("words").Funcs(template.FuncMap{
	"plural":  table.Plural,
	"percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
}).Parse(strings.NewReplacer("\r\n", " ", "\n", " ").Replace(wordsSource)))

// say returns a passage of words.tmpl, filled in from data.
func say(passage string, data any) string {
	var text strings.Builder
	if err := words.ExecuteTemplate(&text, passage, data); err != nil {
		panic(err) // the passage is missing, or does not fit its data
	}
	return text.String()
}
