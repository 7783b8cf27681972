package fingerprint

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/record"
)

// frozen gives each frozen suite's name and the start of its file's SHA-256, by the [record.Hash] of its probes.
var frozen = map[string]string{
	"f2624f9cfa37": "core-1@fe3c26afb3eb",
	"ad493c1e0f13": "quick-1@ff1830dec669",
}

// Suite names the suite that some probes are, as NAME@HASH, given their [record.Hash]. A frozen suite is known by
// its content, so a part of one or an edited copy is not it. It returns "" where the probes are no suite.
func Suite(probes []record.Probe, hash string) string {
	if name := frozen[hash]; name != "" || len(probes) == 0 {
		return name
	}
	name := probes[0].Tags[record.SuiteTag]
	if name == "" || slices.ContainsFunc(probes, func(p record.Probe) bool { return p.Tags[record.SuiteTag] != name }) {
		return ""
	}
	return name + "@" + hash
}
