package formats

import (
	"cmp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// msqaAnswers reads the results that MSQA's scorer takes.
var msqaAnswers = answerFormat{
	name:   "msqa",
	unwrap: func(document *fileio.Record) ([]fileio.Record, error) { return MSQARecords(document), nil },
	fits:   IsMSQA,
	read: func(r *fileio.Record) (reply, error) {
		text, err := replyText(r, "response_pred")
		return reply{Answer: record.Answer{ID: MSQAID(r), Answer: text}, scene: r.ID("scan_id"), question: r.Text("question", "instruction")}, err
	},
}

// IsMSQA reports whether a record is one of MSQA's results.
func IsMSQA(r *fileio.Record) bool {
	return r.Has("index") && r.Has("type") && r.Has("response_gt") && r.Has("response_pred") && r.Has("question", "instruction") && MSQADomain(r) != ""
}

// MSQARecords returns the results of a file that lists them under the names of their domains, such as "scannet".
func MSQARecords(document *fileio.Record) (all []fileio.Record) {
	for _, f := range document.Fields {
		if !f.Value.IsArray() {
			continue
		}
		first := fileio.NewRecord(0, f.Value.Get("0"))
		if first.Set("domain", f.Name); !IsMSQA(&first) {
			continue
		}
		_, records := document.Children(f.Value)
		for i := range records {
			records[i].Set("domain", f.Name)
		}
		all = append(all, records...)
	}
	return all
}

// MSQADomain names the collection that a result's scan is from.
func MSQADomain(r *fileio.Record) string {
	source, ours := strings.CutPrefix(r.ID("source"), "msqa_")
	if !ours {
		source = ""
	}
	return strings.ToLower(cmp.Or(r.ID("domain"), source))
}

// MSQAID is a result's id. Each domain has an index of its own.
func MSQAID(r *fileio.Record) string { return MSQADomain(r) + "-" + r.ID("index") }
