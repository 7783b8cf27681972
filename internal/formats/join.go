package formats

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/record"
)

// A joiner gives each reply the id of the probe that it answers.
type joiner struct {
	*lookup
	out      *Answers
	answered []bool
	named    []bool        // answered under its id, and not found by its text
	repeatOf map[input]int // the first repeat probe with an original's input
}

// A match is a reply and the probes that it may answer: none, one, or several twins.
type match struct {
	*reply
	probes []int
	byText bool
}

func (a *Answers) join(l *lookup, files []answerFile) error {
	probes := l.probes
	j := &joiner{lookup: l, out: a, answered: make([]bool, len(probes)), named: make([]bool, len(probes)), repeatOf: map[input]int{}}
	for i := range slices.Backward(probes) {
		if p := &probes[i]; p.Role == record.Repeat {
			in := inputOf(p)
			in.repeat = false
			j.repeatOf[in] = i
		}
	}
	a.Answers = make([]record.Answer, 0, len(probes))
	j.resolveDescriptionRows(files)
	if err := j.resolvePositions(files); err != nil {
		return err
	}
	// A file without ids may hold the repeat control, which shows only once the others are in.
	var maybeRepeats [][]match
	for _, file := range files {
		matches, err := j.match(file)
		if err != nil {
			return err
		}
		if j.allRepeatable(matches) {
			maybeRepeats = append(maybeRepeats, matches)
		} else {
			j.assign(matches)
		}
	}
	for _, matches := range maybeRepeats {
		j.redirectToRepeats(matches)
		j.assign(matches)
	}
	j.warnOfConflicts(files)
	j.shareWithTwins()
	return nil
}

func (j *joiner) match(file answerFile) ([]match, error) {
	matches := make([]match, 0, len(file.replies))
	var misfits []match
	for n := range file.replies {
		m := match{reply: &file.replies[n]}
		if i, ok := j.withID(m.reply); ok {
			if m.probes = []int{i}; !j.fits(m.reply, &j.probes[i]) {
				misfits = append(misfits, m)
				continue
			}
		} else if m.question != "" && (m.ID == "" || m.looseID) {
			m.probes, m.byText = j.withText(m.reply), true
			if err := j.checkTwins(m); err != nil {
				if ordered := j.inOrder(file); ordered != nil {
					return ordered, nil
				}
				return nil, fileio.Errorf(file.path, m.line, "%w", err)
			}
		}
		matches = append(matches, m)
	}
	if len(misfits) > 0 {
		m := misfits[0]
		p := &j.probes[m.probes[0]]
		j.out.OtherSet = fmt.Errorf(
			"%s: the sets differ: %d replies have a known id but another question or scene, such as %q on line %d (%.60q, not %.60q); were they made for another version?",
			file.path, len(misfits), p.ID, m.line, m.scene+" "+m.question, p.SceneID+" "+p.Question)
	}
	return matches, nil
}

// checkTwins refuses a reply that fits several probes that ask different things.
func (j *joiner) checkTwins(m match) error {
	for _, i := range m.probes[min(1, len(m.probes)):] {
		if first := &j.probes[m.probes[0]]; inputOf(&j.probes[i]) != inputOf(first) {
			if m.ID != "" && !m.madeID && m.scene == "" {
				return fmt.Errorf("the sets differ: the id %q names no question here, and its text fits both %q and %q; was the reply made for another split or version?",
					m.ID, first.ID, j.probes[i].ID)
			}
			return fmt.Errorf("the reply to %.60q has no id and fits both %q and %q; save each question's id with its reply",
				m.question, first.ID, j.probes[i].ID)
		}
	}
	return nil
}

// allRepeatable reports whether a file has no ids and answers only questions that are asked twice.
func (j *joiner) allRepeatable(matches []match) bool {
	return len(j.repeatOf) > 0 && !slices.ContainsFunc(matches, func(m match) bool {
		if len(m.probes) == 0 {
			return false
		}
		_, repeated := j.repeatOf[inputOf(&j.probes[m.probes[0]])]
		return !m.byText || !repeated
	})
}

// redirectToRepeats takes a file for the repeat control if most of its questions have an answer
// already. A shard overlaps the others only by its few rows of padding.
func (j *joiner) redirectToRepeats(matches []match) {
	again := lo.CountBy(matches, func(m match) bool {
		return slices.ContainsFunc(m.probes, func(i int) bool { return j.answered[i] })
	})
	if 2*again <= len(matches) {
		return
	}
	for n, m := range matches {
		if len(m.probes) > 0 {
			matches[n].probes = []int{j.repeatOf[inputOf(&j.probes[m.probes[0]])]}
		}
	}
}

// owner returns the twin whose references came with the reply, one without an answer if there are
// several, or else the first twin.
func (j *joiner) owner(m match) int {
	if len(m.probes) == 1 {
		return m.probes[0]
	}
	own := slices.DeleteFunc(slices.Clone(m.probes), func(i int) bool { return !m.hasReferencesOf(&j.probes[i]) })
	if len(own) == 0 {
		return m.probes[0]
	}
	return own[max(0, slices.IndexFunc(own, func(i int) bool { return !j.answered[i] }))]
}

// assign gives each reply to one probe. A later reply to the same probe is padding.
func (j *joiner) assign(matches []match) {
	for _, m := range matches {
		answer := m.Answer
		if len(m.probes) > 0 {
			i := j.owner(m)
			if m.typed {
				answer.Answer = retyped(answer.Answer, &j.probes[i])
			}
			answer.ID, j.answered[i], j.named[i] = j.probes[i].ID, true, j.named[i] || !m.byText
		} else if m.byText {
			answer.ID = cmp.Or(m.scene, "no scene") + ": " + m.question
		}
		j.out.Answers = append(j.out.Answers, answer)
	}
}

// shareWithTwins gives the answers to an export to the twins that it left out. A run that named
// any twin but the first, or that sceneprobe made, had them all to answer, and its gaps stay gaps.
func (j *joiner) shareWithTwins() {
	if !slices.Contains(j.answered, false) {
		return
	}
	first := make(map[input]int, len(j.probes))
	sets := map[int][]int{} // the twins of each first probe that has any
	for i := range j.probes {
		in := inputOf(&j.probes[i])
		if at, seen := first[in]; !seen {
			first[in] = i
		} else if j.named[i] {
			return
		} else {
			sets[at] = append(sets[at], i)
		}
	}
	twins := map[string][]string{}
	for at, later := range sets {
		set := append([]int{at}, later...)
		giver := j.probes[set[max(0, slices.IndexFunc(set, func(i int) bool { return j.answered[i] }))]].ID
		for _, i := range set {
			if !j.answered[i] {
				twins[giver] = append(twins[giver], j.probes[i].ID)
			}
		}
	}
	for _, answer := range j.out.Answers {
		if answer.ProbesHash != "" {
			continue
		}
		asked := answer.ID
		for _, id := range twins[asked] {
			answer.ID = id
			j.out.Answers = append(j.out.Answers, answer)
		}
		if answer.Error == "" {
			delete(twins, asked)
		}
	}
}
