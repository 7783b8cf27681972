package dataset

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

func TestASensFileMustFitItsCamera(t *testing.T) {
	const header = 15 // the bytes before sensHeader
	for want, change := range map[string]func(*sensHeader){
		"no lens's":                func(h *sensHeader) { h.Depth[0] = 1e-3 },
		"more than the 4x2 pixels": func(h *sensHeader) { h.DepthHeight = 2 },
	} {
		data, h := []byte(walkSens(1, 1)), sensHeader{}
		lo.Must(binary.Decode(data[header:], binary.LittleEndian, &h))
		change(&h)
		lo.Must(binary.Encode(data[header:], binary.LittleEndian, h))
		path := filepath.Join(t.TempDir(), "walk.sens")
		write(t, path, string(data))
		_, err := FrameSource{Path: path, Sole: true}.Each(func(f Frame) error { return lo.T2(f.DepthImage(nil)).B })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestOversizedFilesAreRefused(t *testing.T) {
	var array bytes.Buffer
	z := gzip.NewWriter(&array)
	lo.Must(fmt.Fprintf(z, "\x93NUMPY\x01\x00\x76\x00%-117s\n", "{'descr': '|u1', 'fortran_order': False, 'shape': (300000000, 3), }"))
	lo.Must0(z.Close())
	entries := "[" + strings.Repeat("0,", fileio.MaxEntries) + "0]"
	for name, content := range map[string]string{
		"semseg.v2.json":      `{"segGroups":` + entries + `}`,
		scanNetPPGroups:       `{"SegGroups":` + entries + `}`,
		"1" + arkitAnnotation: `{"data":` + entries + `}`,
		pointceptPoints:       array.String(),
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, name), content)
		if _, err := Load([]string{dir}, Options{}); err == nil || !strings.Contains(err.Error(), "the limit of") || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
