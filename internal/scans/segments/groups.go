package segments

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Group is one annotated object.
type Group struct {
	scene.Group
	OBB json.RawMessage // its oriented box, where the dataset gives one
}

type groupsFile[List any] struct {
	SegGroups []groupEntry[List]
}

type groupEntry[List any] struct {
	ID, ObjectID json.Number
	Segments     List
	Label        string
	OBB          json.RawMessage
}

// ReadGroups is [Reader.Groups] with memory of its own.
func ReadGroups(path string) ([]Group, error) { return new(Reader).Groups(path) }

// Groups reads a file of "segGroups". Entries with the same id and label are one group, which has no
// OBB. The result is valid until the next call.
func (r *Reader) Groups(path string) ([]Group, error) {
	entries, usual := r.parseGroups(r.load(path))
	if !usual {
		var file groupsFile[segmentList]
		if err := fileio.ReadJSONList(path, "segGroups", &file); err != nil {
			return nil, err
		}
		if entries = file.SegGroups; entries == nil {
			return nil, fmt.Errorf("%s: no \"segGroups\" list; download the file again", path)
		}
	}
	groups := make([]Group, 0, len(entries))
	position := make(map[int]int, len(entries))
	for i, entry := range entries {
		number, err := cmp.Or(entry.ObjectID, entry.ID).Float64()
		id, whole := files.WholeNumber(number)
		label := strings.Join(strings.Fields(entry.Label), " ")
		if err != nil || !whole || id < 0 || label == "" || entry.Segments == nil {
			return nil, fmt.Errorf("%s: entry %d of segGroups needs an objectId of 0 or more, a label and segments", path, i+1)
		}
		switch at, seen := position[id]; {
		case !seen:
			position[id] = len(groups)
			groups = append(groups, Group{scene.Group{ID: id, Label: label, Segments: entry.Segments}, entry.OBB})
		case groups[at].Label == label:
			groups[at].Segments, groups[at].OBB = append(groups[at].Segments, entry.Segments...), nil
		default:
			return nil, fmt.Errorf("%s: objectId %d is both %q and %q; give each object its own id", path, id, groups[at].Label, label)
		}
	}
	return groups, nil
}

// parseGroups handles the usual file, whose "segments" all list plain numbers. They are nearly all of it, so
// with a marker in each one's place the rest is small enough for the real parser. It reports false for anything else.
func (r *Reader) parseGroups(text []byte) (entries []groupEntry[segmentList], usual bool) {
	const key = `"segments"`
	var outline []byte
	var lists []segmentList
	r.members = slices.Grow(r.members[:0], bytes.Count(text, []byte(","))+1)
	for {
		head, rest, found := bytes.Cut(text, []byte(key))
		if outline = append(outline, head...); bytes.Contains(head, []byte(marker)) || len(outline) > maxFastBytes/8 {
			return nil, false
		}
		if !found {
			break
		}
		open, end := bytes.IndexByte(rest, '['), bytes.IndexByte(rest, ']')
		if open < 0 || end < open || string(bytes.Trim(rest[:open], spaces)) != ":" {
			return nil, false
		}
		start, list := len(r.members), rest[open+1:end]
		if len(bytes.TrimLeft(list, spaces)) > 0 {
			if r.members, usual = parseNumbers(r.members, list); !usual {
				return nil, false
			}
		}
		outline = fmt.Appendf(outline, `%s:"%s%d"`, key, marker, len(lists)+1)
		lists, text = append(lists, slices.Clip(r.members[start:])), rest[end+1:]
	}
	var file groupsFile[listNumber]
	if bytes.Count(outline, []byte(",")) >= fileio.MaxEntries || !utf8.Valid(outline) || json.Unmarshal(outline, &file) != nil || len(file.SegGroups) == 0 {
		return nil, false
	}
	for _, e := range file.SegGroups {
		if e.Segments == 0 || bytes.Contains(e.OBB, []byte(marker)) {
			return nil, false
		}
		entries = append(entries, groupEntry[segmentList]{e.ID, e.ObjectID, lists[e.Segments-1], e.Label, e.OBB})
	}
	return entries, true
}

// marker opens the text that stands in a list's place. A file that holds it is not usual.
const marker = `\u0000`

// A listNumber says which list, counted from 1, a marker stands for. Any other value is an error.
type listNumber int

func (n *listNumber) UnmarshalJSON(text []byte) error {
	digits, marked := bytes.CutPrefix(text, []byte(`"`+marker))
	if !marked {
		return errors.New("not a marker")
	}
	return json.Unmarshal(digits[:len(digits)-1], (*int)(n))
}
