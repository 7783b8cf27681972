package fileio

import (
	"bytes"
	"compress/gzip"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func summary(t *testing.T, records []Record) (rows [][]string) {
	t.Helper()
	for _, r := range records {
		if r.Err != nil {
			t.Fatalf("line %d: %v", r.Line, r.Err)
		}
		rows = append(rows, append([]string{r.ID("question_id"), r.Text("answer")}, r.Texts("refs")...))
	}
	return rows
}

func TestHoweverSaved(t *testing.T) {
	const clean = `{"question_id":"1","answer":"café, left","refs":["a","b's"]}` + "\n" + `{"question_id":"2","answer":"","refs":["c"]}` + "\n"
	want := [][]string{{"1", "café, left", "a", "b's"}, {"2", "", "c"}}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	bare16, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(clean)
	wide32, _ := utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewEncoder().String(clean)
	windows, _ := charmap.Windows1252.NewEncoder().String(clean)
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	if _, err := z.Write([]byte(clean)); err != nil || z.Close() != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"clean": clean, "utf-16": utf16, "utf-16 without a mark": bare16, "windows-1252": windows, "gzip": zipped.String(),
		"utf-32":       wide32,
		"marks":        "\ufeff" + strings.Replace(clean, "\n", "\n\ufeff", 1),
		"crlf, blanks": "\r\n" + strings.ReplaceAll(clean, "\n", "\r\n\r\n"),
		"cr":           strings.ReplaceAll(clean, "\n", "\r"),
		"list":         "[" + strings.Replace(clean, "\n", ",\n", 1) + "]",
		"indented run": strings.NewReplacer("{", "{\n ", "}", "\n}").Replace(clean),
		"python":       `[{"questionId":1,"Answer":"caf\u00e9, left","refs":["a","b's",null]},{"questionId":2.0,"Answer":NaN,"refs":"c"}]`,
		"csv":          "question_id,answer,refs\n1,\"café, left\",\"['a', \"\"b's\"\"]\"\n2,,c\n",
		"spreadsheet":  "Results, run 3\n\n Question ID ;ANSWER;Refs;\r\n1;café, left;\"[\"\"a\"\",\"\"b's\"\"]\";\r\n;;;\r\n2;;c;\r\n",
		"tsv":          "question_id\tanswer\trefs\n1\tcafé, left\t[\"a\",\"b's\"]\n2\t\tc\n",
	} {
		t.Run(name, func(t *testing.T) {
			records, err := ParseRecords("f", []byte(text), "question_id", "answer")
			if err != nil {
				t.Fatal(err)
			}
			if got := summary(t, records); !reflect.DeepEqual(got, want) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestATornCharacterSpoilsNoOtherLine(t *testing.T) {
	if got, err := DecodeText([]byte("café\ncaf\xc3\nthé")); err != nil || string(got) != "café\ncafÃ\nthé" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSameName(t *testing.T) {
	for other, want := range map[string]bool{"Réponse ID": true, "\ufeffRÉPONSE-id ": true, "réponse": false, "réponse_ids": false, "rèponse_id": false, "": false} {
		if SameName("réponse_id", other) != want || SameName(other, "réponse_id") != want {
			t.Errorf("%q: want %v", other, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"[\n{\"a\":1},\n{\"a\" 2}\n]":       "f:3: not valid JSON at column 6",
		"[\n{\"a\":1},\n{\"a\":":            "f:3: the JSON is cut short",
		`[{"a":1},]`:                        "f:1: not valid JSON at column",
		"<!DOCTYPE html><html>":             "HTML",
		"\x80\x04\x95":                      "pickle",
		"\x1f\x8b\x08junk":                  "broken gzip",
		"PAR1 and no more":                  "broken Parquet",
		strings.Repeat("[", 5000):           "nested deeper",
		"id,answer\n1,\"open\n2,b\n3,c\n":   "f:2: a quote opens here",
		"id,answer,Answer\n1,chair,table\n": `two columns are named "Answer"`,
	} {
		if _, err := ParseRecords("f", []byte(text), "id", "answer"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func TestABrokenLineSpoilsNoOther(t *testing.T) {
	for _, text := range []string{
		"{\"id\":1}\n{\"id\":2,\"answer\":\"to{\"id\n{\"id\":3,\"answer\":NaN}\n",
		"id,answer\n2,left, of it\n3,\n",
	} {
		records, err := ParseRecords("f", []byte(text), "id", "answer")
		if err != nil {
			t.Fatal(err)
		}
		broken, last := records[len(records)-2], records[len(records)-1]
		if broken.Err == nil || broken.Line != 2 || last.Err != nil || last.ID("id") != "3" {
			t.Errorf("%q: got %+v", text, records)
		}
	}
}

func TestWhatWeWriteReadsBack(t *testing.T) {
	rows := []Row{
		{{"question_id", 1}, {"answer", "=SUM(A1)"}, {"refs", []string{"a", "b"}}},
		{{"question_id", 2}, {"answer", "'+two\nlines"}},
		{{"question_id", 3}, {"answer", "-3"}},
	}
	want := [][]string{{"1", "=SUM(A1)", "a", "b"}, {"2", "'+two\nlines"}, {"3", "-3"}}
	for _, name := range []string{"t.jsonl", "t.csv", "t.parquet", "t.csv.gz"} {
		path := filepath.Join(t.TempDir(), "new folder", name)
		if err := WriteRecords(path, rows); err != nil {
			t.Fatal(err)
		}
		records, err := ReadRecords(path, "question_id")
		if err != nil {
			t.Fatal(err)
		}
		if got := summary(t, records); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
		if text, _ := ReadText(path); name == "t.csv" && !bytes.Contains(text, []byte(",'=SUM")) {
			t.Errorf("a formula is not guarded:\n%s", text)
		}
	}
}

func FuzzParseRecords(f *testing.F) {
	for _, seed := range []string{`{"a":NaN}` + "\n{", `[{"a":[1,"\""]},2]`, "t\nid;b\n1;\"['x']\"", "\xff\xfe{\x00}\x00"} {
		f.Add([]byte(seed))
	}
	var table bytes.Buffer
	if err := writeParquet(&table, []string{"id", "a"}, [][]gjson.Result{gjson.Parse(`[1,"x"]`).Array()}); err != nil {
		f.Fatal(err)
	}
	f.Add(table.Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		records, _ := ParseRecords("f", data, "id")
		for _, r := range records {
			r.Texts("a", "b")
			if r.Line < 1 {
				t.Errorf("a record on line %d", r.Line)
			}
		}
	})
}
