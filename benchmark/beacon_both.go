package benchmark

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
)

// joinGrounding takes a grounding run out of a run's answers, and notes on each of the others whether its object was grounded.
func joinGrounding(r *run, partial bool) error {
	grounding := map[string]record.Answer{}
	r.Answers = slices.DeleteFunc(r.Answers, func(a record.Answer) bool {
		ok := formats.BeaconTextID.MatchString(a.ID)
		if _, seen := grounding[a.ID]; ok && !seen && a.Error == "" {
			grounding[a.ID] = a
		}
		return ok
	})
	if len(grounding) == 0 {
		return nil
	}
	found, err := finestOutcomes(r.questionFiles, grounding)
	if err != nil {
		return err
	}
	asked, answers := r.toMark()
	var lacking []string
	for i, a := range answers {
		if chains := found[askedAbout(asked[i])]; len(chains) == perObject {
			a.Grounded = new(!slices.Contains(chains, false))
		} else {
			lacking = append(lacking, a.ID)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	gap := fmt.Sprintf("the grounding answers lack a chain of the object of %s, such as %q", table.Plural(len(lacking), "question"), lacking[0])
	if !partial {
		return fmt.Errorf("%s; complete that run and keep metadata_DOMAIN_grounding.json beside DOMAIN_qa.json, or leave these out of r1 and r2 with Options.Partial", gap)
	}
	r.Warnings = append(r.Warnings, gap+": they are left out of r1 and r2")
	return nil
}

// finestOutcomes says for each object whether the finest text of each of its chains was grounded.
// Without the metadata, a text is known only in the place that its id names.
func finestOutcomes(questionFiles []string, grounding map[string]record.Answer) (map[string][]bool, error) {
	texts := map[string]record.Probe{}
	for id := range grounding {
		texts[id] = record.Probe{Chains: []string{id}, Answers: []string{placeOf(id).target}}
	}
	for _, path := range questionFiles {
		domain := strings.TrimPrefix(strings.TrimSuffix(fileio.Stem(path), "_qa"), "metadata_")
		known, err := readChains(filepath.Join(filepath.Dir(path), "metadata_"+domain+"_grounding.json"))
		if err != nil {
			return nil, err
		}
		for _, p := range known {
			texts[p.ID] = p
		}
	}
	found := map[string][]bool{}
	for id, a := range grounding {
		p := texts[id]
		for _, object := range finestOf(&p) {
			found[object] = append(found[object], isGrounded(&a, p.Answers))
		}
	}
	return found, nil
}
