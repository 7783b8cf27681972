package vectors

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// Vectors is a source that ranks words by the cosine of their embeddings. Each has length 1.
type Vectors map[string][]float64

// Nearest implements [Source].
func (v Vectors) Nearest(word string, among []string) ([]string, error) {
	own := v[word]
	return rank(word, among, func(other string) float64 {
		if own == nil || v[other] == nil {
			return unknown
		}
		return floats.Dot(own, v[other])
	}), nil
}

// Missing returns the distinct words that have no vector, in order.
func (v Vectors) Missing(words []string) []string {
	return slices.DeleteFunc(lists.Distinct(words), func(word string) bool { return v[word] != nil })
}

// set scales a vector to length 1 and keeps it, unless it has no direction.
func (v Vectors) set(word string, vector []float64) {
	if length := floats.Norm(vector, 2); length > 0 && !math.IsInf(length, 0) {
		floats.Scale(1/length, vector)
		v[word] = vector
	}
}

// ReadVectors reads the vectors of the given words from a GloVe, word2vec or fastText text file,
// which may be gzipped. The file is streamed, and its other words are passed over.
//
// A name of several words takes the vector of "trash_can" if there is one, and else the mean of its
// words' vectors. Case is ignored, but a word's own line in lower case wins.
func ReadVectors(path string, words []string) (Vectors, error) {
	found := map[string][]float64{}
	for _, word := range words {
		for _, token := range append(tokens(word), strings.Join(tokens(word), "_")) {
			found[token] = nil
		}
	}
	if err := scanVectors(path, found); err != nil {
		return nil, err
	}
	v := Vectors{}
	for _, word := range lists.Distinct(words) {
		sum := slices.Clone(found[strings.Join(tokens(word), "_")])
		if sum == nil {
			for _, token := range tokens(word) {
				if sum == nil {
					sum = slices.Clone(found[token])
				} else if found[token] != nil {
					floats.Add(sum, found[token])
				}
			}
		}
		v.set(word, sum)
	}
	return v, nil
}

const vectorCure = "give a text file with a word and its numbers on each line, as GloVe writes (word2vec: binary=False)"

func tokens(word string) []string {
	return strings.Fields(strings.ToLower(strings.ReplaceAll(word, "_", " ")))
}

// scanVectors fills in the vector of each key of found that the file has.
func scanVectors(path string, found map[string][]float64) error {
	fileio.NoteInput(path)
	file, err := os.Open(path)
	if err != nil {
		return fileio.OpenError(path, err)
	}
	defer file.Close()
	buffered := bufio.NewReaderSize(file, 1<<16)
	var text io.Reader = buffered
	if start, _ := buffered.Peek(2); string(start) == "\x1f\x8b" { // a short file is not gzip
		if text, err = gzip.NewReader(buffered); err != nil {
			return fileio.Errorf(path, 0, "broken gzip (%w); fetch it again", err)
		}
	}
	lines := bufio.NewScanner(fileio.NewTextReader(text))
	lines.Buffer(nil, 1<<20)
	lines.Split(scanLines)
	size := 0
	for number := 1; lines.Scan(); number++ {
		line := bytes.TrimSpace(fileio.AsUTF8(lines.Bytes()))
		end := bytes.IndexAny(line, " \t")
		if end < 0 {
			continue
		}
		token := string(bytes.ToLower(line[:end]))
		earlier, wanted := found[token]
		if size > 0 && (!wanted || earlier != nil && token != string(line[:end])) {
			continue
		}
		fields := strings.Fields(string(line[end:]))
		if size == 0 && len(fields) == 1 || size > 0 && len(fields) > size && !isNumber(fields[0]) {
			continue // word2vec's header, or one of GloVe's tokens with a space in it
		}
		if size == 0 {
			size = len(fields)
		}
		vector, err := parseVector(fields, size)
		if err != nil {
			return fileio.Errorf(path, number, "%w; %s", err, vectorCure)
		}
		if wanted {
			found[token] = vector
		}
	}
	if err := lines.Err(); err != nil {
		return fileio.Errorf(path, 0, "cannot be read to its end (%w); %s", err, vectorCure)
	}
	if size == 0 {
		return fileio.Errorf(path, 0, "holds no vectors; %s", vectorCure)
	}
	return nil
}

// scanLines is [bufio.ScanLines] for lines that may also end in a bare carriage return.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	advance, line, err = bufio.ScanLines(data, atEOF)
	if advance == 0 {
		line = data[:max(0, len(data)-1)] // a last carriage return may yet get its line feed
	}
	if end := bytes.IndexByte(line, '\r'); end >= 0 {
		return end + 1, line[:end], nil
	}
	if advance == 0 {
		return 0, nil, nil
	}
	return advance, line, err
}

func isNumber(text string) bool {
	x, err := strconv.ParseFloat(text, 64)
	return err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

func parseVector(fields []string, size int) ([]float64, error) {
	if len(fields) != size {
		return nil, fmt.Errorf("a vector of %d numbers, where the first has %d", len(fields), size)
	}
	vector := make([]float64, size)
	for i, field := range fields {
		if !isNumber(field) {
			return nil, errors.New("the word is followed by something other than numbers")
		}
		vector[i], _ = strconv.ParseFloat(field, 64) // checked above
	}
	return vector, nil
}

// Embed asks for the vectors of the words, in batches. The function returns one for each word, all of one length.
func Embed(words []string, embed func(batch []string) ([][]float64, error)) (Vectors, error) {
	const batchSize = 32 // the default limit of some servers
	v, size := Vectors{}, 0
	for batch := range slices.Chunk(slices.DeleteFunc(lists.Distinct(words), func(word string) bool { return len(tokens(word)) == 0 }), batchSize) {
		vectors, err := embed(batch)
		if err != nil {
			return nil, err
		}
		for i, vector := range vectors {
			if size > 0 && len(vector) != size {
				return nil, fmt.Errorf("the embedding of %q has %d numbers, where others have %d; check the server's model", batch[i], len(vector), size)
			}
			size = len(vector)
			v.set(batch[i], vector)
		}
	}
	return v, nil
}
