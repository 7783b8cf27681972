package score

import "github.com/sceneprobe/sceneprobe/internal/fileio"

// rows lists each item with its own value of each metric.
func (r *run) rows() []fileio.Row {
	rows := make([]fileio.Row, len(r.items))
	rowOf := make(map[*item]*fileio.Row, len(r.items))
	for i, it := range r.items {
		rowOf[it] = &rows[i]
		rows[i].Add("v", resultVersion)
		rows[i].Add("id", it.ID)
		rows[i].Add("group", it.Group)
		rows[i].Add("answer", it.answer)
		if it.form != freeText {
			rows[i].Add("rule", it.rule)
			rows[i].Add("reply", it.reply.Answer)
		}
	}
	for _, t := range r.tallies {
		var last *item
		for _, v := range t.verdicts {
			if v.item == last {
				continue // a group with several variants: its row shows the first pair
			}
			last = v.item
			for _, m := range t.measures {
				rowOf[v.item].Add(m.key, number(100*m.of(v.stats)))
			}
		}
	}
	return rows
}
