package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/benchmark"
)

const (
	readme     = "../../README.md"
	developers = "../../DEVELOPERS.md"
	guide      = "../../docs/guide.md"
)

// TestDocsCommandsRun follows the README, and then the guide in an empty folder, with the demo's
// generated data under the names of the real files.
func TestDocsCommandsRun(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	commands := commandLines(readPage(t, readme))
	if len(commands) == 0 || commands[0][0] != "evaluate" {
		t.Fatalf("the README's first command is not evaluate: %q", commands)
	}
	typeIn(t, dir, "demo")
	data := filepath.Join(dir, "sceneprobe-demo", "data")
	for _, page := range []string{readme, guide} {
		dir = t.TempDir()
		moved := filepath.Join(dir, "scannet")
		if err := os.Rename(data, moved); err != nil {
			t.Fatal(err)
		}
		data = moved
		for _, split := range []string{"train", "val"} {
			copyFile(t, filepath.Join(data, "questions_"+split+".json"), filepath.Join(dir, "ScanQA_v1.0_"+split+".json"))
		}
		follow(t, dir, page)
	}
}

// follow runs a page's commands, with stand-ins for the user's model and evaluation loop.
func follow(t *testing.T, dir, page string) {
	commands := commandLines(readPage(t, page))
	if len(commands) < 3 {
		t.Fatalf("%s: found only the commands %q", page, commands)
	}
	for _, args := range commands {
		if args[0] == "demo" {
			continue
		}
		if i := slices.Index(args, "exec:python my_model.py"); i >= 0 {
			args[i] = "exec:fakemodel"
		}
		if args[0] == "evaluate" && !slices.Contains(args, "--suite") {
			args = append(args, "--suite", "quick-1") // for speed
		}
		typeIn(t, dir, args...)
		if args[0] == "export" {
			export := filepath.Join(dir, args[slices.Index(args, "-o")+1])
			evaluationLoop(t, export, filepath.Join(dir, "results.json"))
			if _, err := os.Stat(benchmark.RepeatPath(export)); err == nil {
				evaluationLoop(t, benchmark.RepeatPath(export), filepath.Join(dir, "results.repeat.json"))
			}
		}
	}
}

// typeIn runs the command in dir and returns its standard output.
func typeIn(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command("sceneprobe", args...) // TestMain puts it on the path
	cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, append(os.Environ(), "SCENEPROBE_METEOR=off")
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("sceneprobe %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return stdout
}

// evaluationLoop answers an export and saves the replies as LEO does, without ids.
func evaluationLoop(t *testing.T, export, output string) {
	var rows, replies []map[string]any
	if err := json.Unmarshal([]byte(readPage(t, export)), &rows); err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		replies = append(replies, map[string]any{
			"scene_id": row["scene_id"], "instruction": "USER: " + row["question"].(string) + " ASSISTANT:",
			"response_gt": row["answers"], "response_pred": "brown",
		})
	}
	data, _ := json.Marshal(replies)
	if err := os.WriteFile(output, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	if err := os.WriteFile(to, []byte(readPage(t, from)), 0o666); err != nil {
		t.Fatal(err)
	}
}

// TestDocsCommandsExist has each command that a page names parse its flags and print its help.
func TestDocsCommandsExist(t *testing.T) {
	for _, page := range pages(t) {
		text := readPage(t, page)
		commands := commandLines(text)
		for _, span := range inlineCommand.FindAllStringSubmatch(text, -1) {
			commands = append(commands, shellWords(span[1]))
		}
		for _, args := range commands {
			if problem := parseOnly(args); problem != "" {
				t.Errorf("%s: sceneprobe %s: %s", page, strings.Join(args, " "), problem)
			}
		}
	}
	for _, wrong := range []string{"scroe a b", "score a b --no-such-flag leo", "probe spacial -o a", "probe exist --pairs 5"} {
		if parseOnly(strings.Fields(wrong)) == "" {
			t.Errorf("the check lets %q pass", wrong)
		}
	}
}

func parseOnly(args []string) (problem string) {
	isPlaceholder := func(i int) bool { return i >= len(args) || args[i][0] != '-' && args[i] == strings.ToUpper(args[i]) }
	if isPlaceholder(0) {
		return ""
	}
	var out bytes.Buffer
	if execute(append(slices.Clone(args), "--help"), &out, &out) != 0 {
		return out.String()
	}
	if args[0] == "probe" && !isPlaceholder(1) && args[1][0] != '-' && !strings.Contains(out.String(), "Usage:\n  sceneprobe probe "+args[1]+" ") {
		return "no such kind"
	}
	return ""
}

func TestDocsLinksResolve(t *testing.T) {
	inReadme := map[string]bool{readme: true}
	for _, page := range pages(t) {
		for _, link := range markdownLink.FindAllStringSubmatch(fenced.ReplaceAllString(readPage(t, page), ""), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.ToSlash(filepath.Join(filepath.Dir(page), file))
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			} else if anchor != "" && !slices.Contains(anchors(readPage(t, target)), anchor) {
				t.Errorf("%s links to %s, which has no such heading", page, link[1])
			}
			inReadme[target] = inReadme[target] || page == readme
		}
	}
	for _, page := range pages(t) {
		if !inReadme[filepath.ToSlash(page)] {
			t.Errorf("the README does not link to %s", page)
		}
	}
}

