package benchmark

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// A metadataObject is one object of a metadata file, which nests scene, class and object.
type metadataObject struct {
	fileio.Record
	scene, id string
}

// beaconMetadata unwraps a metadata file into the records of the flat file beside it, with the same ids.
func beaconMetadata(flatten func(*metadataObject) []fileio.Record) func(*fileio.Record) []fileio.Record {
	return func(document *fileio.Record) (flat []fileio.Record) {
		if !strings.Contains(document.Raw, `"tag"`) {
			return nil
		}
		scenes, classesOf := document.Children(gjson.Parse(document.Raw))
		for s := range classesOf {
			_, objectsOf := classesOf[s].Children(gjson.Parse(classesOf[s].Raw))
			for c := range objectsOf {
				ids, objects := objectsOf[c].Children(gjson.Parse(objectsOf[c].Raw))
				for i := range objects {
					flat = append(flat, flatten(&metadataObject{objects[i], scenes[s], ids[i]})...)
				}
			}
		}
		return flat
	}
}

func metadataQuestions(o *metadataObject) []fileio.Record {
	_, questions := o.Children(o.Get("qa"))
	for i, q := range questions {
		flat := fileio.Record{Line: q.Line, Fields: []fileio.Field{{Name: "question", Value: q.Get("question")}, {Name: "answers", Value: q.Get("answer")}}}
		flat.Set("object_ids", o.id)
		flat.Set("scene_id", o.scene)
		flat.Set("question_id", fmt.Sprintf("%s_%s_%d_%s_%s", o.scene, o.id, i, q.ID("tag"), q.ID(extraTag)))
		questions[i] = flat
	}
	return questions
}

func metadataTexts(o *metadataObject) (flat []fileio.Record) {
	for _, chain := range o.Fields {
		if !strings.HasPrefix(chain.Name, "chain_") {
			continue
		}
		_, texts := o.Children(chain.Value)
		for i, t := range texts {
			text := fileio.Record{Line: t.Line, Fields: []fileio.Field{{Name: "utterance", Value: t.Get("text")}, {Name: "target_id", Value: t.Get("obj_id")}}}
			text.Set("scan_id", o.scene)
			text.Set("item_id", fmt.Sprintf("%s_%s_%s_%d_%s", o.scene, o.id, chain.Name, i, t.ID("tag")))
			flat = append(flat, text)
		}
	}
	return flat
}

// distinctTexts unwraps the grounding metadata. As in the flat file, a scene has each text once, under the id of its first place.
func distinctTexts(document *fileio.Record) (distinct []fileio.Record) {
	all := beaconMetadata(metadataTexts)(document)
	for _, copies := range lo.PartitionBy(all, func(r fileio.Record) [2]string { return [2]string{r.ID("scan_id"), r.Text("utterance")} }) {
		places := lists.Map(copies, func(r fileio.Record) string { return string(gjson.AppendJSONString(nil, r.ID("item_id"))) })
		copies[0].Fields = append(copies[0].Fields, fileio.Field{Name: "chains", Value: gjson.Parse("[" + strings.Join(places, ",") + "]")})
		distinct = append(distinct, copies[0])
	}
	return distinct
}

// readChains reads the texts of the grounding metadata, or none where there is no such file.
func readChains(path string) ([]record.Probe, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	records, err := fileio.ReadRecords(path)
	if err != nil {
		return nil, err
	}
	var texts []fileio.Record
	if len(records) == 1 {
		texts = distinctTexts(&records[0])
	}
	if len(texts) == 0 {
		return nil, fileio.Errorf(path, 0, "holds none of Beacon3D's chains; fetch the file again")
	}
	q, err := (&formats.QuestionFormat{Read: readBeaconText}).ReadAll(path, texts)
	if err != nil {
		return nil, err
	}
	return q.Probes, nil
}

// addChains gives a flat file's texts their places, from the metadata beside it. A chain that lacks a text is dropped.
func addChains(f *formats.QuestionFile) error {
	if len(f.Probes[0].Chains) > 0 {
		return nil
	}
	path := filepath.Join(filepath.Dir(f.Path), "metadata_"+fileio.Stem(f.Path)+".json")
	known, err := readChains(path)
	if err != nil {
		return err
	}
	if known == nil {
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s: no chain_score or object_score, since the chains are in %s; put that beside it, or name it in its place", f.Path, filepath.Base(path)))
	}
	present, broken := lo.KeyBy(f.Probes, func(p record.Probe) string { return p.ID }), map[string]bool{}
	for _, text := range known {
		for _, id := range text.Chains {
			if present[text.ID].Question != text.Question {
				broken[placeOf(id).chain] = true
			}
		}
	}
	if len(broken) > 0 {
		f.Warnings = append(f.Warnings, fmt.Sprintf("%s: lacks a text of %d of the chains in %s, which are left out", f.Path, len(broken), filepath.Base(path)))
	}
	byID := lo.KeyBy(known, func(p record.Probe) string { return p.ID })
	for i := range f.Probes {
		f.Probes[i].Chains = slices.DeleteFunc(byID[f.Probes[i].ID].Chains, func(id string) bool { return broken[placeOf(id).chain] })
	}
	return nil
}
