package dataset

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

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
