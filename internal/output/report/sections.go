package report

import (
	"errors"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/report/explorer"
	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/score"
	"github.com/sceneprobe/sceneprobe/stats"
)

// topRows is the length of the tables of the data's bias.
const topRows = 10

func (r *Report) layOut() error {
	comparison, errComparison := r.comparison()
	failures, errFailures := r.failures()
	scores, errScores := r.scores()
	for _, s := range []section{
		r.sight(), r.guessers(), r.inventedClasses(), r.descriptions(), r.causes(), r.randomScenes(), r.opposites(), r.data(), r.consistency(), r.dialogues(), comparison, failures, scores,
	} {
		s.Title, s.Intro, s.Cure = say(s.ID+" title", nil), say(s.ID+" intro", nil), say(s.ID+" cure", nil)
		if s.Figures = r.figuresOf(s.ID); !s.empty() {
			r.page.Sections = append(r.page.Sections, s)
		} else if s.Cure != "" {
			r.page.Absent = append(r.page.Absent, s)
		}
	}
	return errors.Join(errComparison, errFailures, errScores)
}

func (r *Report) descriptions() section {
	kinds := []record.Kind{record.Describe}
	objects := append(r.columns(kinds, score.ObjectsPanel), r.columns(kinds, score.WordingPanel)...)
	claims := r.overview("Hallucinated objects, and claims that hold", kinds, r.columns(kinds, score.ClaimsPanel))
	return section{ID: "descriptions", Tables: append(r.overview("Table 1. Objects in descriptions", kinds, objects), claims...)}
}

func (r *Report) causes() section {
	s := section{ID: "causes"}
	for set, m := range r.each() {
		if m.diagnosis != nil {
			d := *m.diagnosis
			d.Classes = nil // they have a section of their own
			tables := slices.DeleteFunc(d.Tables(0), func(t table.Table) bool { return len(t.Rows) == 0 })
			if len(tables) > 0 {
				s.Folds = append(s.Folds, fold{"Evidence: " + m.caption(set), tables})
			}
		}
	}
	return s
}

func (r *Report) randomScenes() section {
	s := section{ID: "random-scene"}
	for set, m := range r.each(record.RandomScene) {
		s.Tables = append(s.Tables, byType(set, m))
	}
	return s
}

func (r *Report) opposites() section {
	s := section{ID: "opposite"}
	if slices.ContainsFunc(r.sets, func(set *scoredSet) bool { return set.has(record.Opposite, record.SR) }) {
		kinds := []record.Kind{record.QA, record.SR, record.Opposite}
		s.Tables = r.overview("Table 5. Answer quality, and hallucination on opposite questions",
			kinds, r.columns(kinds, score.WordingPanel, score.OppositePanel))
	}
	return s
}

func (r *Report) data() section {
	s := section{ID: "data"}
	if r.in.Bias == nil {
		return s
	}
	if tables := r.in.Bias.Tables(topRows); len(r.sets) == 0 {
		s.Tables = tables
	} else {
		s.Folds = []fold{{"Classes, pairs and answers", tables}}
	}
	return s
}

func (r *Report) consistency() section {
	kinds := []record.Kind{record.Choices, record.Rephrase}
	return section{ID: "consistency", Tables: r.overview("Consistency and accuracy", kinds, r.columns(kinds, score.ConsistencyPanel))}
}

func (r *Report) dialogues() section {
	kinds := []record.Kind{record.Dialogue}
	return section{ID: "dialogues", Tables: r.overview("Answers and refusals", kinds, r.columns(kinds, score.DialoguePanel))}
}

func (r *Report) comparison() (section, error) {
	s := section{ID: "models"}
	for _, set := range r.sets {
		if set.comparison == nil {
			continue
		}
		tables, err := summary.Compare(set.comparison, summary.View{})
		if err != nil {
			return s, err
		}
		for i := range tables {
			tables[i].Title = set.Name + ": " + tables[i].Title
			if set.rooms() < stats.MinRooms && !slices.Contains(tables[i].Header, roomsColumn) {
				tables[i].Notes = append(tables[i].Notes, "The set has "+fewRooms)
			}
		}
		s.Tables = append(s.Tables, tables...)
	}
	return s, nil
}

func (r *Report) failures() (section, error) {
	s := section{ID: "failures"}
	var runs []explorer.Run
	for set, m := range r.each() {
		runs = append(runs, explorer.Run{Set: set.Name, Model: m.name, Items: m.items, Invented: m.invented.byProbe, Contradicted: set.contradicted})
	}
	if len(runs) == 0 {
		return s, nil
	}
	var err error
	s.Body, err = explorer.Section(runs, explorer.Options{
		Scenes: r.in.Scenes, Locate: r.in.Locate, Edits: r.in.Edits, Frames: r.in.Frames, NoGeometry: r.in.NoGeometry, Lexicon: r.in.Lexicon,
	})
	return s, err
}

func (r *Report) scores() (section, error) {
	s := section{ID: "provenance", Tables: r.signatures()}
	for set, m := range modelsOf(r.withPools()) {
		tables, err := summary.Score(m.first, summary.View{})
		if err != nil {
			return s, err
		}
		tables[0].Title, tables[0].Notes = "Every metric", nil
		s.Folds = append(s.Folds, fold{m.caption(set), tables})
	}
	return s, nil
}
