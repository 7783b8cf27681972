package formats

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

// BeaconTextID matches the id of one of Beacon3D's grounding texts. Its parts are the scene, the object,
// the chain, the place in it from 0 for the finest text, and the kinds of knowledge joined by hyphens.
var BeaconTextID = regexp.MustCompile(`^(.+)_(\d+)_(chain_\d+)_(\d+)_([A-Za-z-]+)$`)

// beaconMarks reads the file that Beacon3D's scorer writes, with its judge's marks. It has no ids.
var beaconMarks = answerFormat{
	name: "beacon3d",
	fits: func(r *fileio.Record) bool { return r.Has("answer_pred") && r.Has("obj_id") && r.Has("question") },
	read: func(r *fileio.Record) (out reply, err error) {
		object := r.ID("obj_id") // the scene, a hyphen and the object's number
		out.scene, out.question, out.references = object[:max(0, strings.LastIndexByte(object, '-'))], r.Text("question"), r.Texts("answer_gt")
		if out.Answer.Answer, err = replyText(r, "answer_pred"); err == nil {
			out.Mark, err = r.Mark("score")
		}
		return out, err
	},
}

// beaconGrounding reads the object that a model chose for each text, whether that was right, or both.
var beaconGrounding = answerFormat{
	name: "beacon3d-grounding",
	fits: func(r *fileio.Record) bool {
		return r.Has("correct", "pred_id") && BeaconTextID.MatchString(r.ID("item_id"))
	},
	read: func(r *fileio.Record) (out reply, err error) {
		out.ID, out.scene = r.ID("item_id"), r.ID("scan_id")
		if out.Answer.Answer, err = replyText(r, "pred_id"); err != nil {
			return out, err
		}
		standIn := ""
		switch said := r.ID("correct"); strings.TrimSuffix(strings.ToLower(said), ".0") {
		case "true", "1":
			out.Grounded, standIn = new(true), "correct"
		case "false", "0":
			out.Grounded, standIn = new(false), "incorrect"
		default:
			if said != "" || !r.Has("pred_id") {
				return out, fmt.Errorf(`"correct" holds %.40q; it must be true or false`, said)
			}
		}
		if out.Answer.Answer == "" {
			out.Answer.Answer = standIn
		}
		return out, nil
	},
}
