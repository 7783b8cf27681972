// Package benchmark goes from files to a result. It reads questions, joins a model's answer files to them,
// and scores, compares or reports on those. It also exports probes for a model's own evaluation loop.
//
// Formats are told from content. A probe remembers the benchmark that it came from, and is scored as that
// benchmark's even after it has been through a probe file.
package benchmark

import (
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
)

// A benchmark is all that is particular to one public set of questions. Only its reader is required.
type benchmark struct {
	reader formats.QuestionFormat
	// tag gives the probes, in place, the tags of the breakdowns that its files lack.
	tag func([]record.Probe)
	// export writes probes as its files are laid out.
	export func(path string, probes []record.Probe, o ExportOptions) ([]Exported, error)
}

// benchmarks are tried in order on a file's first record, so one that borrows another's shape comes before it.
// Those written out here are layouts, which may hold any benchmark's questions.
var benchmarks = []benchmark{
	sqa3D,
	{reader: formats.OwnProbes},
	visDiaHalBench,
	pope3D,
	scienceQA,
	scanQA,
	{reader: formats.LLaVA3D, export: loopExport{row: formats.LLaVA3DRow}.export},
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

// named returns nil for an unknown name, such as that of a user's own benchmark.
func named(name string) *benchmark {
	for i := range benchmarks {
		if benchmarks[i].reader.Name == name {
			return &benchmarks[i]
		}
	}
	return nil
}
