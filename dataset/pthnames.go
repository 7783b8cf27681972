package dataset

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/scans/pth"
	"github.com/sceneprobe/sceneprobe/scene"
)

// namesOf returns the file that names a scan's instances, or "".
func namesOf(path string) string {
	for _, name := range []string{filepath.Join(leoNames, fileio.Stem(path)+".json"), filepath.Join(verseNames, fileio.Stem(path)+".pth")} {
		if file := filepath.Join(filepath.Dir(path), "..", name); exists(file) {
			return file
		}
	}
	return ""
}

// readNames takes a list of names or a map from instances to names, as JSON or from torch.save.
func readNames(path string) (map[int]string, error) {
	read := readTorchNames
	if filepath.Ext(path) == ".json" {
		read = readJSONNames
	}
	keys, values, err := read(path)
	if err != nil {
		return nil, err
	}
	names := map[int]string{}
	for i, value := range values {
		id, whole := i, true
		if keys != nil {
			id, whole = instanceKey(keys[i])
		}
		name, isText := value.(string)
		if !whole || !isText && value != nil {
			return nil, fmt.Errorf("%s: entry %d is not an instance's name; expected a list of names, or a map from ids to names", path, i+1)
		}
		names[id] = strings.TrimSpace(name)
	}
	return names, nil
}

func instanceKey(key any) (int, bool) {
	switch key := key.(type) {
	case int:
		return key, true
	case float64:
		return int(key), key == math.Trunc(key)
	case string:
		id, err := strconv.Atoi(key)
		return id, err == nil
	}
	return 0, false
}

func readTorchNames(path string) (keys, values []any, err error) {
	value, err := pth.Read(path)
	if dict, ok := value.(*pth.Dict); ok {
		return dict.Keys, dict.Values, err
	}
	if _, ok := value.(*pth.List); !ok && err == nil {
		err = fmt.Errorf("%s: expected a dict from instances to their names", path)
	}
	return nil, pth.Items(value), err
}

func readJSONNames(path string) (keys, values []any, err error) {
	text, err := fileio.ReadShortText(path)
	if err == nil {
		err = fileio.CheckJSON(path, text)
	}
	if err != nil {
		return nil, nil, err
	}
	all := gjson.ParseBytes(text)
	if !all.IsArray() && !all.IsObject() {
		return nil, nil, fmt.Errorf("%s: expected a list of the instances' names", path)
	}
	for key, value := range all.ForEach {
		keys, values = append(keys, key.Value()), append(values, value.Value())
	}
	return keys, values, nil
}

func saveNames(path string, groups []scene.Group, shift int) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	list, dict := []string{}, &pth.Dict{}
	for _, g := range groups {
		id := g.ID + shift
		list = append(list, make([]string, max(0, id+1-len(list)))...)
		list[id], dict.Keys, dict.Values = g.Label, append(dict.Keys, id), append(dict.Values, g.Label)
	}
	if filepath.Ext(path) == ".pth" {
		return pth.Save(path, dict)
	}
	return fileio.WriteFile(path, func(w io.Writer) error { return json.NewEncoder(w).Encode(list) })
}
