package scannet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// ReadSplit reads a split list such as scannetv2_val.txt: one scan id a line. It passes over blank
// lines, comments after #, a title and a scene_id header, and returns the ids in order, each once.
func ReadSplit(path string) ([]string, error) {
	text, err := fileio.ReadShortText(path)
	if err != nil {
		return nil, err
	}
	var ids []string
	number := 0
	for line := range strings.Lines(string(text)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		id := strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"',;\ufeff\u200b", r) })
		switch {
		case id == "":
		case len(ids) <= 1 && (fileio.SameName(id, "scene_id") || fileio.SameName(id, "scan_id")):
			ids = slices.DeleteFunc(ids, hasSpace)
		case strings.ContainsAny(id, "\t,;{}[]<\x00"):
			return nil, fileio.Errorf(path, number, "%.40q is not a scan id; a split list has one id a line", id)
		default:
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return nil, fileio.Errorf(path, 0, "lists no scans; a split list has one id a line")
	}
	if len(ids) > 1 && hasSpace(ids[0]) && !slices.ContainsFunc(ids[1:], hasSpace) {
		ids = ids[1:] // a title
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

func hasSpace(text string) bool { return strings.Contains(text, " ") }
