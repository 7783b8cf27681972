// Package audit checks a benchmark: which of its labels the annotation contradicts, and what
// guessing earns.
package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lang/question"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/fingerprint"
	"github.com/sceneprobe/sceneprobe/internal/truth/absence"
	"github.com/sceneprobe/sceneprobe/internal/truth/check"
	"github.com/sceneprobe/sceneprobe/internal/version"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

const formatVersion = 1

// Result is an audit, in the shape of a [score.Result].
type Result struct {
	V         int                                 `json:"v"`
	Signature string                              `json:"signature"`
	Counts    Counts                              `json:"counts"`
	Metrics   score.Metrics                       `json:"metrics"`
	By        map[string]map[string]score.Metrics `json:"by"`
	Constant  string                              `json:"constant_answer"`
	// Harder is set by [Result.Harden].
	Harder *Harder `json:"harder,omitempty"`
	// Unseen is set by [Result.CheckFrames].
	Unseen []Unseen `json:"unseen,omitempty"`
	// Contradictions are the items whose labels the annotation contradicts.
	Contradictions []Item `json:"contradictions"`
	// Geometry is set where sizes, distances or directions are asked, and Ambiguous lists those questions
	// in which a name fits several objects.
	Geometry  []Agreement `json:"geometry,omitempty"`
	Ambiguous []Item      `json:"ambiguous,omitempty"`
	Warnings  []string    `json:"warnings"`
	Items     []Item      `json:"-"` // one for each labelled question

	probes []record.Probe // as given
}

// Counts says what became of the questions.
type Counts struct {
	Expected     int `json:"expected"`   // all questions but repeats
	Unlabelled   int `json:"unlabelled"` // without an answer
	NoScene      int `json:"no_scene"`   // labelled, with no annotation to check against
	Checkable    int `json:"checkable"`  // supported or contradicted
	Contradicted int `json:"contradicted"`
	Doubtful     int `json:"doubtful"`
	NotGuessed   int `json:"not_guessed"` // labelled, and asking for a box or a description
}

// Item is the audit of one question.
type Item struct {
	V        int               `json:"v"`
	ID       string            `json:"id"`
	SceneID  string            `json:"scene_id"`
	Question string            `json:"question"`
	Label    string            `json:"label"`
	Topic    question.Property `json:"topic"`
	Finding
	Guess      string `json:"guess"` // the cross-validated learner's
	GuessRight bool   `json:"guess_right"`
	// ContextGuess is the guess of one who knows the room's type and its other classes. It needs scenes.
	ContextGuess string `json:"context_guess,omitempty"`
	// GuessCredit is what Guess earns, and Guessability is what a draw from the learner's beliefs expects to.
	// Both are nil where nothing was guessed.
	GuessCredit  *float64 `json:"guess_credit"`
	Guessability *float64 `json:"guessability"`
	// UnanswerableAt lists the numbers of frames that do not show all that the answer rests on.
	UnanswerableAt []int `json:"unanswerable_at,omitempty"`

	probe          *record.Probe
	constantCredit float64
	contextCredit  float64
	hasScene       bool
}

// Run audits the questions. With nil scenes it only measures what guessing earns.
func Run(questions []record.Probe, scenes *scene.Dataset, lexicon *scene.Lexicon) (*Result, error) {
	questions = record.InRooms(questions, scenes)
	r := &Result{V: formatVersion, probes: questions, Contradictions: []Item{}, Warnings: []string{}}
	asked := slices.DeleteFunc(slices.Clone(questions), func(p record.Probe) bool { return p.Role == record.Repeat })
	r.Counts.Expected = len(asked)
	asked = slices.DeleteFunc(asked, func(p record.Probe) bool {
		return len(p.Answers) == 0 && p.Form != record.BoxForm // which may rightly have no target
	})
	r.Counts.Unlabelled = r.Counts.Expected - len(asked)
	if len(asked) == 0 {
		return nil, errors.New("no question has an answer, so there is no label to audit; give a split that has answers")
	}
	r.Items = itemsOf(asked)
	r.guess(scenes, lexicon)
	vocabulary, evidence := "none", ""
	if scenes != nil {
		r.check(scenes, lexicon)
		r.tallyGeometry()
		vocabulary = strings.Join(scenes.Vocabularies(), "+")
		evidence = "|scenes:" + fingerprint.Scenes(scenes.Scenes)
		if r.Counts.NoScene == len(asked) {
			return nil, fmt.Errorf("no question is about a scan of Options.Scenes (the first is about %q); "+
				"give their scenes, or leave out Options.Scenes for the blind test alone", asked[0].SceneID)
		}
	} else {
		r.Counts.NoScene = len(asked)
	}
	r.Signature = fmt.Sprintf("questions:%s|design:%s|audit|vocabulary:%s|lexicon:%s%s|version:%s",
		record.Hash(questions), fingerprint.Design(questions), vocabulary, lexicon.Hash(), evidence, version.String())
	r.summarize()
	r.warn(scenes)
	return r, nil
}

func itemsOf(asked []record.Probe) []Item {
	items := make([]Item, len(asked))
	for i := range asked {
		p := &asked[i]
		items[i] = Item{
			V: formatVersion, ID: p.ID, SceneID: p.SceneID, Question: p.Question, Finding: notCheckable,
			Label: strings.Join(slices.Compact(slices.Clone(p.Answers)), " | "), probe: p,
		}
	}
	return items
}

func (r *Result) check(scenes *scene.Dataset, lexicon *scene.Lexicon) {
	c := checker{lexicon: lexicon, index: absence.New(scenes.Scenes, lexicon), graphs: map[*scene.Scene]*relations.Graph{}}
	for i := range r.Items {
		item := &r.Items[i]
		s := scenes.Scene(item.SceneID)
		if item.hasScene = s != nil; !item.hasScene {
			r.Counts.NoScene++
		}
		item.Topic, item.Finding = c.check(item.probe, s)
		switch item.Verdict {
		case check.Contradicted:
			r.Contradictions = append(r.Contradictions, *item)
			r.Counts.Contradicted++
			r.Counts.Checkable++
		case check.Supported:
			r.Counts.Checkable++
		case doubtful:
			r.Counts.Doubtful++
		case check.NotCheckable:
		}
	}
}

func (r *Result) warn(scenes *scene.Dataset) {
	if n := r.Counts.Unlabelled; n > 0 {
		r.Warnings = append(r.Warnings, table.Plural(n, "question")+" left out: no answer to audit")
	}
	if scenes == nil {
		r.Warnings = append(r.Warnings, "no label was checked; for questions about scans, give --scenes")
	} else if n := r.Counts.NoScene; n > 0 {
		r.Warnings = append(r.Warnings, table.Plural(n, "label")+" not checked: the scan is not in --scenes")
	}
	if scenes != nil && r.Counts.Checkable+r.Counts.Doubtful == 0 {
		r.Warnings = append(r.Warnings, "no label could be checked: only plain questions on whether a class is in the room, how many there are and its colour can be, targets that have an object_name, and VSI-Bench's on sizes, distances and directions")
	}
	if n := r.Counts.NotGuessed; n > 0 {
		r.Warnings = append(r.Warnings, table.Plural(n, "question")+" not guessed: the guessers give no boxes and no descriptions")
	}
	r.warnOfNoTargets()
	if n := r.Metrics["blind_accuracy"].Rooms; n > 0 && n < stats.MinRooms {
		r.Warnings = append(r.Warnings, "only "+table.Plural(n, "room")+": the learner has little to learn from, and the intervals are rough")
	}
}
