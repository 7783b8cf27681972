package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
)

const (
	maxTagLength = 64 // bytes
	// A column with more values than this, most of them on one row only, names rows and groups none.
	manyTagValues = 20
)

// SetTag sets a tag, unless its value is empty.
func SetTag(tags *map[string]string, name, value string) {
	if value == "" {
		return
	}
	if *tags == nil {
		*tags = map[string]string{}
	}
	(*tags)[name] = value
}

// TagsOf returns those of the named fields that are filled.
func TagsOf(r *fileio.Record, names ...string) (tags map[string]string) {
	for _, name := range names {
		SetTag(&tags, name, r.ID(name))
	}
	return tags
}

var usedColumns = slices.Concat(idColumns, sceneColumns, imageColumns, contextColumns, truthColumns, predictionColumns,
	choiceColumns, []string{"question", "room", "object_ids", "object_names", "v"})

// tagName returns the tag that a column gives, or "" for a column that has another use.
func tagName(r *fileio.Record, column string) string {
	name := strings.Join(strings.Fields(strings.ToLower(column)), "_")
	parent, _, _ := strings.Cut(column, ".")
	if isAmong(parent, truthColumns) || isAmong(parent, choiceColumns) || isAmong(column, sceneNameColumns) && !r.Has(sceneColumns...) {
		return ""
	}
	if strings.HasPrefix(name, "unnamed:") || strings.HasPrefix(name, "__") || HasChoices(r) && isAmong(column, allOptionColumns) || isAmong(column, usedColumns) {
		return ""
	}
	return strings.TrimPrefix(name, "tags.")
}

// TagByColumns makes a tag of each column that has no other use and holds short, plain values.
func TagByColumns(f *QuestionFile) {
	names := map[string]string{}
	columns := map[string][]gjson.Result{}
	for i := range f.Records {
		r := &f.Records[i]
		fields := r.Fields
		if tags := r.Nested("tags"); tags.IsObject() {
			fields = slices.Concat(fields, fileio.NewRecord(0, tags).Fields)
		}
		for k := range fields {
			name, seen := names[fields[k].Name]
			if !seen {
				name = tagName(r, fields[k].Name)
				names[fields[k].Name] = name
			}
			if name == "" {
				continue
			}
			if columns[name] == nil {
				columns[name] = make([]gjson.Result, len(f.Records))
			}
			columns[name][i] = fields[k].Value
		}
	}
	for name, column := range columns {
		for i, value := range tagValues(column) {
			SetTag(&f.Probes[i].Tags, name, value)
		}
	}
}

// tagValues returns a column as text, or nil if it makes no tag.
func tagValues(column []gjson.Result) []string {
	values, distinct := make([]string, len(column)), map[string]bool{}
	for i, v := range column {
		values[i] = strings.TrimSpace(fileio.Text(v))
		if v.Type == gjson.JSON || len(values[i]) > maxTagLength || strings.ContainsAny(values[i], "\n{") {
			return nil
		}
		distinct[values[i]] = true
	}
	if len(distinct) > manyTagValues && 2*len(distinct) > len(column) {
		return nil
	}
	return values
}

// warnOfTwinTags tells of the first value of a tag that is spelt in two ways, which would split a row of a breakdown.
func (f *QuestionFile) warnOfTwinTags() {
	type tag struct{ name, value string }
	seen, spellings := map[tag]bool{}, map[tag][]string{}
	for i := range f.Probes {
		for name, value := range f.Probes[i].Tags {
			if !seen[tag{name, value}] {
				plain := tag{name, strings.TrimSuffix(strings.ToLower(norm.NFKC.String(value)), ".")}
				seen[tag{name, value}], spellings[plain] = true, append(spellings[plain], value)
			}
		}
	}
	var twins []string
	for plain, values := range spellings {
		if len(values) > 1 {
			twins = append(twins, fmt.Sprintf("the tag %q is spelt both %+q and %+q", plain.name, values[0], values[1]))
		}
	}
	if len(twins) > 0 {
		f.warnf("%s, which a breakdown keeps apart; if they are one, spell them alike", slices.Min(twins))
	}
}
