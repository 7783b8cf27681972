package report

import (
	"errors"
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/analysis/diagnose"
	"github.com/sceneprobe/sceneprobe/record"
)

// diagnose traces the errors on descriptions and plain questions to the data, where there are scenes.
func (r *Report) diagnose() error {
	if r.in.Unedited == nil {
		return nil
	}
	for s, m := range r.each(record.QA, record.RandomScene, record.Exist, record.Describe) {
		result, err := diagnose.Run(m.first.Items(), r.in.Unedited, diagnose.Options{Lexicon: r.in.Lexicon, Training: r.in.Train})
		if errors.Is(err, diagnose.ErrNothing) {
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", m.caption(s), err)
		}
		m.diagnosis, m.warnings = result, append(m.warnings, result.Warnings...)
	}
	return nil
}
