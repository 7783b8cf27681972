package score

import (
	"slices"
	"strconv"
)

// A slice names part of the items: those whose tag has a value.
type slice struct{ tag, value string }

// facets are the breakdowns that follow from a probe's fields. One applies where it gives a value
// for some item, and, unless always, tells some items apart. It hides a tag of the same name.
var facets = []struct {
	name   string
	of     func(*item) string
	always bool
}{
	{"turn", func(it *item) string { return positive(it.Turn) }, true},
	{"choices", func(it *item) string { return positive(len(it.Choices)) }, true},
	{"image", func(it *item) string { return yesNo(it.Image != "") }, false},
	{"kind", func(it *item) string { return string(it.Kind) }, false},
}

func positive(n int) string {
	if n <= 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// slice notes for each item the slices that it falls in: the whole, its facets and its tags.
func (r *run) slice() {
	for _, it := range r.items {
		it.slices = make([]slice, 1, 1+len(it.Tags))
	}
	hidden := map[string]bool{"": true}
	for _, f := range facets {
		if !f.always && !slices.ContainsFunc(r.items, func(it *item) bool { return f.of(it) != f.of(r.items[0]) }) {
			continue
		}
		for _, it := range r.items {
			if value := f.of(it); value != "" {
				it.slices, hidden[f.name] = append(it.slices, slice{f.name, value}), true
			}
		}
	}
	for _, it := range r.items {
		for tag, value := range it.Tags {
			if !hidden[tag] {
				it.slices = append(it.slices, slice{tag, value})
			}
		}
	}
}

func yesNo(condition bool) string {
	if condition {
		return "yes"
	}
	return "no"
}
