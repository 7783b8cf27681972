package explorer

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// A catalog is the failures as the script reads them. A question that several models fail is stored once.
type catalog struct {
	V         int        `json:"v"`
	Questions []question `json:"questions"`
	Failures  []failure  `json:"failures"`

	answers, unjudged int // in all runs
}

// A failure is a group of probes on which a model went wrong.
type failure struct {
	Key     string   `json:"key"` // names it in the page's address, and stays when the report is made again
	Set     string   `json:"set"`
	Model   string   `json:"model"`
	Kinds   []string `json:"kinds"`
	Replies []reply  `json:"replies"`
}

type reply struct {
	Question int      `json:"q"` // an index into the catalog's questions
	Text     string   `json:"text"`
	ReadAs   string   `json:"read,omitempty"` // the extracted answer, where it is not the text
	Verdict  string   `json:"is,omitempty"`   // "right" or "wrong"; empty where the truth is not known
	Claims   []claim  `json:"claims,omitempty"`
	Invented []string `json:"invented,omitempty"` // the absent classes that it claims
	// Against is the annotation's evidence against the label by which the reply is wrong.
	Against string `json:"against,omitempty"`
}

// collect finds the failures of the runs, in the order of their probes.
func collect(runs []Run, o Options) *catalog {
	c := &catalog{V: formatVersion}
	stored := map[[2]string]int{} // by set and probe id
	for _, run := range runs {
		for _, group := range lo.PartitionBy(run.Items, groupOf) {
			if c.answers += len(group); !slices.ContainsFunc(group, checked) {
				c.unjudged += len(group)
			}
			f := failure{Set: run.Set, Model: run.Model, Kinds: faultsOf(group)}
			if len(f.Kinds) == 0 {
				continue
			}
			f.Key = fmt.Sprintf("%.6x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", run.Set, run.Model, groupOf(group[0]))))
			for _, it := range group {
				key := [2]string{run.Set, it.Probe.ID}
				if _, ok := stored[key]; !ok {
					stored[key] = len(c.Questions)
					c.Questions = append(c.Questions, newQuestion(it.Probe, o))
				}
				r := newReply(it)
				r.Question, r.Invented = stored[key], run.Invented[it.Probe.ID]
				if r.Verdict == "wrong" {
					r.Against = run.Contradicted[it.Probe.ID]
				}
				f.Replies = append(f.Replies, r)
			}
			c.Failures = append(c.Failures, f)
		}
	}
	return c
}

// groupOf is the same for the items that are judged together.
func groupOf(it score.Item) string { return cmp.Or(it.Probe.Group, it.Probe.ID) }

// checked reports whether an item was held against anything: its truth, its scan, or the others of its group.
func checked(it score.Item) bool {
	_, onlyCounted := it.Metrics["yes_rate"] // which needs no truth, and finds no fault
	return it.Judged || len(it.Metrics) > lo.Ternary(onlyCounted, 1, 0)
}

// faultsOf lists the ways in which a group failed, each once.
func faultsOf(group []score.Item) []string {
	return lo.Uniq(lo.FlatMap(group, func(it score.Item, _ int) []string { return it.Faults }))
}

func newReply(it score.Item) reply {
	if it.Probe.Kind == record.Describe || len(it.FalseClaims) > 0 {
		return description(it)
	}
	r := reply{Text: it.Reply}
	if it.Judged && it.Credit == 1 {
		r.Verdict = "right"
	} else if it.Judged {
		r.Verdict = "wrong"
	}
	if !strings.EqualFold(strings.Trim(it.Reply, " .\r\n"), strings.Trim(it.Answer, " .\r\n")) {
		r.ReadAs = it.Answer
	}
	return r
}

// A claim is a part of a description that the annotation contradicts.
type claim struct {
	// Start and End count UTF-16 units, as the script does.
	Start   int    `json:"start"`
	End     int    `json:"end"`
	Why     string `json:"why"`
	Objects []int  `json:"objects,omitempty"`
}

// description returns a description, without any thinking before it, and its false claims in order.
func description(it score.Item) reply {
	r := reply{Text: it.Answer}
	units := func(offset int) int { return len(utf16.Encode([]rune(r.Text[:offset]))) }
	for _, c := range it.FalseClaims {
		r.Verdict, r.Claims = "wrong", append(r.Claims, claim{units(c.Start), units(c.End), c.Why, c.Objects})
	}
	return r
}
