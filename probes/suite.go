package probes

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
)

// The names of the suites.
const (
	CoreSuite  = "core-1"  // frozen, on ScanNet val: the one to report
	QuickSuite = "quick-1" // frozen: a sixth of core-1
	PaperSuite = "paper"   // the sets of Peng et al., built from ScanQA's questions
)

//go:embed suites/*.jsonl.gz
var suiteFiles embed.FS

// SuiteOptions are for [PaperSuite]. A frozen suite takes none.
type SuiteOptions struct {
	Questions []record.Probe // ScanQA's
	Seed      uint64         // draws the random scenes
	Pool      Pool           // nil for the scans that the questions are about; see [PoolFor]
}

// SuiteNames lists what [Suite] takes, the default first.
func SuiteNames() []string { return []string{CoreSuite, QuickSuite, PaperSuite} }

// Suite returns the probes of a suite, which are the caller's to change. Each has the tag [record.SetTag], and
// those of a frozen suite also [record.AbilityTag]. A frozen suite is part of the program and never changes.
// The card in this package's folder suites says what they hold.
func Suite(name string, o SuiteOptions) (Set, error) {
	switch {
	case !slices.Contains(SuiteNames(), name):
		return Set{}, suggest.Unknown("suite", name, SuiteNames())
	case name == PaperSuite:
		return paperSuite(o)
	case len(o.Questions) > 0 || o.Seed != 0 || o.Pool != nil:
		return Set{}, fmt.Errorf("the suite %s is frozen, and takes no questions, seed or pool of scans", name)
	}
	probes, err := readSuite(name)
	return Set{Probes: probes}, err
}

func readSuite(name string) (probes []record.Probe, err error) {
	packed, err := suiteFiles.ReadFile("suites/" + name + ".jsonl.gz")
	if err != nil {
		return nil, err
	}
	text, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(text); lines.More(); {
		var p record.Probe
		if err := lines.Decode(&p); err != nil {
			return nil, fmt.Errorf("the suite %s: %w", name, err)
		}
		probes = append(probes, p)
	}
	return probes, nil
}

// SuiteRooms lists in order the rooms that the frozen suites ask about, such as "scene0011". A model that
// was trained on any scan of one has seen part of the test.
func SuiteRooms() ([]string, error) {
	var rooms []string
	for _, name := range []string{CoreSuite, QuickSuite} {
		probes, err := readSuite(name)
		if err != nil {
			return nil, err
		}
		for i := range probes {
			rooms = append(rooms, probes[i].RoomID())
		}
	}
	slices.Sort(rooms)
	return slices.Compact(rooms), nil
}
