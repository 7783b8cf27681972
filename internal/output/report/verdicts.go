package report

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/report/explorer"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// The first screen shows this many of a model's classes, and of its abilities unless it guesses in more.
const shownClasses, shownAbilities = 6, 8

// A verdict is what the first screen says of one model.
type verdict struct {
	Model     string
	Reference bool
	Verdict   score.Verdict
	Sentence  string

	Tally         string // counts the abilities by their verdicts
	Abilities     []abilityRow
	MoreAbilities int
	Classes       []classRow
	ClassSet      string // the set that they were counted in
	AllClasses    int
	Disputed      string // says how many questions were not counted
}

type abilityRow struct {
	Name           string
	Link           template.URL
	Verdict        score.Verdict
	Few            bool // it rests on too few rooms
	Sight, Context *mark
}

type classRow struct {
	Name                         string
	Link                         template.URL
	Few                          bool
	Times, Cases, Blind, Context string
}

// HasContext reports whether the context guesser has a score to show beside the model's.
func (v verdict) HasContext() bool {
	return slices.ContainsFunc(v.Abilities, func(a abilityRow) bool { return a.Context != nil })
}

// ClassesGuessed reports whether the guessers had the same chances to invent, which they lack in descriptions.
func (v verdict) ClassesGuessed() bool { return v.Classes[0].Blind != guessed(noGuess) }

// FewInAbilities reports whether an ability is marked for its few rooms.
func (v verdict) FewInAbilities() bool {
	return slices.ContainsFunc(v.Abilities, func(a abilityRow) bool { return a.Few })
}

// FewInClasses reports whether a class is marked for its few rooms.
func (v verdict) FewInClasses() bool {
	return slices.ContainsFunc(v.Classes, func(c classRow) bool { return c.Few })
}

func (r *Report) verdicts() []verdict {
	return lists.Map(r.modelNames(), func(name string) verdict {
		file, m := r.bestTested(name)
		v := verdict{Model: name, Reference: m.isReference(), Verdict: m.judgement.Verdict, Sentence: m.quote(file)}
		v.addAbilities(r.abilities(name))
		r.addClasses(&v)
		return v
	})
}

// bestTested returns the file that measures a model's sight on the most items, whatever it finds there.
// Failing that, scene_gain decides, and then whether there is a verdict at all.
func (r *Report) bestTested(name string) (file *scoredSet, best *scoredModel) {
	evidence := func(m *scoredModel) []int {
		return []int{m.metrics[score.Sight].N, m.metrics[score.SceneGain].N, min(len(m.judgement.Verdict), 1)}
	}
	for s, m := range modelsOf(r.files) {
		if m.name == name && (best == nil || slices.Compare(evidence(m), evidence(best)) > 0) {
			file, best = s, m
		}
	}
	return file, best
}

// quote makes the finding a sentence that stands alone: it names the model and the questions, says what its
// range is, and gives the reader no orders.
func (m *scoredModel) quote(file *scoredSet) string {
	name, set := m.name, file.Name
	if c := m.first.Counts; c.Answered < c.Expected {
		set += fmt.Sprintf(" (only %s of its %s answered)", table.Count(c.Answered), table.Plural(c.Expected, "question"))
	}
	if len(m.runs) > 1 {
		name += " (the mean of " + table.Plural(len(m.runs), "run") + ")"
	}
	if m.judgement.Verdict == "" {
		return say("no verdict", map[string]string{"Set": set, "Model": name})
	}
	finding := strings.Replace(m.judgement.Finding, " (", " (95% interval ", 1)
	return "On " + set + ", " + strings.NewReplacer(
		"The model", name, "Whether the model", "whether "+name, "; give the scenes to test that", "").Replace(finding)
}

func (v *verdict) addAbilities(all []ability) {
	counts := lo.CountValuesBy(all, func(a ability) score.Verdict { return a.judgement.Verdict })
	var parts []string
	for _, verdict := range verdictOrder {
		if n := counts[verdict]; n > 0 {
			parts = append(parts, fmt.Sprintf("%s in %d", verdict, n))
		}
	}
	v.Tally = "By ability: " + strings.Join(parts, ", ")
	shown := min(len(all), max(shownAbilities, counts[score.Guesses]))
	v.MoreAbilities = len(all) - shown
	for _, a := range all[:shown] {
		row := abilityRow{
			Name: a.name, Link: a.failures.Address(), Verdict: a.judgement.Verdict,
			Few: a.metrics[score.Sight].Rooms < stats.MinRooms, Sight: markOf(a.metrics, score.Sight), Context: markOf(a.contextSight(), score.Sight),
		}
		v.Abilities = append(v.Abilities, row)
	}
}

// contextSight returns the sight of the guesser that the verdict was held against, if there was one.
func (s standing) contextSight() score.Metrics {
	if s.judgement.Context == nil {
		return nil
	}
	return score.Metrics{score.Sight: s.judgement.Context.Sight}
}

// addClasses shows the classes of the set in which the model invents most. Sets are not added up, since they may share questions.
func (r *Report) addClasses(v *verdict) {
	var set *scoredSet
	var worst inventions
	for s, m := range r.each() {
		if m.name == v.Model && len(m.invented.byProbe) > len(worst.byProbe) {
			set, worst = s, m.invented
		}
	}
	if set == nil {
		return
	}
	for _, c := range worst.classes[:min(len(worst.classes), shownClasses)] {
		v.Classes = append(v.Classes, classRow{
			Name: c.class, Link: explorer.Filter{Set: set.Name, Model: v.Model, Class: c.class}.Address(), Few: c.rooms < stats.MinRooms,
			Times: table.Count(c.times), Cases: table.Count(c.cases), Blind: guessed(c.blind), Context: guessed(c.context),
		})
	}
	v.ClassSet, v.AllClasses, v.Disputed = set.Name, len(worst.classes), say("disputed", worst.disputed)
}
