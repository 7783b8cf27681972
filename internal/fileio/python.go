package fileio

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// pythonToken matches a string, NumPy's note of a type, the start of a call, a word or number, or one sign.
var pythonToken = regexp.MustCompile(`(?s)'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|dtype=[^)]*|[\w.]+\(|[\w.+-]+|\S`)

var pythonWords = map[string]string{
	"None": "null", "nan": "null", "True": "true", "False": "false", "np.True_": "true", "np.False_": "false",
}

// fromPython rewrites as JSON a list, tuple or dict as Python or NumPy prints it: ['a', "b's"], ['a' 'b'],
// [np.str_('a')] or {'text': array(['a'], dtype=object)}. Any other text gives invalid JSON.
func fromPython(text string) string {
	var out []byte
	var closers []string // what each open parenthesis ends with
	value := func(token string) {
		if len(out) > 0 && !strings.ContainsRune("[{:", rune(out[len(out)-1])) {
			out = append(out, ',')
		}
		out = append(out, token...)
	}
	for _, token := range pythonToken.FindAllString(text, MaxRecords) {
		switch {
		case token == "," || strings.HasPrefix(token, "dtype="):
		case token == "]" || token == "}" || token == ":":
			out = append(out, token...)
		case token == "(":
			value("[")
			closers = append(closers, "]")
		case token == ")" && len(closers) > 0:
			out, closers = append(out, closers[len(closers)-1]...), closers[:len(closers)-1]
		case len(token) > 1 && (token[0] == '\'' || token[0] == '"'):
			value(string(gjson.AppendJSONString(nil, unescape(token[1:len(token)-1]))))
		case token == "array(" || strings.HasPrefix(token, "np.") && strings.HasSuffix(token, "("):
			closers = append(closers, "")
		case pythonWords[token] != "":
			value(pythonWords[token])
		default:
			value(strings.TrimSuffix(token, ".")) // NumPy prints 2.0 as "2."
		}
	}
	return string(out)
}

// unescape undoes the backslashes within a Python string.
func unescape(body string) string {
	var out strings.Builder
	for body != "" {
		r, _, rest, err := strconv.UnquoteChar(body, 0)
		if err != nil { // an escaped quote, or a backslash that stands for itself
			r, rest = '\\', body[1:]
			if strings.HasPrefix(rest, `'`) || strings.HasPrefix(rest, `"`) {
				r, rest = rune(rest[0]), rest[1:]
			}
		}
		out.WriteRune(r)
		body = rest
	}
	return out.String()
}
