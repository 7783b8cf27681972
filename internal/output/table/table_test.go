package table

import (
	"strings"
	"testing"
)

func TestUsersTextStaysText(t *testing.T) {
	table := Table{Title: "T", Header: []string{"name", "n"}}
	table.Add("=a|b_\n<i>&", Count(-1234567))
	for format, want := range map[Format]string{
		Text:     "T\n  name                 n\n  =a|b_ <i>&  -1,234,567\n",
		Markdown: "**T**\n\n| name | n |\n|---|--:|\n| =a\\|b_ &lt;i>&amp; | -1,234,567 |\n",
		CSV:      "name,n\n\"'=a|b_\n<i>&\",\"'-1,234,567\"\n",
		LaTeX: "% T\n\\begin{tabular}{lr}\n\\toprule\nname & n \\\\\n\\midrule\n" +
			"=a\\textbar{}b\\_ $<$i$>$\\& & $-$1,234,567 \\\\\n\\bottomrule\n\\end{tabular}\n",
	} {
		var got strings.Builder
		if err := format.Print(&got, table); err != nil || got.String() != want {
			t.Errorf("%s: got (%v)\n%s", format, err, &got)
		}
	}
}
