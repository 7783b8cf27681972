package benchmark

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/formats"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
)

// beaconGrounding reads Beacon3D's grounding texts, or their metadata. An object has three chains of texts, from fine to coarse.
var beaconGrounding = benchmark{
	reader: formats.QuestionFormat{
		Name:   "beacon3d-grounding",
		Unwrap: distinctTexts,
		Fits: func(r *fileio.Record) bool {
			return r.Has("utterance") && formats.BeaconTextID.MatchString(r.ID("item_id"))
		},
		Read:   readBeaconText,
		Finish: addChains,
	},
	metrics:   beaconGroundingMetrics,
	protocols: map[string][]score.Custom{beaconName: beaconGroundingMetrics},
	rules:     map[string]runRules{"": {settle: lastCopyDecides}, beaconName: {settle: lastCopyDecides}},
}

// A place is what the id of a grounding text says.
type place struct {
	object, chain string // each unique in the set
	target        string // the object's id in its scene
	finest        bool
	knowledge     []string
}

// placeOf returns the zero place for an id of another kind.
func placeOf(id string) place {
	parts := formats.BeaconTextID.FindStringSubmatch(id)
	if parts == nil {
		return place{}
	}
	object, knowledge := parts[1]+"_"+parts[2], strings.Split(strings.ToLower(parts[5]), "-")
	slices.Sort(knowledge)
	return place{object, object + "_" + parts[3], parts[2], parts[4] == "0", slices.Compact(knowledge)}
}

// finestOf names an object once for each of its chains that starts with the text.
func finestOf(p *record.Probe) []string {
	return lo.FilterMap(p.Chains, func(id string, _ int) (string, bool) {
		at := placeOf(id)
		return at.object, at.finest
	})
}

func readBeaconText(r *fileio.Record) (record.Probe, error) {
	at := placeOf(r.ID("item_id"))
	if at.object == "" {
		return record.Probe{}, errors.New(`"item_id" is not like the others, as in "scene0025_00_27_chain_1_0_class"; give the text its published id`)
	}
	targets, err := r.Ints("target_id")
	return record.Probe{
		ID: r.ID("item_id"), SceneID: r.ID("scan_id"), Question: r.Text("utterance"), Form: record.ObjectForm, Chains: r.Texts("chains"),
		Answers: lists.Map(targets, strconv.Itoa), Objects: targets, Tags: map[string]string{knowledgeTag: strings.Join(at.knowledge, "-")},
	}, err
}

// caseOf names a text in its scene. The files hold some twice, with other capitals.
func caseOf(p *record.Probe) string { return p.SceneID + "\x00" + strings.ToLower(p.Question) }

func missed(it score.Item) bool { return it.Credit < 1 }

func unjudged(it score.Item) bool { return !it.Judged }

var beaconGroundingMetrics = []score.Custom{
	caseScore(beaconShare("overall", "Overall", score.Higher, 0), ""),
	caseScore(beaconShare("case_score", "Case score", score.Higher, 60), ""),
	chainOutcome(beaconShare("chain_score", "Chain score", score.Higher, 0), true, true),
	{
		Descriptor: beaconShare("object_score", "Object score", score.Higher, 0),
		Sets:       finestOf,
		Reduce: func(items []score.Item) []float64 {
			if len(items) != perObject || slices.ContainsFunc(items, unjudged) {
				return nil
			}
			return counted(!slices.ContainsFunc(items, missed))
		},
	},
	caseScore(beaconShare("case_class", "Class", score.Higher, 0), "class"),
	caseScore(beaconShare("case_appearance", "Appearance", score.Higher, 0), "appearance"),
	caseScore(beaconShare("case_geometry", "Geometry", score.Higher, 0), "geometry"),
	caseScore(beaconShare("case_spatial", "Spatial", score.Higher, 0), "spatial"),
	caseScore(beaconShare("case_functionality", "Functionality", score.Higher, 0), "functionality"),
	chainOutcome(beaconShare("chain_coarse_only", "Only the coarse texts", "", 0), true, false),
	chainOutcome(beaconShare("chain_fine_only", "Only the finest text", "", 0), false, true),
	chainOutcome(beaconShare("chain_neither", "Neither coarse nor fine", score.Lower, 0), false, false),
}

// caseScore counts each distinct text of a scene once, by its last copy, as published. With a kind of knowledge, it is of the texts that need it.
func caseScore(d score.Descriptor, knowledge string) score.Custom {
	sets := func(p *record.Probe) []string { return []string{caseOf(p)} }
	return score.Custom{Descriptor: d, Sets: sets, Reduce: func(copies []score.Item) []float64 {
		last := copies[len(copies)-1]
		if !last.Judged || knowledge != "" && !slices.Contains(placeOf(last.Probe.ID).knowledge, knowledge) {
			return nil
		}
		return []float64{last.Credit}
	}}
}

// chainOutcome is the share of chains whose coarser texts were all grounded or not, and likewise their finest.
func chainOutcome(d score.Descriptor, coarse, fine bool) score.Custom {
	return score.Custom{
		Descriptor: d,
		Sets: func(p *record.Probe) []string {
			return lo.Uniq(lists.Map(p.Chains, func(id string) string { return placeOf(id).chain }))
		},
		Reduce: func(chain []score.Item) []float64 {
			finest, coarser := lo.FilterReject(chain, func(it score.Item, _ int) bool {
				return slices.ContainsFunc(it.Probe.Chains, func(id string) bool { return strings.HasPrefix(id, it.Set+"_0_") })
			})
			if len(finest) != 1 || slices.ContainsFunc(chain, unjudged) {
				return nil
			}
			return counted(slices.ContainsFunc(coarser, missed) != coarse && missed(finest[0]) != fine)
		},
	}
}

func isGrounded(a *record.Answer, targets []string) bool {
	if a.Grounded != nil {
		return *a.Grounded
	}
	return slices.Contains(targets, reply.ObjectID(reply.Unwrap(a.Answer, "").Text))
}

// lastCopyDecides is how the benchmark defines a case: the outcome of a text's last copy in its scene stands for every copy, in the chains too.
func lastCopyDecides(r *run, _ bool) error {
	answers := map[string]*record.Answer{}
	for i := range slices.Backward(r.Answers) {
		if a := &r.Answers[i]; a.Error == "" {
			answers[a.ID] = a
		}
	}
	last := map[string]bool{}
	var changed []string
	for i := range slices.Backward(r.items) {
		p := &r.items[i]
		a := answers[p.ID]
		if a == nil {
			continue
		}
		own := isGrounded(a, p.Answers)
		if decided, seen := last[caseOf(p)]; !seen {
			last[caseOf(p)] = own
		} else if decided != own {
			a.Grounded, changed = &decided, append(changed, p.ID)
		}
	}
	if len(changed) > 0 {
		r.Warnings = append(r.Warnings, fmt.Sprintf("where a scene's texts differ only in capitals, the last one's outcome stands for all, as in Beacon3D's scorer. That changed %s, such as %q",
			table.Plural(len(changed), "item"), changed[0]))
	}
	return nil
}
