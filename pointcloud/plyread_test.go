package pointcloud

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

const (
	xyz        = "property float x\nproperty float y\nproperty float z\n"
	rgb        = "property uchar red\nproperty uchar green\nproperty uchar blue\n"
	triangles  = "element face 1\nproperty list uchar int vertex_indices\n"
	asciiStart = "ply\nformat ascii 1.0\n"
	leStart    = "ply\nformat binary_little_endian 1.0\n"
	lePoint    = "\x00\x00\x80\x3f\x00\x00\x00\x40\x00\x00\x40\x40" // 1 2 3
	asciiPLY   = asciiStart + "element vertex 1\n" + xyz + rgb + triangles + "end_header\n1 2 3 255 0 51\n3 0 0 0\n"
	binaryHead = leStart + "element vertex 1\n" + xyz + rgb + triangles + "end_header\n"
	binaryBody = lePoint + "\xff\x00\x33" + "\x03\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"
)

func gzipped(s string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, _ = io.WriteString(w, s)
	_ = w.Close()
	return b.String()
}

// spellings are all the same mesh.
func spellings() map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(asciiPLY)
	colors := func(kind, values string) string {
		return strings.NewReplacer(rgb, strings.ReplaceAll(rgb, "uchar", kind), "255 0 51", values).Replace(asciiPLY)
	}
	return map[string]string{
		"ascii":           asciiPLY,
		"CRLF":            strings.ReplaceAll(asciiPLY, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(asciiPLY, "\n", "\r"),
		"blank lines":     strings.ReplaceAll(asciiPLY, "\n", " \t\n\n"),
		"no last newline": strings.TrimSpace(asciiPLY),
		"byte-order mark": "\xef\xbb\xbf" + asciiPLY,
		"UTF-16":          utf16,
		"aliases":         strings.NewReplacer("uchar", "uint8", "float", "float64", "indices", "index", "red", "diffuse_red").Replace(asciiPLY),
		"unit colours":    colors("float", "1 0 0.2"),
		"float colours":   colors("double", "255.0 0 51"),
		"16-bit colours":  colors("ushort", "65535 0 13107"),
		"binary":          binaryHead + binaryBody,
		"binary CRLF":     strings.ReplaceAll(binaryHead, "\n", "\r\n") + binaryBody,
		"one CRLF":        strings.Replace(binaryHead, "end_header", "end_header\r", 1) + binaryBody,
		"gzip":            gzipped(binaryHead + binaryBody),
		"big-endian, reordered, extra elements and lists": "ply\nformat binary_big_endian 1.0\n" +
			"element camera 1\nproperty list ushort short k\nelement face 1\nproperty list int int vertex_index\nproperty char flag\n" +
			"element vertex 1\n" + rgb + "property double z\nproperty list uchar uchar seen\nproperty short y\nproperty uint x\nend_header\n" +
			"\x00\x01\x00\x09" + "\x00\x00\x00\x03" + strings.Repeat("\x00", 12) + "\x01" +
			"\xff\x00\x33" + "\x40\x08\x00\x00\x00\x00\x00\x00" + "\x02\x07\x07" + "\x00\x02" + "\x00\x00\x00\x01",
	}
}

func TestReadPLYFollowsTheHeader(t *testing.T) {
	for name, content := range spellings() {
		t.Run(name, func(t *testing.T) {
			path := testenv.File(t, "a b.ply", content)
			want := &Mesh{Points: []Vec{{1, 2, 3}}, Colors: [][3]uint8{{255, 0, 51}}, Faces: [][3]int{{0, 0, 0}}}
			if got, err := ReadPLY(path); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("ReadPLY = %+v, %v", got, err)
			}
			want.Faces = nil
			streamed := new(Mesh)
			if err := StreamPLY(path, streamed.gather); err != nil || !reflect.DeepEqual(streamed, want) {
				t.Errorf("StreamPLY = %+v, %v", streamed, err)
			}
		})
	}
}

func (m *Mesh) gather(points []Vec, colors [][3]uint8) {
	m.Points, m.Colors = append(m.Points, points...), append(m.Colors, colors...)
}

