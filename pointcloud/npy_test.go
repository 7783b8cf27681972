package pointcloud

import (
	"bufio"
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

func npyFile(dtype, fortran, shape, data string) string {
	h := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", dtype, fortran, shape)
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(h)), 0}) + h + data
}

var goodNPY = map[string]Array{
	"\x93NUMPY\x03\x00\x3a\x00\x00\x00{'descr': '|u1', 'fortran_order': False, 'shape': (2,), }\n\x07\x08": {[]int{2}, []float64{7, 8}},
	npyFile("|u1", "False", "(2, 3)", "\x01\x02\x03\x04\x05\x06"):                                          {[]int{2, 3}, []float64{1, 2, 3, 4, 5, 6}},
	npyFile("|i1", "True", "(2, 3)", "\x01\x04\x02\x05\x03\xfa"):                                           {[]int{2, 3}, []float64{1, 2, 3, 4, 5, -6}},
	npyFile("|u1", "True", "(2, 2, 2)", "\x00\x04\x02\x06\x01\x05\x03\x07"):                                {[]int{2, 2, 2}, []float64{0, 1, 2, 3, 4, 5, 6, 7}},
	npyFile(">i2", "False", "(2,)", "\x01\x00\xff\xfe"):                                                    {[]int{2}, []float64{256, -2}},
	npyFile("<i8", "False", "()", strings.Repeat("\xff", 8)):                                               {nil, []float64{-1}},
	npyFile("<f2", "False", "(2,)", "\x00\xc1\x01\x00"):                                                    {[]int{2}, []float64{-2.5, 0x1p-24}},
	npyFile("|b1", "False", "(2,)", "\x01\x00"):                                                            {[]int{2}, []float64{1, 0}},
	npyFile("<f8", "False", "(0, 7)", ""):                                                                  {[]int{0, 7}, []float64{}},
	gzipped(npyFile("<f4", "False", "(3,)", lePoint)):                                                      {[]int{3}, []float64{1, 2, 3}},
}

var brokenNPY = map[string]string{
	"":                                     "not a NumPy",
	"\x93NUMPY\x01\x00\x03\x00{}}":         "garbled",
	"\x93NUMPY\x02\x00\xff\xff\xff\xff":    "garbled",
	npyFile("|O", "False", "()", "pickle"): "not a plain number",
	npyFile("<f4", "False", "(900000000,)", lePoint):        "value 4 of 900000000: the file is cut short",
	npyFile("<f4", "False", "(4294967296, 4294967296)", ""): "limit",
}

func TestReadNPY(t *testing.T) {
	for content, want := range goodNPY {
		if got, err := ReadNPY(testenv.File(t, "a.npy", content)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q = %v, %v; want %v", content, got, err, want)
		}
	}
	for content, want := range brokenNPY {
		path := testenv.File(t, "a.npy", content)
		if _, err := ReadNPY(path); err == nil || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", content, err, want)
		}
	}
}

func FuzzNPY(f *testing.F) {
	for content := range goodNPY {
		f.Add([]byte(content))
	}
	for content := range brokenNPY {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var a TypedArray
		if a.decode(bufio.NewReader(bytes.NewReader(data)), int64(len(data)), maxArrayValues) != nil {
			return
		}
		count := 1
		for _, n := range a.Shape {
			count *= n
		}
		if count != len(a.Values) {
			t.Fatalf("shape %v with %d values", a.Shape, len(a.Values))
		}
	})
}
