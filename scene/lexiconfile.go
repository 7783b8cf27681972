package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lang/english"
	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// An entry is one line of a lexicon file.
type entry struct {
	place                 string // file:line
	names, parents, alike []string
	uses, makeshifts      []string
	traits                trait
}

var traitNames = map[string]trait{"small": small, "structural": structural, "vague": vague, "shell": shell, "fixed": fixed, "skipped": skipped}

// Extend returns a lexicon that also holds the classes in a file, and leaves l as it is.
// A line of the file is a class: its names, then fields after semicolons.
//
//	gurney, stretcher; is: bed; like: cart
//	syringe; small
//
// A line that starts with a known name adds to that class. An indented class is a kind of the one above it.
func (l *Lexicon) Extend(path string) (*Lexicon, error) {
	text, err := fileio.ReadShortText(path)
	if err != nil {
		return nil, err
	}
	return l.extend(path, norm.NFC.String(string(text)))
}

func (l *Lexicon) extend(file, text string) (*Lexicon, error) {
	added, err := parseEntries(file, text)
	if err != nil {
		return nil, err
	}
	entries := slices.Concat(l.entries, added)
	next := &Lexicon{entries: entries, terms: map[string]term{}, starts: map[string]int{}}
	next.hash = sync.OnceValue(next.hashTerms)
	for _, e := range entries {
		if err := next.define(e); err != nil {
			return nil, fmt.Errorf("%s: %w", e.place, err)
		}
	}
	return next, next.link()
}

func parseEntries(file, text string) ([]entry, error) {
	type level struct {
		indent int
		name   string
	}
	var entries []entry
	var above []level
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		place := fmt.Sprintf("%s:%d", file, i+1)
		line, _, _ = strings.Cut(line, "#")
		content := strings.TrimSpace(line)
		if version, ok := strings.CutPrefix(content, "version "); ok && strings.TrimSpace(version) != "1" {
			return nil, fmt.Errorf("%s: lexicon version %s is not known; this build reads version 1", place, version)
		} else if ok || content == "" {
			continue
		}
		e, err := parseEntry(content)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
		e.place = place
		indent := len(strings.ReplaceAll(strings.TrimSuffix(line, strings.TrimLeftFunc(line, unicode.IsSpace)), "\t", "    "))
		above = slices.DeleteFunc(above, func(l level) bool { return l.indent >= indent })
		if len(above) > 0 {
			e.parents = append(e.parents, above[len(above)-1].name)
		}
		above = append(above, level{indent, e.names[0]})
		entries = append(entries, e)
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s: no class; write one a line, such as \"gurney, stretcher; is: bed\"", file)
	}
	return entries, nil
}

func parseEntry(line string) (entry, error) {
	fields := strings.Split(line, ";")
	e := entry{names: splitNames(fields[0])}
	if len(e.names) == 0 || strings.ContainsAny(fields[0], ":={}[]\"\t\x00") {
		return e, errors.New(`not a class; write its names, then fields after semicolons, as in "gurney, stretcher; is: bed"`)
	}
	for _, field := range fields[1:] {
		key, list, _ := strings.Cut(field, ":")
		names := splitNames(list)
		switch key = strings.ToLower(strings.TrimSpace(key)); {
		case key == "is" && len(names) > 0:
			e.parents = append(e.parents, names...)
		case key == "like" && len(names) > 0:
			e.alike = append(e.alike, names...)
		case key == "use" && len(names) > 0:
			e.uses = append(e.uses, names...)
		case key == "makeshift" && len(names) > 0:
			e.makeshifts = append(e.makeshifts, names...)
		case len(names) == 0 && (key == "" || traitNames[key] != 0):
			e.traits |= traitNames[key]
		default:
			return e, fmt.Errorf(`unknown field %q; use "is: CLASS", "like: CLASS", "use: VERB", "makeshift: VERB", "small", "skipped", "structural", "shell", "fixed" or "vague"`, strings.TrimSpace(field))
		}
	}
	return e, nil
}

func splitNames(list string) []string {
	var names []string
	for name := range strings.SplitSeq(list, ",") {
		if normalForm(name) != "" {
			names = append(names, strings.Join(strings.Fields(name), " "))
		}
	}
	return names
}

// define adds the entry's names and traits to its class, which it makes if need be.
func (l *Lexicon) define(e entry) error {
	c := l.terms[normalForm(e.names[0])].class
	if c == nil {
		c = &class{key: normalForm(e.names[0]), name: e.names[0]}
	}
	c.traits |= e.traits
	l.defineUses(c, e)
	for _, name := range e.names {
		name = normalForm(name)
		if t, ok := l.terms[name]; ok && t.class != c {
			return fmt.Errorf("%q already names the class %q; start the line with it, or relate the two with \"is:\" or \"like:\"", name, t.name)
		}
		forms := []string{name, english.Singular(name), english.Plural(name)}
		if english.IsMass(name) {
			forms = append(forms, name+"s") // papers
		}
		for _, form := range forms {
			if _, taken := l.terms[form]; !taken {
				l.terms[form] = term{c, english.IsPlural(form)}
				words := strings.Fields(form)
				l.starts[words[0]] = max(l.starts[words[0]], len(words))
			}
		}
	}
	return nil
}

// link works out each class's lineage, and what it inherits.
func (l *Lexicon) link() error {
	parents, alike := map[*class][]*class{}, map[*class][]*class{}
	var classes []*class
	for _, e := range l.entries {
		c := l.terms[normalForm(e.names[0])].class
		classes = append(classes, c)
		for i, name := range slices.Concat(e.parents, e.alike) {
			other := l.terms[normalForm(name)].class
			switch {
			case other == nil:
				return fmt.Errorf("%s: no class is named %q; give it a line of its own", e.place, name)
			case i >= len(e.parents):
				alike[c], alike[other] = append(alike[c], other), append(alike[other], c)
			case slices.Contains(lineage(other, parents), c):
				return fmt.Errorf("%s: %q would be a kind of itself, through %q; use \"like:\" for one of the two", e.place, c.name, name)
			default:
				parents[c] = append(parents[c], other)
			}
		}
	}
	for _, c := range classes {
		c.lineage, c.alike = lineage(c, parents), nil
		for _, ancestor := range c.lineage {
			c.traits |= ancestor.traits &^ vague
			c.alike = append(c.alike, alike[ancestor]...)
		}
	}
	return nil
}

func lineage(c *class, parents map[*class][]*class) []*class {
	all := []*class{c}
	for i := 0; i < len(all); i++ {
		all = lists.AddNew(all, parents[all[i]]...)
	}
	return all
}
