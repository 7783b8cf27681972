package pointcloud

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// Encoding is the way a PLY file stores its rows.
type Encoding int

// The three encodings of PLY.
const (
	LittleEndian Encoding = iota
	BigEndian
	ASCII
)

var encodingNames = []string{"binary_little_endian", "binary_big_endian", "ascii"}

// Limits on a PLY file, far above any real scan.
const (
	maxHeaderBytes = 1 << 20
	maxProperties  = 1024 // of one element
	maxRows        = 200_000_000
	maxListLength  = 1 << 20
)

type header struct {
	encoding Encoding
	elements []element
	bytes    int // its length in the file
	lines    int
}

type element struct {
	name   string
	count  int
	fields []field
}

// field is one property of an element.
type field struct {
	name   string
	value  scalar
	length scalar // the type of a list's length; zero for a plain number
}

func (f field) isList() bool { return f.length.size != 0 }

// find returns the position of the first field that has one of the names, in any case, or -1.
func (e *element) find(names ...string) int {
	return slices.IndexFunc(e.fields, func(f field) bool { return slices.Contains(names, strings.ToLower(f.name)) })
}

// corners returns the position of the list of vertex indices in a face element, or -1.
func (e *element) corners() int {
	if i := e.find("vertex_indices", "vertex_index"); strings.EqualFold(e.name, "face") && i >= 0 && e.fields[i].isList() {
		return i
	}
	return -1
}

// rowBytes returns the length of a binary row whose lists are empty.
func (e *element) rowBytes() int {
	n := 0
	for _, f := range e.fields {
		if f.isList() {
			n += f.length.size
		} else {
			n += f.value.size
		}
	}
	return n
}

// readHeader reads up to the first byte of data. On failure, h.lines is the line at fault.
func readHeader(r *bufio.Reader) (h header, err error) {
	start, err := r.Peek(5)
	switch text := strings.ToLower(string(start)); {
	case err != nil && !errors.Is(err, io.EOF):
		return h, err
	case text == "":
		return h, errors.New("the file is empty; download or export it again")
	case strings.HasPrefix(strings.TrimSpace(text), "<"):
		return h, errors.New("this is an HTML or XML page, not a PLY file; download it again")
	case !strings.HasPrefix(text, "ply"):
		return h, fmt.Errorf("not a PLY file: it starts with %q, not \"ply\"", start)
	}
	ending := byte('\n')
	if len(start) == 5 && start[3] == '\r' && start[4] != '\n' && start[4] != '\r' {
		ending = '\r'
	}
	h.encoding = -1
	for {
		line, err := h.readLine(r, ending)
		if err != nil {
			return h, err
		}
		words := strings.Fields(line)
		switch {
		case h.lines == 1 || len(words) == 0:
		case words[0] != "end_header":
			if err := h.declare(words); err != nil {
				return h, err
			}
		case h.encoding < 0:
			return h, errors.New("the header has no format line; export the file again")
		default:
			return h, nil
		}
	}
}

// readLine consumes exactly one line ending, since binary data may start with another.
func (h *header) readLine(r *bufio.Reader, ending byte) (string, error) {
	line, err := r.ReadSlice(ending)
	h.bytes += len(line)
	h.lines++
	switch {
	case errors.Is(err, bufio.ErrBufferFull) || h.bytes > maxHeaderBytes:
		return "", errors.New("the header is too long or lacks end_header; export the file again")
	case errors.Is(err, io.EOF) && strings.TrimSpace(string(line)) == "end_header":
	case err != nil:
		return "", fmt.Errorf("header: %w", cutShort(err))
	}
	return string(line), nil
}

// declare adds one line of the header.
func (h *header) declare(words []string) error {
	switch keyword := words[0]; {
	case strings.HasPrefix(keyword, "comment") || keyword == "obj_info":
	case keyword == "format" && len(words) >= 2:
		if h.encoding = Encoding(slices.Index(encodingNames, words[1])); h.encoding < 0 {
			return fmt.Errorf("unknown format %.40q; expected one of %s", words[1], strings.Join(encodingNames, ", "))
		}
	case keyword == "element" && len(words) == 3:
		count, err := strconv.Atoi(words[2])
		if err != nil || count < 0 || count > maxRows {
			return fmt.Errorf("element %.40q claims %.40s rows; the count must be from 0 to %d", words[1], words[2], maxRows)
		}
		h.elements = append(h.elements, element{name: words[1], count: count})
	case keyword == "property" && len(h.elements) > 0:
		return h.elements[len(h.elements)-1].declare(words[1:])
	default:
		return fmt.Errorf("unexpected header line %.60q; export the file again", strings.Join(words, " "))
	}
	return nil
}

// declare adds a property from the words after "property".
func (e *element) declare(words []string) error {
	var f field
	switch {
	case len(words) == 2:
		f = field{name: words[1], value: scalars[words[0]]}
	case len(words) == 4 && words[0] == "list" && scalars[words[1]].size != 0:
		f = field{name: words[3], value: scalars[words[2]], length: scalars[words[1]]}
	}
	switch {
	case f.value.size == 0:
		return fmt.Errorf("cannot read property %.60q; expected a type such as float or list uchar int, then a name", strings.Join(words, " "))
	case len(e.fields) == maxProperties:
		return fmt.Errorf("element %.40q has more than %d properties", e.name, maxProperties)
	case slices.ContainsFunc(e.fields, func(g field) bool { return g.name == f.name }):
		return fmt.Errorf("element %.40q has two properties named %.40q; rename one", e.name, f.name)
	}
	e.fields = append(e.fields, f)
	return nil
}

// cutShort rewords an early end of input and passes other errors on.
func cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the file is cut short; download or export it again")
	}
	return err
}
