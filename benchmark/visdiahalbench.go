package benchmark

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/record"
)

const (
	visDiaName  = "visdiahalbench"
	visDiaTurns = 5 // the last is about the original picture
)

// spellings holds rows of our word for a tag's value, then VisDiaHalBench's words. Its first is written.
type spellings [][]string

var (
	visDiaTypes = spellings{
		{"exist", "exist"}, {"query_object", "queryObject", "queryObj"}, {"query_attribute", "queryAttr"}, {"query_relation", "queryRel"},
		{"verify_attribute", "verifyAttr"}, {"verify_relation", "verifyRel"},
		{"verify_target_attribute", "verifyTargetAttr"}, {"verify_target_relation", "verifyTargetRel"},
	}
	visDiaAnswerTypes = spellings{{"yes_no", "YN"}, {"object", "obj"}, {"attribute", "attr"}, {"relation", "rel"}}
	visDiaEdits       = spellings{{"remove", "remove"}, {"recolor", "modify_attr", "change_attr"}, {"swap", "modify_obj", "modif_obj"}}
	// visDiaKinds lacks the edit where the file does: its "none_exist" takes that of its dialogue.
	visDiaKinds = spellings{
		{"none", ""}, {"refer_none_exist", "none_exist_refer"}, {"modify_attr_none_exist", "modify_attr_none_exist"},
		{"remove_none_exist", "none_exist"}, {"modify_obj_none_exist", "none_exist"},
	}
	// visDiaFiles names each edit's picture, without its extension.
	visDiaFiles = map[string][]string{"remove": {"remove"}, "recolor": {"change_attr", "modify_attr"}, "swap": {"modif_obj", "modify_obj"}}
)

// ours returns our word for any spelling. An unknown word stays as it is.
func (s spellings) ours(word string) string {
	for _, row := range s {
		if slices.ContainsFunc(row, func(known string) bool { return fileio.SameName(known, word) }) {
			return row[0]
		}
	}
	return word
}

func (s spellings) theirs(word string) string {
	for _, row := range s {
		if row[0] == word {
			return row[1]
		}
	}
	return word
}

// visDiaHalBench reads QA_info.json: one object of dialogues, keyed by the folder of their pictures.
var visDiaHalBench = benchmark{
	reader: formats.QuestionFormat{
		Name:   visDiaName,
		Unwrap: visDiaTurnRecords,
		Fits:   func(r *fileio.Record) bool { return r.Has("dialogue_key") && r.Has("dialogue_turn") },
		Read:   readVisDiaTurn,
		Finish: finishVisDia,
	},
	export: exportVisDia,
	holds:  func(p *record.Probe) bool { return p.Kind == record.Dialogue },
}

// visDiaTurnRecords gives each turn its dialogue's key and edit, and its place in the dialogue.
func visDiaTurnRecords(document *fileio.Record) (all []fileio.Record) {
	if len(document.Fields) == 0 || !document.Fields[0].Value.Get("dialogue").IsArray() {
		return nil
	}
	keys, dialogues := document.Children(gjson.Parse(document.Raw))
	for i := range dialogues {
		d := &dialogues[i]
		_, turns := d.Children(d.Get("dialogue"))
		if len(turns) == 0 {
			turns = []fileio.Record{{Line: d.Line}} // so that it is reported
		}
		edit := d.Get("edit_information").Get("edit_type").Str
		for j := range turns {
			turns[j].Set("dialogue_key", strings.TrimSpace(keys[i]))
			turns[j].Set("dialogue_edit", edit)
			turns[j].Set("dialogue_turn", strconv.Itoa(j+1))
			turns[j].Set("dialogue_length", strconv.Itoa(len(turns)))
		}
		all = append(all, turns...)
	}
	return all
}

func readVisDiaTurn(r *fileio.Record) (record.Probe, error) {
	key, edit := r.ID("dialogue_key"), visDiaEdits.ours(r.ID("dialogue_edit"))
	turn := formats.Position(r.ID("dialogue_turn"))
	folder := cmp.Or(r.ID("image_id"), key)
	p := record.Probe{
		ID: cmp.Or(r.ID("id"), fmt.Sprintf("%s/%d", key, turn)), Group: cmp.Or(r.ID("group"), key), Kind: record.Dialogue, Turn: turn,
		SceneID: r.ID("scene_id"), Room: cmp.Or(r.ID("room"), folder), Question: r.Text("question"), Answers: r.Texts("answers", "answer"),
	}
	switch round := r.ID("round"); {
	case formats.Position(r.ID("dialogue_length")) != visDiaTurns:
		return p, fmt.Errorf(`dialogue %s does not have %d turns under "dialogue"; mend or remove it`, key, visDiaTurns)
	case round != "" && formats.Position(round) != turn-1:
		return p, fmt.Errorf("turn %d of dialogue %s has the round %s; list the rounds in order, from 0", turn, key, round)
	case visDiaFiles[edit] == nil:
		return p, fmt.Errorf(`dialogue %s has the "edit_type" %q; make it remove, modify_attr or modify_obj`, key, edit)
	case len(p.Answers) == 0:
		return p, errors.New(`the turn has no "answer"; add it`)
	}
	kind := visDiaKinds.ours(r.ID("hallucination_type"))
	if fileio.SameName(r.ID("hallucination_type"), "none_exist") {
		kind = visDiaEdits.theirs(edit) + "_none_exist"
	}
	p.Tags = map[string]string{
		record.EditTag: edit, record.HallucinationTag: kind,
		record.ControlTag: cmp.Or(strings.ToLower(r.ID("control")), "false"),
	}
	formats.SetTag(&p.Tags, record.TypeTag, visDiaTypes.ours(r.ID("question_type")))
	formats.SetTag(&p.Tags, record.AnswerTypeTag, visDiaAnswerTypes.ours(r.ID("answer_type")))
	if !r.Has("scan") { // an export's mark on a dialogue without pictures
		p.Image = visDiaImage(folder, &p)
	}
	return p, nil
}

// visDiaImage returns the usual name of a turn's picture.
func visDiaImage(folder string, p *record.Probe) string {
	if p.Turn == visDiaTurns {
		return folder + "/org.png"
	}
	return folder + "/" + visDiaFiles[p.Tags[record.EditTag]][0] + ".png"
}

// finishVisDia takes an edited picture's other spelling where the images folder beside the file has only that.
func finishVisDia(f *formats.QuestionFile) error {
	images := []string{filepath.Join(filepath.Dir(f.Path), "images")}
	for i := range f.Probes {
		p := &f.Probes[i]
		if p.Image == "" || p.Turn == visDiaTurns {
			continue
		}
		for _, spelling := range visDiaFiles[p.Tags[record.EditTag]] {
			if name := path.Dir(p.Image) + "/" + spelling + ".png"; imagefile.Find(images, name) != "" {
				p.Image = name
				break
			}
		}
	}
	return nil
}