// TestDocsGoCodeIsFromExamples holds the page on the Go API to code that compiles and runs.
func TestDocsGoCodeIsFromExamples(t *testing.T) {
	unspaced := func(code string) string { return strings.Join(strings.Fields(code), "") }
	files, _ := filepath.Glob("../../*/example*_test.go")
	blocks := goBlock.FindAllStringSubmatch(readPage(t, "../../docs/go.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("found no Go code")
	}
	for _, block := range blocks {
		holds := func(file string) bool { return strings.Contains(unspaced(readPage(t, file)), unspaced(block[1])) }
		if !slices.ContainsFunc(files, holds) {
			t.Errorf("no runnable example holds this code of docs/go.md:\n%s", block[1])
		}
	}
}

func TestDocsStayShort(t *testing.T) {
	const maxPages = 22
	if n := len(manual(t)); n > maxPages {
		t.Errorf("the manual has %d pages, and may have %d: give the new topic a section of an existing page", n, maxPages)
	}
	if nested, _ := filepath.Glob("../../docs/*/*.md"); len(nested) > 0 {
		t.Errorf("pages in folders escape the checks of the manual: %q", nested)
	}
}

var (
	fenced        = regexp.MustCompile("(?ms)^```.*?^```")
	goBlock       = regexp.MustCompile("(?ms)^```go\n(.*?)^```")
	commandLine   = regexp.MustCompile(`(?m)^(?: {4})?(?:\$ |go run \./cmd/|torchrun .* )?sceneprobe (.+)$`)
	indentedBlock = regexp.MustCompile(`(?m)^\n(?: {4}.*\n)+`)
	inlineCommand = regexp.MustCompile("`sceneprobe ([^`\n]+)`")
	shellWord     = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"'])+`)
	markdownLink  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading       = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor   = regexp.MustCompile(`[^\pL\pN _-]`)
)

func manual(t *testing.T) []string {
	found, _ := filepath.Glob("../../docs/*.md")
	if len(found) == 0 {
		t.Fatal("found no docs")
	}
	return found
}

func pages(t *testing.T) []string { return append(manual(t), readme, developers) }

func readPage(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// commandLines returns the arguments of each sceneprobe command in a page's code blocks.
func commandLines(text string) (commands [][]string) {
	blocks := append(fenced.FindAllString(text, -1), indentedBlock.FindAllString(fenced.ReplaceAllString(text, ""), -1)...)
	for _, line := range commandLine.FindAllStringSubmatch(strings.ReplaceAll(strings.Join(blocks, "\n"), "\\\n", " "), -1) {
		commands = append(commands, shellWords(line[1]))
	}
	return commands
}

// shellWords splits a command line, up to any comment, pipe or redirection.
func shellWords(line string) (words []string) {
	for _, word := range shellWord.FindAllString(line, -1) {
		if strings.ContainsAny(word[:1], "#|<>&;") {
			break
		}
		if quote := word[:1]; quote == `"` || quote == "'" {
			word = strings.ReplaceAll(word, quote, "")
		}
		words = append(words, word)
	}
	return words
}

// anchors returns the fragment that GitHub gives each heading.
func anchors(text string) (found []string) {
	for _, h := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
		found = append(found, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return found
}
