package explorer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// A catalog is the failures as the script reads them. A question that several models fail is stored once.
type catalog struct {
	V         int        `json:"v"`
	Questions []question `json:"questions"`
	Failures  []failure  `json:"failures"`
}

// A failure is a group of probes on which a model went wrong.
type failure struct {
	Set     string   `json:"set"`
	Model   string   `json:"model"`
	Kinds   []string `json:"kinds"`
	Replies []reply  `json:"replies"`
}

type reply struct {
	Question int     `json:"q"` // an index into the catalog's questions
	Text     string  `json:"text"`
	ReadAs   string  `json:"read,omitempty"` // the extracted answer, where it is not the text
	Verdict  string  `json:"is,omitempty"`   // "right" or "wrong"; empty where the truth is not known
	Claims   []claim `json:"claims,omitempty"`
}

// collect finds the failures of the runs, in the order of their probes.
func collect(runs []Run, o Options) *catalog {
	c := &catalog{V: formatVersion}
	stored := map[[2]string]int{} // by set and probe id
	for _, run := range runs {
		for _, group := range groupsOf(run.Items) {
			f := failure{Set: run.Set, Model: run.Model, Kinds: faultsOf(group)}
			if len(f.Kinds) == 0 {
				continue
			}
			for _, it := range group {
				key := [2]string{run.Set, it.Probe.ID}
				if _, ok := stored[key]; !ok {
					stored[key] = len(c.Questions)
					c.Questions = append(c.Questions, newQuestion(it.Probe, o))
				}
				r := newReply(it)
				r.Question = stored[key]
				f.Replies = append(f.Replies, r)
			}
			c.Failures = append(c.Failures, f)
		}
	}
	return c
}

// groupsOf gathers the items that are judged together.
func groupsOf(items []score.Item) [][]score.Item {
	var groups [][]score.Item
	place := map[string]int{}
	for _, it := range items {
		name := cmp.Or(it.Probe.Group, it.Probe.ID)
		if _, ok := place[name]; !ok {
			place[name] = len(groups)
			groups = append(groups, nil)
		}
		groups[place[name]] = append(groups[place[name]], it)
	}
	return groups
}

// faultsOf lists the ways in which a group failed, each once.
func faultsOf(group []score.Item) (faults []string) {
	for _, it := range group {
		for _, fault := range it.Faults {
			if !slices.Contains(faults, fault) {
				faults = append(faults, fault)
			}
		}
	}
	return faults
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
