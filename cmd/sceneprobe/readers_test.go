package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/samber/lo"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/sceneprobe/sceneprobe/internal/lang/vectors"
	"github.com/sceneprobe/sceneprobe/internal/prompt"
)

const (
	asQuestions = "records probes FILE"
	asAnswers   = "score @probes.jsonl FILE --items @out.jsonl"
	asScenes    = "index FILE -o @out.jsonl"
	asScan      = "index @scan -o @out.jsonl"
)

// readers gives each file of testdata/readers.txtar a command whose result depends on its content.
var readers = map[string]string{
	"probes.jsonl": asQuestions, "questions.csv": asQuestions, "scanqa.json": asQuestions, "pope.jsonl": asQuestions,
	"pope3d.json": asQuestions, "llava.json": asQuestions, "chatscene.json": asQuestions, "scienceqa.json": asQuestions,
	"descriptions.json": asQuestions, "QA_info.json": asQuestions,
	"sqa/v1_balanced_questions_val_scannetv2.json": asQuestions, "sqa/v1_balanced_sqa_annotations_val_scannetv2.json": asQuestions,

	"answers.jsonl": asAnswers, "answers.csv": asAnswers, "chatscene_answers.json": asAnswers, "leo_answers.json": asAnswers,
	"video3d_answers.jsonl": asAnswers, "scanqa_answers.json": asAnswers, "llava_answers.jsonl": asAnswers, "ll3da_answers.json": asAnswers,
	"scienceqa_answers.json": "score @scienceqa.json FILE --items @out.jsonl",

	"objects.jsonl": asScenes, "objects.csv": asScenes, "gqa.json": asScenes,
	"scan/scene0001_00.txt": asScan, "scan/scene0001_00.aggregation.json": asScan, "scan/scene0001_00_vh_clean_2.0.010000.segs.json": asScan,

	"labels.csv":     "bias --scenes @objects.jsonl --labels FILE --vocabulary nyu40 --json",
	"split.txt":      "index @objects.jsonl --split FILE -o @out.jsonl",
	"facts.jsonl":    "relations --scenes @objects.jsonl --check FILE -o @out.csv",
	"lexicon.txt":    "probe exist --scenes @objects.jsonl --lexicon FILE -o @out.jsonl",
	"rewordings.csv": "probe rephrase --qa @probes.jsonl --from FILE -o @out.jsonl",
}

// savings are the ways to save a file again. One that does not apply returns the text as it is.
var savings = map[string]func(name, text string) string{
	"byte-order mark": func(_, text string) string { return "\ufeff" + text },
	"UTF-16": func(_, text string) string {
		return lo.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	},
	"UTF-16 without a mark": func(_, text string) string {
		return lo.Must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(text))
	},
	"Windows-1252": func(_, text string) string { return lo.Must(charmap.Windows1252.NewEncoder().String(text)) },
	"CRLF":         func(_, text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"gzip":         func(_, text string) string { return gzipped(text) },
	"blank lines": func(name, text string) string {
		if name == "prompt.txt" { // within a template they are content
			return text + "\n\n"
		}
		return "\n" + strings.ReplaceAll(text, "\n", "\n \n")
	},
	"a list for lines": only(".jsonl", func(text string) string { return "[" + strings.ReplaceAll(text, "}\n{", "},\n{") + "]" }),
	"lines for a list": only(".json", func(text string) string {
		if text[0] != '[' {
			return text
		}
		return strings.ReplaceAll(strings.Trim(text, "[]\n"), "},\n{", "}\n{")
	}),
	"numeric ids": func(_, text string) string {
		return regexp.MustCompile(`("(\w*id|objectId|object|group)": )"(\d+)"`).ReplaceAllString(text, "$1$3")
	},
	"ids as pandas writes them": func(name, text string) string {
		if name != "answers.csv" {
			return text
		}
		return strings.NewReplacer("7,", "7.0,", "8,", "8.0,").Replace(text)
	},
	"header case and spacing": only(".csv", func(text string) string {
		header, rows, _ := strings.Cut(text, "\n")
		return strings.NewReplacer("_", " ", ",", " , ").Replace(strings.ToUpper(header)) + "\n" + rows
	}),
	"semicolons": only(".csv", strings.NewReplacer(",", ";").Replace),
	"tabs":       only(".csv", strings.NewReplacer(",", "\t").Replace),
	"a title":    only(".csv", func(text string) string { return "Run 3, final\n\n" + text }),
}

