// Package benchmark goes from files to a result. It reads questions, joins a model's answer files to them,
// and scores, compares or reports on those. It also exports probes for a model's own evaluation loop.
//
// Formats are told from content. A probe remembers the benchmark that it came from, and is scored as that
// benchmark's even after it has been through a probe file.
package benchmark

import (
	"maps"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// A benchmark is all that is particular to one public set of questions. Only its reader is required.
type benchmark struct {
	reader formats.QuestionFormat
	// metrics are its own, as we read them. They are computed beside those that fit any probes.
	metrics []score.Custom
	// protocols holds, by a code base's name in lower case, the same metrics as that code base computes them.
	// Their Quirks and Warn give the result its warnings.
	protocols map[string][]score.Custom
	// rules holds what it does to each run before scoring, by the name of a protocol, or "" for any other.
	rules map[string]runRules
	// subsets says that its splits are parts of one test set, so that a run on the whole may be scored on one.
	subsets bool
	// tag gives the probes, in place, the tags of the breakdowns that its files lack.
	tag func([]record.Probe)
	// tagByScenes is tag for breakdowns that need the scans. Whole holds the probes before they were narrowed to a subset.
	tagByScenes func(probes, whole []record.Probe, scenes *scene.Dataset)
	// export writes probes as its files are laid out.
	export func(path string, probes []record.Probe, o ExportOptions) ([]Exported, error)
	// holds reports whether its files can hold a probe, where they cannot hold every question about a scan.
	holds func(*record.Probe) bool
}

// benchmarks are tried in order on a file's first record, so one that borrows another's shape comes before it.
// Those written out here are layouts, which may hold any benchmark's questions.
var benchmarks = []benchmark{
	sqa3D,
	msqa,
	real3DQA,
	{reader: formats.OwnProbes},
	vsiBench,
	reVSI,
	visDiaHalBench,
	pope3D,
	scienceQA,
	beaconQA,
	beaconGrounding,
	multi3DRefer,
	scanRefer,
	scan2Cap,
	scanQA,
	llava3D,
	{reader: formats.ChatScene, export: loopExport{row: formats.ChatSceneRow}.export},
	pope,
	sceneDescriptions,
	{reader: formats.Table},
}

func readers() (known formats.Known) {
	for i := range benchmarks {
		known = append(known, &benchmarks[i].reader)
	}
	return known
}

// named returns a benchmark with nothing particular for an unknown name, such as that of a user's own.
func named(name string) benchmark {
	if i := slices.IndexFunc(benchmarks, func(b benchmark) bool { return b.reader.Name == name }); i >= 0 {
		return benchmarks[i]
	}
	return benchmark{}
}

// Protocols lists the values that Options.Protocol takes here: [score.Protocols], then the benchmarks' own.
func Protocols() []string {
	names := score.Protocols()
	for _, b := range benchmarks {
		for _, name := range slices.Sorted(maps.Keys(b.protocols)) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
