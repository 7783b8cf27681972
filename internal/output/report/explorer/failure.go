package explorer

import (
	"cmp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/parallel"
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
	Set     string  `json:"set"`
	Model   string  `json:"model"`
	Kinds   []kind  `json:"kinds"`
	Replies []reply `json:"replies"`
}

type reply struct {
	Question int     `json:"q"` // an index into the catalog's questions
	Text     string  `json:"text"`
	ReadAs   string  `json:"read,omitempty"` // the extracted answer, where it is not the text
	Verdict  verdict `json:"is,omitempty"`
	Claims   []claim `json:"claims,omitempty"`
}

// collect finds the failures of the runs, in the order of their probes.
func collect(runs []Run, o Options) *catalog {
	c := &catalog{V: formatVersion}
	stored := map[[2]string]int{} // by set and probe id
	for _, run := range runs {
		groups := groupsOf(run.Items)
		found := make([]failure, len(groups))
		parallel.For(len(groups), func(i int) {
			replies := make([]reply, len(groups[i]))
			for j, it := range groups[i] {
				replies[j] = newReply(it, o)
			}
			found[i] = failure{run.Set, run.Model, kindsOf(groups[i], replies), replies}
		})
		for i, f := range found {
			if len(f.Kinds) == 0 {
				continue
			}
			for j, it := range groups[i] {
				key := [2]string{run.Set, it.Probe.ID}
				if _, ok := stored[key]; !ok {
					stored[key] = len(c.Questions)
					c.Questions = append(c.Questions, newQuestion(it.Probe, o))
				}
				f.Replies[j].Question = stored[key]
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

func newReply(it score.Item, o Options) reply {
	if it.Probe.Kind == record.Describe {
		return checkDescription(it, o)
	}
	r := reply{Text: it.Reply, Verdict: judge(it, o.Lexicon)}
	if !strings.EqualFold(strings.Trim(it.Reply, " .\r\n"), strings.Trim(it.Answer, " .\r\n")) {
		r.ReadAs = it.Answer
	}
	return r
}