func TestEveryReaderTakesAFileHoweverItWasSaved(t *testing.T) {
	t.Setenv("SCENEPROBE_METEOR", "off")
	clean, spaced := samples(t, "clean"), samples(t, "my files (2)")
	for name, command := range readers {
		t.Run(name, func(t *testing.T) {
			command = strings.Replace(command, "FILE", "@"+name, 1)
			want, code := clean.run(command)
			if code != 0 {
				t.Fatal(want)
			}
			text := clean.read(name)
			defer spaced.write(t, name, text)
			if got, _ := spaced.run(command); got != want {
				t.Errorf("a path with spaces:\n%s\nwant:\n%s", got, want)
			}
			spaced.write(t, name, strings.NewReplacer("é", "e", "12", "13", "9]", "4]").Replace(text))
			if got, _ := spaced.run(command); got == want {
				t.Error("the result does not depend on the file's content")
			}
			for how, save := range savings {
				if saved := save(name, text); saved != text {
					spaced.write(t, name, saved)
					if got, _ := spaced.run(command); got != want {
						t.Errorf("%s:\n%s\nwant:\n%s", how, got, want)
					}
				}
			}
		})
	}
}

// These two are read only on the way to a model or an edit, so their readers are called directly.
func TestPromptsAndVectorsAreTheSameHoweverSaved(t *testing.T) {
	d := samples(t, "my files")
	for name, read := range map[string]func(path string) (any, error){
		"prompt.txt":  func(path string) (any, error) { return prompt.ReadPrompt(path) },
		"vectors.txt": func(path string) (any, error) { return vectors.ReadVectors(path, []string{"bed", "café table"}) },
	} {
		text, want := d.read(name), lo.Must(read(d.path(name)))
		for how, save := range savings {
			d.write(t, name, save(name, text))
			if got, err := read(d.path(name)); !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %s: %v, %v", name, how, got, err)
			}
		}
	}
}

func only(extension string, save func(string) string) func(name, text string) string {
	return func(name, text string) string {
		if filepath.Ext(name) != extension {
			return text
		}
		return save(text)
	}
}

func gzipped(text string) string {
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	lo.Must(z.Write([]byte(text)))
	lo.Must(0, z.Close())
	return out.String()
}

// A sampleDir is a folder that holds the files of testdata/readers.txtar.
type sampleDir string

func samples(t *testing.T, name string) sampleDir {
	dir := filepath.Join(t.TempDir(), name)
	lo.Must(0, txtar.Write(lo.Must(txtar.ParseFile("testdata/readers.txtar")), dir))
	return sampleDir(dir)
}

func (d sampleDir) path(name string) string { return filepath.Join(string(d), name) }

// read returns a file's content, or "" if there is no such file.
func (d sampleDir) read(name string) string {
	data, _ := os.ReadFile(d.path(name))
	return string(data)
}

func (d sampleDir) write(t *testing.T, name, text string) {
	if err := os.WriteFile(d.path(name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// run runs a command in which @ stands for the folder. It returns what was printed, and then written to out.jsonl or out.csv.
func (d sampleDir) run(command string) (result string, code int) {
	defer os.Remove(d.path("out.jsonl"))
	defer os.Remove(d.path("out.csv"))
	prefix, args := string(d)+string(filepath.Separator), strings.Fields(command)
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "@", prefix)
	}
	var out strings.Builder
	code = execute(args, &out, &out)
	printed := regexp.MustCompile(`:\d+: `).ReplaceAllString(strings.ReplaceAll(out.String(), prefix, ""), ": ") // lines move
	return printed + d.read("out.jsonl") + d.read("out.csv"), code
}
