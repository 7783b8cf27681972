package ptb

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"sync"
	"sync/atomic"
)

// An automaton matches many patterns at once, at one table look-up a
// character. It is a DFA whose states are built when a text first needs them.
type automaton struct {
	programs []*syntax.Prog
	start    *state

	mu     sync.Mutex
	states map[string]*state
}

// A thread is an instruction of a program: the program's index times 65536 plus the instruction's.
type thread uint32

type state struct {
	threads []thread // empty when no pattern can match any more
	pattern int      // the first pattern that matches here, or -1
	next    [alphabetSize]atomic.Pointer[state]
}

// newAutomaton panics on a malformed pattern, since all patterns are constants.
func newAutomaton(patterns ...string) *automaton {
	a := &automaton{states: map[string]*state{}}
	var starts []thread
	for i, pattern := range patterns {
		tree, err := syntax.Parse(pattern, syntax.Perl)
		if err != nil {
			panic(err)
		}
		program, err := syntax.Compile(tree.Simplify())
		if err != nil {
			panic(err)
		}
		a.programs = append(a.programs, program)
		starts = append(starts, thread(i<<16|program.Start))
	}
	a.start = a.stateOf(starts)
	return a
}

func (a *automaton) instruction(t thread) *syntax.Inst {
	return &a.programs[t>>16].Inst[t&0xffff]
}

func (t thread) jump(to uint32) thread {
	return t&^0xffff | thread(to)
}

// step returns the state after a letter of the alphabet.
func (a *automaton) step(from *state, letter int) *state {
	if to := from.next[letter].Load(); to != nil {
		return to
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	var moved []thread
	for _, t := range from.threads {
		if inst := a.instruction(t); inst.Op != syntax.InstMatch && inst.MatchRune(runeOf(letter)) {
			moved = append(moved, t.jump(inst.Out))
		}
	}
	to := a.stateOf(moved)
	from.next[letter].Store(to)
	return to
}

// stateOf returns the one state for all that pending reaches without reading a character.
func (a *automaton) stateOf(pending []thread) *state {
	var threads []thread
	seen := map[thread]bool{}
	for len(pending) > 0 {
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if seen[t] {
			continue
		}
		seen[t] = true
		switch inst := a.instruction(t); inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			pending = append(pending, t.jump(inst.Out), t.jump(inst.Arg))
		case syntax.InstCapture, syntax.InstNop:
			pending = append(pending, t.jump(inst.Out))
		default:
			threads = append(threads, t)
		}
	}
	slices.Sort(threads)
	var key []byte
	for _, t := range threads {
		key = binary.LittleEndian.AppendUint32(key, uint32(t))
	}
	if known := a.states[string(key)]; known != nil {
		return known
	}
	s := &state{threads: threads, pattern: -1}
	if i := slices.IndexFunc(threads, func(t thread) bool { return a.instruction(t).Op == syntax.InstMatch }); i >= 0 {
		s.pattern = int(threads[i] >> 16)
	}
	a.states[string(key)] = s
	return s
}

// A visit is a state at an offset of one text.
type visit struct {
	state  *state
	offset int
}

// deadEnds holds visits from which no match follows. Remembering them keeps a
// series of longest matches over one text linear (Reps 1998, "Maximal-munch"
// tokenization in linear time). Only one offset in deadEndStride is kept.
type deadEnds struct {
	known map[visit]bool
	steps int // characters read so far: the measure of the work done
}

const deadEndStride = 64

// longest returns the pattern with the longest match at s[start:] and where
// that match ends, or -1. Of equally long matches the first pattern wins.
func (a *automaton) longest(s string, start int, dead *deadEnds) (pattern, end int) {
	pattern = -1
	var sinceMatch []visit
	for at, i := a.start, start; i <= len(s) && len(at.threads) > 0; {
		letter, width := letterAt(s, i)
		at, i = a.step(at, letter), i+width
		dead.steps++
		if at.pattern >= 0 {
			pattern, end, sinceMatch = at.pattern, i, sinceMatch[:0]
		} else if i%deadEndStride < width && i-start > deadEndStride {
			if dead.known[visit{at, i}] {
				break
			}
			sinceMatch = append(sinceMatch, visit{at, i})
		}
	}
	for _, v := range sinceMatch {
		if dead.known == nil {
			dead.known = map[visit]bool{}
		}
		dead.known[v] = true
	}
	return pattern, end
}

// matches reports whether a pattern matches all of s[start:end], where end may be len(s)+1.
func (a *automaton) matches(s string, start, end int) bool {
	at := a.start
	for i := start; i < end && len(at.threads) > 0; {
		letter, width := letterAt(s, i)
		at, i = a.step(at, letter), i+width
	}
	return at.pattern >= 0
}

// prefixes appends to ends the end of every match at s[start:limit], shortest first.
func (a *automaton) prefixes(ends []int, s string, start, limit int) []int {
	for at, i := a.start, start; i < limit && len(at.threads) > 0; {
		letter, width := letterAt(s, i)
		if at, i = a.step(at, letter), i+width; at.pattern >= 0 {
			ends = append(ends, i)
		}
	}
	return ends
}
