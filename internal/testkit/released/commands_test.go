package released

import (
	"maps"
	"regexp"
	"strings"
	"testing"
)

// commands returns each command, its flags with their defaults, and the values that they offer.
func commands(t *testing.T, b build) facts {
	all := facts{}
	// Help does not list records, but the Python package calls it.
	for queue := []string{"", "records"}; len(queue) > 0; queue = queue[1:] {
		command := queue[0]
		name, help := strings.TrimSpace("sceneprobe "+command), b.run(t, command+" --help")
		all[name] = "a command"
		maps.Copy(all, flags(name, help))
		for _, flag := range flagLine.FindAllStringSubmatch(help, -1) {
			if long, value := flag[2], flag[3]; value != "" && !freeValue.MatchString(value) {
				for _, offered := range completions(t, b, command+" "+long) {
					all[name+" "+long+" "+offered] = "a value"
				}
			}
		}
		if strings.Contains(help, name+" [command]") {
			for _, child := range completions(t, b, command) {
				queue = append(queue, strings.TrimSpace(command+" "+child))
			}
		}
	}
	return all
}

// completions returns the words that a shell would offer after a line.
func completions(t *testing.T, b build, line string) (words []string) {
	args := append(strings.Fields("__completeNoDesc "+line), "")
	for word := range strings.Lines(output(t, b.dir, b.program, args...)) {
		if !strings.HasPrefix(word, ":") {
			words = append(words, strings.TrimSpace(word))
		}
	}
	return words
}

var (
	flagLine      = regexp.MustCompile(`(?m)^  (?:(-\w),|   ) (--[\w-]+)(?: (\S+))?  +(.*)$`)
	freeValue     = regexp.MustCompile(`^(FILE|DIR|SOURCE|TSV|URL|TIME|TEXT|N|T|uint)$`)
	givenDefault  = regexp.MustCompile(`\(default (.*)\)$`)
	wordedDefault = regexp.MustCompile(`\(default: .*\)`)
	number        = regexp.MustCompile(`\d+(\.\d+)?`)
)

// flags reads a command's help. A default that is put in words may be reworded, so only its numbers count.
func flags(command, help string) facts {
	all := facts{}
	for _, flag := range flagLine.FindAllStringSubmatch(help, -1) {
		short, name, value, usage := flag[1], command+" "+flag[2], flag[3], flag[4]
		all[name] = map[bool]string{true: "a switch", false: "a flag with a value"}[value == ""]
		if short != "" {
			all[command+" "+short] = flag[2]
		}
		preset := strings.Join(number.FindAllString(wordedDefault.FindString(usage), -1), " ")
		if given := givenDefault.FindStringSubmatch(usage); given != nil {
			preset = given[1]
		}
		all[name+"'s default"] = "(" + preset + ")"
	}
	return all
}

func TestChangedFlagsAreFound(t *testing.T) {
	const help = `Flags:
      --batch N       send N at once (default 1)
      --json          print JSON
      --most N        make at most N (default: 30, or no limit)
  -o, --output FILE   the FILE to write
`
	compare := func(before, after string) []string { return broken(flags("run", before), flags("run", after)) }
	tryEdits(t, help, compare, []edit{
		{"--batch", "--group", true},
		{"(default 1)", "(default 2)", true},
		{" (default 1)", "", true},
		{"to write", `to write (default "a")`, true},
		{"30", "40", true},
		{"-o,", "   ", true},
		{"--json ", "--json FILE", true},
		{"or no limit", "else all", false},
		{"--output FILE", "--output PATH", false},
		{"Flags:", "Flags:\n      --new   a new switch", false},
	})
}
