package benchmark

import (
	"cmp"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/parallel"
	"github.com/sceneprobe/sceneprobe/record"
)

// exportVisDia writes dialogues as QA_info.json, and their pictures in the folder images beside it.
func exportVisDia(path string, probes []record.Probe, o ExportOptions) ([]Exported, error) {
	dialogues, err := wholeDialogues(probes)
	if err != nil {
		return nil, err
	}
	numbered := !slices.ContainsFunc(probes, func(p record.Probe) bool { return strconv.Itoa(formats.Position(p.Group)) != p.Group })
	var document fileio.Row
	problems, shown := make([]error, len(dialogues)), make([]bool, len(dialogues))
	for i, turns := range dialogues {
		key := strconv.Itoa(i)
		if numbered {
			key = turns[0].Group
		}
		document.Add(key, visDiaDialogue(key, turns))
	}
	parallel.For(len(dialogues), func(i int) {
		shown[i], problems[i] = writeVisDiaImages(filepath.Join(filepath.Dir(path), "images"), document[i].Name, dialogues[i], o.Images)
	})
	done := Exported{Path: path, Probes: len(probes), Rows: len(dialogues)}
	for i, turns := range dialogues {
		if turns[0].Image != "" && !shown[i] {
			done.WithoutImages++
		}
	}
	if err := cmp.Or(problems...); err != nil {
		return nil, err
	}
	return []Exported{done}, fileio.WriteFile(path, func(w io.Writer) error { return indenter(w, "").Encode(document) })
}

// wholeDialogues groups the probes, each dialogue in order of turn.
func wholeDialogues(probes []record.Probe) (dialogues [][]record.Probe, err error) {
	place := map[string]int{}
	for _, p := range probes {
		if p.Kind != record.Dialogue || len(p.Answers) == 0 || visDiaFiles[p.Tags[record.EditTag]] == nil {
			return nil, fmt.Errorf("cannot export %q to %s: it is not a dialogue's turn with an answer and an edit; build the probes with probe dialogue", p.ID, visDiaName)
		}
		if _, seen := place[p.Group]; !seen {
			place[p.Group], dialogues = len(dialogues), append(dialogues, nil)
		}
		dialogues[place[p.Group]] = append(dialogues[place[p.Group]], p)
	}
	for _, turns := range dialogues {
		slices.SortStableFunc(turns, func(a, b record.Probe) int { return cmp.Compare(a.Turn, b.Turn) })
		for i, p := range turns {
			if p.Turn != i+1 || len(turns) != visDiaTurns {
				return nil, fmt.Errorf("cannot export %q to %s: its turns are not 1 to %d; give whole dialogues", p.Group, visDiaName, visDiaTurns)
			}
		}
	}
	return dialogues, nil
}

// visDiaTurn holds VisDiaHalBench's keys, then those of ours that scoring needs.
type visDiaTurn struct {
	Question      string  `json:"question"`
	Type          string  `json:"question_type"`
	Answer        string  `json:"answer"`
	AnswerType    string  `json:"answer_type"`
	ImageID       string  `json:"image_id"`
	Round         int     `json:"round"`
	Hallucination *string `json:"hallucination_type"`

	ID      string   `json:"id"`
	Group   string   `json:"group"`
	Room    string   `json:"room"`
	SceneID string   `json:"scene_id,omitempty"`
	Scan    bool     `json:"scan,omitempty"`
	Answers []string `json:"answers"`
	Control bool     `json:"control"`
}

func visDiaDialogue(key string, probes []record.Probe) any {
	var turns []visDiaTurn
	for _, p := range probes {
		turn := visDiaTurn{
			Question: p.Question, Type: visDiaTypes.theirs(p.Tags[record.TypeTag]), ImageID: key, Round: p.Turn - 1,
			Answer: p.Answers[0], AnswerType: visDiaAnswerTypes.theirs(p.Tags[record.AnswerTypeTag]),
			ID: p.ID, Group: p.Group, Room: p.RoomID(), SceneID: p.SceneID, Scan: p.Image == "", Answers: p.Answers, Control: p.Tags[record.ControlTag] == "true",
		}
		if kind := visDiaKinds.theirs(p.Tags[record.HallucinationTag]); kind != "" {
			turn.Hallucination = &kind
		}
		turns = append(turns, turn)
	}
	return map[string]any{
		"v": record.Version, "dialogue": turns,
		"edit_information": map[string]string{"edit_type": visDiaEdits.theirs(probes[0].Tags[record.EditTag])},
	}
}

// writeVisDiaImages writes a dialogue's two pictures as PNG, if both are in the folders.
func writeVisDiaImages(dir, key string, turns []record.Probe, folders []string) (written bool, err error) {
	pair := []*record.Probe{&turns[0], &turns[visDiaTurns-1]}
	sources := []string{imagefile.Find(folders, pair[0].Image), imagefile.Find(folders, pair[1].Image)}
	if pair[0].Image == "" || slices.Contains(sources, "") {
		return false, nil
	}
	if err := imagefile.CheckEdited(sources[0], sources[1]); err != nil {
		return false, fileio.Errorf(sources[0], 0, "%w; edit it again, or remove it", err)
	}
	for i, p := range pair {
		target := visDiaImage(key, p)
		if imagefile.Find([]string{dir}, target) == sources[i] {
			continue
		}
		decoded, err := imagefile.Decode(sources[i])
		if err == nil {
			err = fileio.WriteFile(filepath.Join(dir, target), func(w io.Writer) error { return png.Encode(w, decoded) })
		}
		if err != nil {
			return false, err
		}
	}
	return true, nil
}
