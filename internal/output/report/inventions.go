package report

import (
	"cmp"
	"html/template"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/analysis/audit"
	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
	"github.com/sceneprobe/sceneprobe/internal/output/report/explorer"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scoring/reply"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
	"github.com/sceneprobe/sceneprobe/score"
)

// inventions are a model's claims that a class is in a scene that lacks it.
type inventions struct {
	classes  []invention         // the most often invented first
	byProbe  map[string][]string // the classes that each reply invents
	disputed int                 // questions that are left out, as the annotation contradicts their "no"
}

// An invention counts one class. A case is a question on whether it is in a scene that lacks it, or a
// description of such a scene.
type invention struct {
	class               string
	cases, times, rooms int
	blind, context      int // how often each guesser claims it; noGuess where it has no replies
}

const noGuess = -1

func (s *scoredSet) countInventions(m *scoredModel, refs references, lexicon *scene.Lexicon) inventions {
	found := inventions{byProbe: map[string][]string{}}
	counts := found.inQuestions(s, m, refs, lexicon)
	maps.Copy(counts, found.inDescriptions(m, lexicon))
	for _, class := range slices.Sorted(maps.Keys(counts)) {
		if c := counts[class]; c.times > 0 {
			c.class = class
			found.classes = append(found.classes, c)
		}
	}
	slices.SortStableFunc(found.classes, func(a, b invention) int { return cmp.Or(b.times-a.times, a.cases-b.cases) })
	return found
}

// inQuestions counts the yeses to questions whose answer is no. A question counts once, in its first wording.
// Those of dialogues and frames may be about less than the whole scene as it is annotated, and do not count.
func (found *inventions) inQuestions(s *scoredSet, m *scoredModel, refs references, lexicon *scene.Lexicon) map[string]invention {
	counts, rooms := map[string]invention{}, map[[2]string]bool{}
	blind, context := yeses(refs.blind), yeses(refs.context)
	for _, it := range m.items {
		p := it.Probe
		noun, label := audit.AskedToExist(p)
		if label != "no" || p.Role == record.Repeat || p.Turn > 0 || len(p.Frames) > 0 || p.Kind == record.Rephrase && p.Role == record.Variant {
			continue
		}
		if s.contradicted[p.ID] != "" {
			found.disputed++
			continue
		}
		class := lexicon.Name(noun)
		c := counts[class]
		c.cases, c.blind, c.context = c.cases+1, c.blind+blind[p.ID], c.context+context[p.ID]
		if m.context == nil {
			c.context = noGuess
		}
		if room := [2]string{class, p.RoomID()}; !rooms[room] {
			c.rooms, rooms[room] = c.rooms+1, true
		}
		if reply.Normalize(it.Answer) == "yes" {
			c.times, found.byProbe[p.ID] = c.times+1, []string{class}
		}
		counts[class] = c
	}
	return counts
}

// yeses holds 1 for the id of each answer that is yes.
func yeses(answers []record.Answer) map[string]int {
	return lo.FilterSliceToMap(answers, func(a record.Answer) (string, int, bool) { return a.ID, 1, reply.Normalize(a.Answer) == "yes" })
}

// inDescriptions counts the descriptions that name a class which their scan lacks.
func (found *inventions) inDescriptions(m *scoredModel, lexicon *scene.Lexicon) map[string]invention {
	counts := map[string]invention{}
	for _, it := range m.items {
		for _, claim := range it.FalseClaims {
			rate, class := m.first.By[record.ClassTag][claim.Absent][score.ClassRate], lexicon.Name(claim.Absent)
			if rate.N > 0 && !slices.Contains(found.byProbe[it.Probe.ID], class) {
				counts[class] = invention{cases: rate.N, times: counts[class].times + 1, rooms: rate.Rooms, blind: noGuess, context: noGuess}
				found.byProbe[it.Probe.ID] = append(found.byProbe[it.Probe.ID], class)
			}
		}
	}
	return counts
}

func guessed(times int) string {
	if times == noGuess {
		return "-"
	}
	return table.Count(times)
}

// inventedClasses lists every class that each model invents, and leads from each to its failures.
func (r *Report) inventedClasses() section {
	s := section{ID: "classes"}
	for set, m := range r.each() {
		if len(m.invented.classes) == 0 {
			continue
		}
		t := table.Table{
			Title:  m.caption(set),
			Header: []string{"class", roomsColumn, "cases", "invented", "rate", "by blind", "by context", "frequency"},
			Notes:  lo.Compact([]string{say("disputed", m.invented.disputed)}),
		}
		var links []template.URL
		for _, c := range m.invented.classes {
			t.Add(c.class, table.Count(c.rooms), table.Count(c.cases), table.Count(c.times), table.Percent(float64(c.times)/float64(c.cases)),
				guessed(c.blind), guessed(c.context), m.frequency(r.in.Lexicon.Class(c.class)))
			links = append(links, explorer.Filter{Set: set.Name, Model: m.name, Class: c.class}.Address())
		}
		s.Linked = append(s.Linked, gridOf(t).leadingTo(links))
	}
	return s
}

// frequency writes the share of scans that hold a class, which only a diagnosis knows.
func (m *scoredModel) frequency(class string) string {
	if m.diagnosis != nil {
		if c, ok := lo.Find(m.diagnosis.Classes, func(c diagnose.Class) bool { return c.Label == class }); ok {
			return table.Percent(c.Frequency)
		}
	}
	return "-"
}