// Little-endian rows take the fast path, in many blocks; big-endian rows are read a number at a time.
func TestPackedRowsEqualPlainOnes(t *testing.T) {
	want := &Mesh{Properties: []Property{{Name: "alpha", Type: "uchar"}, {Name: "label", Type: "short"}, {Name: "quality", Type: "double"}}}
	for i := range 9001 {
		want.gather([]Vec{{float64(i), 0.5, -float64(i) / 4}}, [][3]uint8{{uint8(i), uint8(i >> 8), 7}})
		for k, v := range []float64{float64(i % 251), float64(-i), float64(i) / 7} {
			want.Properties[k].Values = append(want.Properties[k].Values, v)
		}
	}
	for _, encoding := range []Encoding{LittleEndian, BigEndian} {
		var file strings.Builder
		if err := WritePLY(&file, want, encoding); err != nil {
			t.Fatal(err)
		}
		path, streamed := testenv.File(t, "a.ply", file.String()), &Mesh{Properties: want.Properties}
		if got, err := ReadPLY(path); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v: ReadPLY differs: %v", encoding, err)
		}
		if err := StreamPLY(path, streamed.gather); err != nil || !reflect.DeepEqual(streamed, want) {
			t.Errorf("%v: StreamPLY differs: %v", encoding, err)
		}
	}
}

func TestFirstDataByteIsALineEnding(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n"} {
		for _, first := range []byte{'\n', '\r'} {
			head := leStart + "element vertex 1\n" + strings.ReplaceAll(xyz, "float", "uchar") + "end_header\n"
			m, err := ReadPLY(testenv.File(t, "a.ply", strings.ReplaceAll(head, "\n", ending)+string(first)+"\n\x03"))
			if err != nil || m.Points[0] != (Vec{float64(first), 10, 3}) {
				t.Errorf("ending %q, first byte %q: %+v, %v", ending, first, m, err)
			}
		}
	}
}

var brokenPLY = []struct{ content, want string }{
	{"", "is empty"},
	{"<!DOCTYPE html><html>", "HTML"},
	{"solid cube", "not a PLY file"},
	{asciiStart + "element vertex 1\n", "line 4: header: the file is cut short"},
	{asciiStart + "element vertex 1\nproperty real x\n", `line 4: cannot read property "real x"`},
	{asciiStart + "element vertex -1\n", "claims -1 rows"},
	{leStart + "element vertex 1000000000\n" + xyz + "end_header\n", `element "vertex" claims 1000000000 rows`},
	{leStart + "element vertex 199999999\n" + xyz + rgb + "end_header\n" + lePoint + "abc", `element "vertex", row 2 of 199999999: the file is cut short`},
	{gzipped(leStart + "element vertex 199999999\n" + xyz + "end_header\n" + lePoint), `row 2 of 199999999`},
	{binaryHead + binaryBody[:20], `element "face", row 1 of 1`},
	{strings.Replace(binaryHead, "list uchar", "list int", 1) + binaryBody[:15] + "\xff\xff\xff\x7f", "a list claims"},
	{strings.Replace(asciiPLY, "1 2 3", "1,5 2 3", 1), `row 1 of 1: property "x": "1,5" is not a number`},
	{strings.Replace(asciiPLY, "1 2 3", "1 2 3 4", 1), "more values than the header"},
	{strings.Replace(asciiPLY, "1 2 3", "1 2", 1), "fewer values than the header"},
	{strings.Replace(asciiPLY, "float z", "float w", 1), `no number named "z"`},
}

func TestBrokenPLYIsNamedAndCheap(t *testing.T) {
	for _, c := range brokenPLY {
		path := testenv.File(t, "bad.ply", c.content)
		for _, want := range []portion{{visit: new(Mesh).gather}, {faces: true}} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := readMesh(path, want)
			runtime.ReadMemStats(&after)
			if err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%.30q: error %v, want %q", c.content, err, c.want)
			}
			if used := after.TotalAlloc - before.TotalAlloc; used > 4<<20 {
				t.Errorf("%.30q: allocated %d bytes", c.content, used)
			}
		}
	}
}

