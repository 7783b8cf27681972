package scannet

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/scene"
)

// vocabularyColumns gives the vocabulary in each of the label table's columns whose name is not
// the vocabulary's own. Those that hold numbers give none.
var vocabularyColumns = map[string]string{
	"nyuclass": "nyu", "nyu40class": "nyu40", "eigen13class": "eigen13", "wnsynsetkey": "wordnet",
	"id": "", "index": "", "count": "", "nyuid": "", "nyu40id": "", "eigen13id": "",
	"synsetoffset": "", "wnsynsetid": "", "mpcat40index": "", "rawcategory": "", "raw": "",
}

// ReadLabels reads a label table such as scannetv2-labels.combined.tsv. Columns are found by their
// header. Raw labels are those of raw_category, or in ScanNet v1's table of category. Every other
// column of names is a vocabulary, a user's own included: category, nyu, nyu40, eigen13, mpcat40,
// modelnet10, modelnet40, shapenetcore55 and wordnet in ScanNet's. A blank cell gives no class,
// and classes that differ only in case are one, under the first spelling.
func ReadLabels(path string) (scene.LabelTable, error) {
	records, err := fileio.ReadRecords(path, "raw_category", "category", "nyu40class", "nyu40id")
	if err != nil {
		return nil, err
	}
	table := scene.LabelTable{}
	spellings := map[[2]string]string{}
	for i := range records {
		r := &records[i]
		if r.Err != nil {
			return nil, fileio.Errorf(path, r.Line, "%w", r.Err)
		}
		if !r.Has("raw_category", "category") {
			return nil, fileio.Errorf(path, 0, "no raw_category column; give a label table such as scannetv2-labels.combined.tsv")
		}
		raw := strings.TrimSpace(r.Text("raw_category", "category"))
		for _, field := range r.Fields {
			vocabulary, class := vocabularyOf(field.Name), strings.TrimSpace(fileio.Text(field.Value))
			if raw == "" || vocabulary == "" || class == "" {
				continue
			}
			key := [2]string{vocabulary, strings.ToLower(norm.NFKC.String(class))}
			class = cmp.Or(spellings[key], class)
			spellings[key] = class
			if table[vocabulary] == nil {
				table[vocabulary] = map[string]string{}
			}
			if earlier, seen := table[vocabulary][raw]; seen && earlier != class {
				return nil, fileio.Errorf(path, r.Line, "%q is both %q and %q in %s; keep one row for it", raw, earlier, class, field.Name)
			}
			table[vocabulary][raw] = class
		}
	}
	if len(table) == 0 {
		return nil, fileio.Errorf(path, 0, "gives no label a class; give a label table such as scannetv2-labels.combined.tsv")
	}
	return table, nil
}

func vocabularyOf(column string) string {
	words := strings.Fields(strings.ToLower(column))
	key := strings.NewReplacer("_", "", "-", "").Replace(strings.Join(words, ""))
	if vocabulary, known := vocabularyColumns[key]; known {
		return vocabulary
	}
	if slices.Contains(words, "unnamed:") { // pandas's name for a column of row numbers
		return ""
	}
	return strings.Join(words, "_")
}

// nyu40 names the vocabulary of the 40 NYU Depth v2 classes.
const nyu40 = "nyu40"

// nyu40ID returns the id of a class name, or 0.
func nyu40ID(name string) int { return max(slices.Index(files.NYU40, name), 0) }

// isNYU40 reports whether id is that of a class.
func isNYU40(id int) bool { return id >= 1 && id < len(files.NYU40) }
