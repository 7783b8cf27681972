package score

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
)

// objectForm reads a reply as the id of one object, which is right if it is any of the targets.
// An answer that says itself whether it was right is believed.
var objectForm = &form{
	read: func(it *item) (string, string) {
		switch id := reply.ObjectID(it.final); {
		case id != "":
			return id, ""
		case it.reply.Grounded != nil:
			return it.final, ""
		}
		return "", reply.Unparsed
	},
	credit: func(it *item, truth *record.Probe) float64 {
		if it.reply.Grounded != nil {
			return oneIf(*it.reply.Grounded)
		}
		return oneIf(slices.Contains(truth.Answers, it.answer))
	},
	closed: true,
}