func TestVerticesDoNotPayForFaces(t *testing.T) {
	path := testenv.File(t, "a.ply", strings.Replace(asciiPLY, "3 0 0 0", "3 0 0 9", 1))
	if _, err := ReadPLY(path); err == nil || !strings.Contains(err.Error(), "names vertex 9") {
		t.Errorf("ReadPLY: %v", err)
	}
	if m, err := ReadPLYVertices(path); err != nil || len(m.Points) != 1 {
		t.Errorf("ReadPLYVertices = %+v, %v", m, err)
	}
}

func TestSampleFilesLoad(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "ply"), "*", "*.ply"))
	for _, path := range paths {
		if _, err := ReadPLY(path); (err != nil) != strings.Contains(filepath.Base(path), "_err_") {
			t.Errorf("%s: error %v", path, err)
		}
	}
	cube, err := ReadPLY(testenv.Data(t, "ply/assimp/cube_binary_header_with_RN_newline.ply"))
	if err != nil || len(cube.Faces) != 12 || Bounds(cube.Points) != (Box{Max: Vec{1, 1, 1}}) {
		t.Errorf("cube = %+v, %v", cube, err)
	}
}

const plyfileScript = `
import json, sys, plyfile
out = {}
for path in sys.argv[1:]:
    try:
        ply = plyfile.PlyData.read(path)
    except Exception:
        continue
    rows = ply["vertex"].data if "vertex" in ply else []
    columns = {n: rows[n].astype(float).tolist() for n in rows.dtype.names} if len(rows) else {}
    faces = [row[0].tolist() for row in ply["face"].data] if "face" in ply else []
    out[path] = {"Columns": columns, "Faces": [[f[0], b, c] for f in faces for b, c in zip(f[1:], f[2:])]}
json.dump(out, sys.stdout)
`

// columns lists every vertex property under its name in the file, with colours from 0 to 255.
func columns(m *Mesh) map[string][]float64 {
	all := map[string][]float64{}
	for k := range 3 {
		for _, p := range m.Points {
			all["xyz"[k:k+1]] = append(all["xyz"[k:k+1]], p[k])
		}
		channel := []string{"red", "green", "blue"}[k]
		for _, c := range m.Colors {
			all[channel] = append(all[channel], float64(c[k]))
		}
	}
	for _, p := range m.Properties {
		all[p.Name] = p.Values
	}
	return all
}

func TestSampleFilesAgreeWithPlyfile(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "ply"), "*", "*.ply"))
	out, err := exec.Command(testenv.Python(t, "plyfile"), append([]string{"-c", plyfileScript}, paths...)...).Output()
	var files map[string]struct {
		Columns map[string][]float64
		Faces   [][3]int
	}
	if err != nil || json.Unmarshal(out, &files) != nil || len(files) == 0 {
		t.Fatalf("plyfile: %v, %.200s", err, out)
	}
	for path, want := range files {
		if filepath.Base(path) == "float-color.ply" {
			for _, values := range [][]float64{want.Columns["red"], want.Columns["green"], want.Columns["blue"]} {
				for i := range values {
					values[i] *= 255
				}
			}
		}
		m, err := ReadPLY(path)
		if err != nil || !reflect.DeepEqual(columns(m), want.Columns) || !slices.Equal(m.Faces, want.Faces) {
			t.Errorf("%s: %+v, %v; plyfile has %+v", path, m, err, want)
		}
	}
	t.Logf("compared %d of %d files", len(files), len(paths))
}

func FuzzPLY(f *testing.F) {
	for _, content := range spellings() {
		f.Add([]byte(content))
	}
	for _, c := range brokenPLY {
		f.Add([]byte(c.content))
	}
	in := bufio.NewReaderSize(nil, bufferBytes)
	f.Fuzz(func(t *testing.T, data []byte) {
		var whole, quick Mesh
		in.Reset(bytes.NewReader(data))
		quickErr := new(Mesh).decode(in, int64(len(data)), portion{visit: quick.gather})
		in.Reset(bytes.NewReader(data))
		if whole.decode(in, int64(len(data)), portion{faces: true}) != nil {
			return
		}
		if err := whole.check(); err != nil {
			t.Fatal(err)
		}
		if quickErr != nil || len(quick.Points) != len(whole.Points) || !slices.Equal(quick.Colors, whole.Colors) {
			t.Fatalf("points alone: %+v, %v; whole: %+v", quick, quickErr, whole)
		}
	})
}
