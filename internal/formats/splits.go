package formats

import (
	"errors"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/record"
)

// SplitTag is the tag that names a question's split.
const SplitTag = "split"

// KeepTestSplit narrows a file of several splits to the one that papers report.
func KeepTestSplit(f *QuestionFile) {
	all, names := f.Probes, splitsOf(f.Probes)
	if len(names) < 2 || f.UseSplit("test") != nil {
		return
	}
	f.warnf("holds the splits %s; only the %d test problems of its %d are used", strings.Join(names, ", "), len(f.Probes), len(all))
	f.splitWarning = f.Warnings[len(f.Warnings)-1]
}

func splitsOf(probes []record.Probe) []string {
	names := lo.UniqMap(probes, func(p record.Probe, _ int) string { return p.Tags[SplitTag] })
	return slices.Sorted(slices.Values(lo.Compact(names)))
}

// UseSplit sets Probes to the questions whose "split" tag is name, or to the whole file's for "all".
// ScienceQA's problems.json starts out narrowed to its test split.
func (q *Questions) UseSplit(name string) error {
	if q.splits == nil {
		q.splits = q.Probes
	}
	names := splitsOf(q.splits)
	switch {
	case name == "all":
		q.Probes = q.splits
	case len(names) == 0:
		return errors.New("the questions name no split")
	case !slices.Contains(names, name):
		return suggest.Unknown("split", name, append(names, "all"))
	default:
		q.Probes = slices.DeleteFunc(slices.Clone(q.splits), func(p record.Probe) bool { return p.Tags[SplitTag] != name })
	}
	q.Warnings = slices.DeleteFunc(q.Warnings, func(w string) bool { return w == q.splitWarning })
	return nil
}
