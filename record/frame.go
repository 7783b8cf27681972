package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// frameVersion is the format version of a [Frame].
const frameVersion = 1

// Frame says what one frame of a scan shows.
type Frame struct {
	SceneID string
	Name    string      // such as "00135"
	Pixels  map[int]int // by object id; an object that is out of sight has no entry
}

// ReadFrames reads a file of frame records, in the formats of [ReadProbes].
func ReadFrames(path string) ([]Frame, error) {
	return read[Frame](path, "scene_id", "frame", "pixels")
}

// MarshalJSON implements json.Marshaler.
func (f Frame) MarshalJSON() ([]byte, error) {
	if f.Pixels == nil {
		f.Pixels = map[int]int{}
	}
	return fileio.Marshal(struct {
		V       int         `json:"v"`
		SceneID string      `json:"scene_id"`
		Name    string      `json:"frame"`
		Pixels  map[int]int `json:"pixels"`
	}{frameVersion, f.SceneID, f.Name, f.Pixels})
}

// UnmarshalJSON implements json.Unmarshaler. It takes the pixels as an object, or as the text of one from a table's cell.
func (f *Frame) UnmarshalJSON(data []byte) error {
	var fields struct {
		V       json.Number
		SceneID json.RawMessage `json:"scene_id"`
		Frame   json.RawMessage
		Pixels  json.RawMessage
	}
	if err := json.Unmarshal(data, &fields); err != nil || fields.Frame == nil || fields.Pixels == nil {
		return errors.New(`a frame record needs "frame" and "pixels"; give a file that the frames command wrote`)
	}
	if v, _ := fields.V.Float64(); v > frameVersion { // a record without a version is of the first
		return fmt.Errorf("format version %s is newer than this release reads (%d); upgrade sceneprobe", fields.V, frameVersion)
	}
	*f = Frame{SceneID: unquoted(fields.SceneID), Name: unquoted(fields.Frame)}
	if json.Unmarshal([]byte(unquoted(fields.Pixels)), &f.Pixels) != nil {
		return errors.New(`"pixels" must give a whole number for each object id, as {"57": 21787} does`)
	}
	for id, n := range f.Pixels {
		if n < 0 {
			return errors.New(`"pixels" has a negative count for object ` + strconv.Itoa(id))
		}
	}
	return nil
}

// unquoted returns a JSON string's text, and any other value as it is written.
func unquoted(value json.RawMessage) (text string) {
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}
