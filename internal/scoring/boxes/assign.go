package boxes

import (
	"math"
	"slices"
)

// assign gives each row a column of its own so that the total gain is greatest, by the Hungarian method. There must be
// no more rows than columns. It returns each column's row, or -1, in O(rows² · columns).
func assign(gain [][]float64, columns int) []int {
	start := columns // an extra column, which holds the row being placed
	rowOf := slices.Repeat([]int{-1}, columns+1)
	rowPrice, columnPrice := make([]float64, len(gain)), make([]float64, columns+1)
	for row := range gain {
		slack, from := slices.Repeat([]float64{math.Inf(1)}, columns+1), make([]int, columns+1)
		reached, at := make([]bool, columns+1), start
		// Grow a tree of cheapest paths until it reaches a free column.
		for rowOf[start] = row; rowOf[at] >= 0; {
			reached[at] = true
			i, next := rowOf[at], -1
			for j := range columns {
				if reached[j] {
					continue
				}
				if cost := -gain[i][j] - rowPrice[i] - columnPrice[j]; cost < slack[j] {
					slack[j], from[j] = cost, at
				}
				if next < 0 || slack[j] < slack[next] {
					next = j
				}
			}
			step := slack[next]
			for j := range slack {
				if reached[j] {
					rowPrice[rowOf[j]] += step
					columnPrice[j] -= step
				} else {
					slack[j] -= step
				}
			}
			at = next
		}
		for ; at != start; at = from[at] {
			rowOf[at] = rowOf[from[at]]
		}
	}
	return rowOf[:columns]
}
