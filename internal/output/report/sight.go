package report

import (
	"cmp"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/output/summary"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/score"
)

// sight has a table for each model on each file: by ability or type of question, and by set where it has several.
func (r *Report) sight() section {
	s := section{ID: "sight"}
	for file, m := range modelsOf(r.files) {
		t := table.Table{
			Title:  m.name + " on " + file.Name,
			Header: []string{"questions", "verdict", "items", roomsColumn, score.Sight, score.SceneGain, "p", "context guesser's sight"},
			Notes:  []string{m.quote(file)},
		}
		addSight(&t, "all", m.standing)
		for _, a := range m.abilities {
			addSight(&t, a.name, a.standing)
		}
		for set, own := range modelsOf(file.parts) {
			if own.name == m.name {
				addSight(&t, "the set "+set.Name, own.standing)
				for _, a := range own.abilities {
					addSight(&t, set.Name+": "+a.name, a.standing)
				}
			}
		}
		if len(t.Rows) > 0 {
			s.Tables = append(s.Tables, t)
		}
	}
	return s
}

// addSight adds a row, where sight or scene_gain was measured.
func addSight(t *table.Table, name string, s standing) {
	main, ok := s.metrics[score.Sight]
	if !ok {
		main = s.metrics[score.SceneGain]
	}
	if main.N > 0 {
		t.Rows = append(t.Rows, slices.Concat(
			[]string{name, string(cmp.Or(s.judgement.Verdict, score.Unknown)), table.Count(main.N), table.Count(main.Rooms)},
			cells(s.metrics, []string{score.Sight, score.SceneGain}), []string{summary.P(main)}, cells(s.contextSight(), []string{score.Sight})))
	}
}
