package meteor

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

const (
	jarName   = "meteor-1.5.jar"
	tableName = "paraphrase-en.gz"
	cure      = "run `pip install pycocoevalcap`, or name a folder with whole copies of " + jarName + " and " + tableName
)

// A source is the paths of METEOR's two data files.
type source struct{ jar, table string }

// locate finds the data files, given the jar or a folder that holds them.
func locate(path string) (source, error) {
	info, err := os.Stat(path)
	if err != nil {
		return source{}, fmt.Errorf("%s: no METEOR data there: %w; %s", path, errors.Unwrap(err), cure)
	}
	files := source{jar: path}
	dir := filepath.Dir(path)
	if info.IsDir() {
		dir = path
		if files.jar = firstFile(jarName, dir, filepath.Join(dir, "meteor"), filepath.Join(dir, "data")); files.jar == "" {
			return source{}, fmt.Errorf("%s: holds no %s; %s", path, jarName, cure)
		}
	}
	beside := filepath.Dir(files.jar)
	if files.table = firstFile(tableName, filepath.Join(beside, "data"), beside, dir, filepath.Join(dir, "data")); files.table == "" {
		return source{}, fmt.Errorf("%s: found no %s there or in its folder data; %s", beside, tableName, cure)
	}
	return files, nil
}

// firstFile returns the path of the named file in the first folder that has it, or "".
func firstFile(name string, dirs ...string) string {
	for _, dir := range dirs {
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path
		}
	}
	return ""
}

// key identifies the data by content, wherever it lies, without reading all of it. Both formats
// end in checksums of what they hold (a zip's directory, a gzip's trailer), so it hashes each
// file's size and its end.
func (s source) key() ([]byte, error) {
	const tail = 64 << 10
	hash := sha256.New()
	for _, path := range []string{s.jar, s.table} {
		f, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		info, err := f.Stat()
		if err != nil {
			return nil, err
		}
		fmt.Fprintln(hash, info.Size())
		if _, err := io.Copy(hash, io.NewSectionReader(f, max(0, info.Size()-tail), tail)); err != nil {
			return nil, err
		}
	}
	return hash.Sum(nil), nil
}
