package formats

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"github.com/tidwall/gjson"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
)

// sampled is how many of a file's first records tell its format and columns.
const sampled = 20

// These match a column's name in snake case.
var (
	replyName = regexp.MustCompile(`(^|_)(response|reply|pred|predict|predicted|prediction|generated|generation|completion|output|result|hypothesis)s?(_text)?$` +
		`|(^|_)(model|llm|vlm|generated|pred|predicted)_(answer|text|label)$`)
	truthName = regexp.MustCompile(`(^|_)(gt|gold|truth|true|correct|expected|reference|ref|target)(_|$)`)
	// runName is what a loop notes about its run or its input.
	runName = regexp.MustCompile(`^(model|model_name|checkpoint|error|ranked|shard|finish|run|device|system|instruction|input|metadata|unnamed.*|)$` +
		`|(^|_)(id|ids|idx|index|prompt|time|timestamp|date|at|seconds|ms|latency|tokens|seed|score|confidence|reason|status|type|category|split|version|path)$`)
)

// replyLike returns the columns whose names say that a model wrote them, and that hold no lists or objects.
func replyLike(records []fileio.Record) []string {
	return lists.Filter(columnsOf(records), func(column string) bool {
		name := lo.SnakeCase(column)
		if _, err := replyText(&records[0], column); err != nil {
			return false
		}
		if name == "text" { // which is the question, unless that is elsewhere
			return records[0].Has("question", "prompt")
		}
		return replyName.MatchString(name) && !truthName.MatchString(name)
	})
}

// An answerReader reads the answer files of one run.
type answerReader struct {
	*lookup
	known     Known
	questions *Questions
	out       *Answers
	places    *placer // made on first use, and shared by the files
}

// formatOf returns a file's format and its records, in which the id and reply columns are settled.
func (a *answerReader) formatOf(path string, records []fileio.Record) (*answerFormat, []fileio.Record, error) {
	named := a.questions.Named
	if anyHas(records, named.ID) {
		promote(records, named.ID, idColumns, "id")
	} else if named.ID != "" && !isAmong(named.ID, a.questions.columns) {
		return nil, nil, errNoColumn(path, records, named.ID, "Columns.ID")
	}
	if format := a.locatedFormat(path, records); format != nil {
		return format, records, nil
	}
	column := named.Reply
	if column == "" {
		format, inner, err := answerFormatOf(records)
		switch {
		case err != nil:
			return nil, nil, fileio.Errorf(path, 0, "%w", err)
		case format == nil:
			column, err = a.plainReplyColumn(path, records)
		case format.name == tableAnswers.name || format.name == ownAnswers.name:
			column, err = a.insteadOfTruth(path, records)
		}
		if column == "" || err != nil {
			return format, inner, err
		}
	} else if !anyHas(records, column) {
		return nil, nil, errNoColumn(path, records, column, "Columns.Reply")
	}
	names := records[0].Names()
	promote(records, column, predictionColumns, predictionColumns[0])
	if !slices.ContainsFunc(records, func(r fileio.Record) bool { return tableAnswers.fits(&r) }) {
		return nil, nil, fileio.Errorf(path, 0, "has neither ids nor questions (its columns: %s); name the ids' column with Columns.ID", names)
	}
	return &tableAnswers, records, nil
}

// plainReplyColumn returns the one column that holds replies, in a file of no known format.
func (a *answerReader) plainReplyColumn(path string, records []fileio.Record) (string, error) {
	first := &records[0]
	if first.Err != nil {
		return "", fileio.Errorf(path, first.Line, "%w; no line of the file is an answer", first.Err)
	}
	format, _ := a.known.formatOf(records)
	if plain := replyLike(records); len(plain) == 1 && (format == nil || !format.Certain || isAmong(plain[0], a.unexplained(records))) {
		if !isAmong(plain[0], predictionColumns) {
			a.out.warnf("%s: the replies are taken from the column %q; Columns.Reply names another", path, plain[0])
		}
		return plain[0], nil
	}
	if format != nil {
		return "", errHoldsQuestions(path, first)
	}
	return "", fileio.Errorf(path, first.Line, `not a known answer format (its fields: %s); `+
		`write "id" and "answer" for each reply, or name the columns with Columns.ID and Columns.Reply`, first.Names())
}

func errHoldsQuestions(path string, first *fileio.Record) error {
	return fileio.Errorf(path, 0, "holds questions, not answers; name the question file first, then the answers. "+
		"If one of its columns (%s) does hold replies, name it with Columns.Reply", first.Names())
}

