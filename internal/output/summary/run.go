package summary

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/model"
)

// A Meter shows a run's rate and time left: as a bar on a terminal, and as an occasional line in
// a log. The bar never moves the cursor up, since the model prints to the same terminal.
type Meter struct {
	w       io.Writer
	label   string
	columns int // 0 in a log
	now     func() time.Time

	// The rate counts from the first answer, which leaves out the time that the model took to load.
	first, next time.Time
	pause       time.Duration
	drawn       bool
}

// NewMeter returns the meter of one shard of a run.
func NewMeter(w io.Writer, shard model.Shard) *Meter {
	m := &Meter{w: w, now: time.Now, pause: 5 * time.Second}
	if shard.Count > 1 { // shards may share a terminal, and would draw over each other
		m.label = "shard " + shard.String() + ": "
	} else if file, ok := w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			m.columns, m.pause = columns, 200*time.Millisecond
		}
	}
	return m
}

// Update shows the counts, unless it has just done so.
func (m *Meter) Update(s model.Summary) {
	done, now := s.Answered+s.Failed, m.now()
	if done > 0 && m.first.IsZero() {
		m.first, m.next = now, now.Add(m.pause)
	}
	if done < 2 || now.Before(m.next) {
		return
	}
	rate := float64(done-1) / now.Sub(m.first).Seconds()
	pace := fmt.Sprintf("%.1f/s", rate)
	if rate < 1 {
		pace = fmt.Sprintf("%.1f s each", 1/rate)
	}
	line := fmt.Sprintf("%s%s of %s, %s, %v left", m.label, table.Count(s.Probes-s.Left()), table.Plural(s.Probes, "probe"),
		pace, time.Duration(float64(s.Left())/rate)*time.Second)
	if s.Failed > 0 {
		line += fmt.Sprintf(", %s failed", table.Count(s.Failed))
	}
	if m.columns == 0 {
		fmt.Fprintln(m.w, line)
		m.pause = min(2*m.pause, time.Minute)
	} else {
		const width = 20
		full := width * (s.Probes - s.Left()) / s.Probes
		line = "[" + strings.Repeat("=", full) + strings.Repeat(" ", width-full) + "] " + line
		m.draw(line)
		m.drawn = true
	}
	m.next = now.Add(m.pause)
}

// Clear removes the bar.
func (m *Meter) Clear() {
	if m.drawn {
		m.draw("")
	}
}

// draw fills the terminal's line. It pads with spaces, since not every Windows console knows escape codes.
func (m *Meter) draw(line string) { fmt.Fprintf(m.w, "\r%-*.*s\r", m.columns-1, m.columns-1, line) }

// Run says in a line what a run has written to path.
func Run(path string, s model.Summary) string {
	if s.Resumed > 0 && s.Answered+s.Failed+s.Left() == 0 {
		return fmt.Sprintf("Asked nothing: %s holds %s from before. If the model has changed, write to a new file.",
			path, table.Plural(s.Resumed, "answer"))
	}
	line := fmt.Sprintf("Wrote %s: %s", path, table.Plural(s.Answered, "answer"))
	if s.Resumed > 0 {
		line += fmt.Sprintf(", after %s from before", table.Count(s.Resumed))
	}
	if s.Failed > 0 {
		line += fmt.Sprintf("; %s failed", table.Count(s.Failed))
	}
	if s.Left() > 0 {
		line += fmt.Sprintf("; %s not yet asked", table.Count(s.Left()))
	}
	return line
}
