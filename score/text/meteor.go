package text

import "github.com/sceneprobe/sceneprobe/internal/scoring/meteor"

// Meteor computes METEOR 1.5 for English as pycocoevalcap runs it: with METEOR's own normaliser
// and its exact, stem, synonym and paraphrase stages.
type Meteor struct{ scorer *meteor.Scorer }

// Hash identifies the two files of word lists, wherever they lie.
func (m *Meteor) Hash() string { return m.scorer.Hash }

// FindMeteor returns the place of METEOR's data: SCENEPROBE_METEOR, else a pycocoevalcap
// installation on this machine. It does not start Python. SCENEPROBE_METEOR is returned unchecked,
// so that OpenMeteor can say what is wrong with it; the value "off" finds nothing.
func FindMeteor() (dir string, ok bool) { return meteor.Find() }

// MeteorOptions are the optional settings of [OpenMeteor].
type MeteorOptions struct {
	Compiling func() // if set, is called before the cache is built
}

// OpenMeteor reads the word lists of meteor-1.5.jar and paraphrase-en.gz, which lie in dir,
// dir/data or dir/meteor; dir may also be the jar. The first call takes some seconds to compile
// them into a cache in SCENEPROBE_CACHE, else the user's cache folder, else the temporary folder.
func OpenMeteor(dir string, o MeteorOptions) (*Meteor, error) {
	scorer, err := meteor.Open(dir, o.Compiling)
	if err != nil {
		return nil, err
	}
	return &Meteor{scorer}, nil
}

// Close releases the cache. Stats must not be called during or after it. If a read of the cache
// failed, Stats gave NaN from then on, and Close returns the reason.
func (m *Meteor) Close() error { return m.scorer.Close() }

// Stats returns the 23 counts of the candidate against its best reference, for MeteorScore. They
// add up over items. The texts may be raw or tokenized. Stats is safe for concurrent use.
func (m *Meteor) Stats(candidate string, references []string) []float64 {
	stats := m.scorer.Stats(candidate, references)
	return stats[:]
}

// MeteorScore returns METEOR, from 0 to 1, for one item's Stats or for their sum over a corpus:
//
//	(1 - 0.6·(chunks/matches)^0.2) · P·R / (0.85·P + 0.15·R)
//
// where P and R are weighted precision and recall. A corpus score is not the mean of item scores.
func MeteorScore(stats []float64) float64 {
	var s meteor.Stats
	copy(s[:], stats)
	return s.Score()
}