// insteadOfTruth returns the column of replies where the one that would be read holds the truth. It returns
// none where that column may stand. A name cannot settle this, since "answer" and "output" are used for both.
func (a *answerReader) insteadOfTruth(path string, records []fileio.Record) (string, error) {
	first, columns := &records[0], columnsOf(records)
	usual, _ := lo.Find(replyColumns, func(name string) bool { return isAmong(name, columns) })
	if !slices.Contains([]string{"answer", "output", "response"}, usual) || first.Has("probes_hash") {
		return "", nil
	}
	notUsual := func(column string) bool { return !fileio.SameName(column, usual) }
	plain, others := lists.Filter(replyLike(records), notUsual), a.unexplained(records)
	if usual != "answer" || first.Has(lo.Without(truthColumns, usual)...) && !isAmong(usual, a.questions.columns) {
		others = nil // the truth is elsewhere, so only a telling name casts doubt
	}
	mayBeQuestions := first.Has("question") && (usual == "answer" || fileio.SameName(usual, a.questions.Named.Truth))
	if len(plain)+len(others) == 0 && !mayBeQuestions {
		return "", nil
	}
	same, rows := a.countTruths(records, usual)
	switch {
	case same == 0 || 10*same < 9*rows:
	case same < rows:
		if rivals := slices.Concat(plain, others); len(rivals) > 0 {
			a.out.warnf("%s: the column %q is scored, and is the truth itself in %d of %d rows; if the replies are in %q, name it with Columns.Reply",
				path, usual, same, rows, rivals[0])
		}
	case len(plain) == 1:
		a.out.warnf("%s: the column %q is the truth in every row, so the replies are taken from %q; Columns.Reply names another", path, usual, plain[0])
		return plain[0], nil
	case len(plain)+len(others) > 0:
		return "", fileio.Errorf(path, 0, "the column %q is the truth in every row, and the replies may be in %q (its columns: %s); name theirs with Columns.Reply",
			usual, lo.Union(plain, others), first.Names())
	case a.copiesQuestions(columns) || rows >= sampled && first.Has(idColumns...) && first.Has(sceneColumns...) && !first.Has("model", "model_id"):
		return "", errHoldsQuestions(path, first)
	case rows >= sampled || first.Has(idColumns...):
		a.out.warnf("%s: the column %q is the truth in every row; check that this is a file of replies, and not of questions", path, usual)
	}
	return "", nil
}

// copiesQuestions reports whether the columns include all those of the question file.
func (a *answerReader) copiesQuestions(columns []string) bool {
	return len(a.questions.columns) > 0 && lo.EveryBy(a.questions.columns, func(name string) bool {
		return isAmong(name, columns) || name == "" || fileio.SameName(name, a.questions.Named.ID)
	})
}

// unexplained returns the columns that could hold replies, for all that their names and values show.
func (a *answerReader) unexplained(records []fileio.Record) []string {
	isNumber := func(text string) bool { _, err := strconv.ParseFloat(text, 64); return err == nil }
	sample := records[:min(len(records), sampled)]
	counts := slices.ContainsFunc(sample, func(r fileio.Record) bool { return isNumber(r.ID("answer")) })
	return lists.Filter(columnsOf(records), func(column string) bool {
		name := lo.SnakeCase(column)
		if isAmong(column, usedColumns) || isAmong(column, allOptionColumns) || isAmong(column, a.questions.columns) ||
			runName.MatchString(name) || truthName.MatchString(name) {
			return false
		}
		return slices.ContainsFunc(sample, func(r fileio.Record) bool {
			v := r.Get(column)
			return v.Type != gjson.Null && (counts || !isNumber(fileio.Text(v))) && fileio.Text(v) != ""
		})
	})
}

// countTruths counts the rows that are about a known question, and those of them in which a column holds its truth.
func (a *answerReader) countTruths(records []fileio.Record, column string) (same, rows int) {
	for i := range records {
		r, _ := readTableReply(&records[i]) // a reply that is no text still says which question it is about
		var about []int
		if at, ok := a.withID(&r); ok {
			about = []int{at}
		} else if r.question != "" {
			about = a.withText(&r)
		}
		if len(about) == 0 {
			continue
		}
		given := Truths(&records[i], column)
		if rows++; slices.ContainsFunc(about, func(at int) bool { return isTruthOf(given, &a.probes[at]) }) {
			same++
		} else if 10*(rows-same) > len(records) {
			return 0, rows
		}
	}
	return same, rows
}

// isTruthOf reports whether texts are a probe's truth, in any of the ways in which a question file may give it.
func isTruthOf(texts []string, p *record.Probe) bool {
	if len(texts) == 0 {
		return len(p.Answers) == 0
	}
	text := texts[0]
	spellings := []string{text, cmp.Or(asYesNo(text), asWhole(text))}
	for _, read := range []reading{byEither, fromZero} {
		if at := read(text, p.Choices); at >= 0 && at < len(p.Choices) {
			spellings = append(spellings, p.Choices[at])
		}
	}
	return lists.AnyPair(spellings, p.Answers, func(a, b string) bool { return strings.EqualFold(strings.TrimSpace(a), strings.TrimSpace(b)) })
}
