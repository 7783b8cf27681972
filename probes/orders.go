package probes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/seeded"
	"github.com/sceneprobe/sceneprobe/record"
)

// Orders says in which orders [Choices] shows a question's k options. It is the value of the tag "orders".
// Empty means [AllOrders].
type Orders string

// The ways to order the options. Each includes the source's own order.
const (
	AllOrders     Orders = "all"       // all k!
	RotatedOrders Orders = "rotations" // the k cyclic shifts, as in CircularEval
	SampledOrders Orders = "sample"    // some, drawn uniformly without replacement
)

// count returns the number of orders of k options, or some number above maxOrders.
func (o ChoicesOptions) count(k int) int {
	if o.Orders == RotatedOrders {
		return k
	}
	n := 1
	for i := 2; i <= k && n <= maxOrders; i++ {
		n *= i
	}
	if o.Orders == SampledOrders {
		return min(n, o.Sample)
	}
	return n
}

// orders returns a question's orders, the source's first.
func (o ChoicesOptions) orders(q record.Probe) [][]int {
	k := len(q.Choices)
	order := make([]int, k)
	for i := range order {
		order[i] = i
	}
	orders, seen := [][]int{order}, map[string]bool{orderName(order): true}
	rng := seeded.Rand(o.Seed, "orders", q.ID)
	for n := o.count(k); len(orders) < n; {
		switch o.Orders {
		case RotatedOrders:
			order = slices.Concat(order[1:], order[:1])
		case SampledOrders:
			order = rng.Perm(k)
		default:
			order = nextPermutation(order)
		}
		if name := orderName(order); !seen[name] {
			orders, seen[name] = append(orders, order), true
		}
	}
	return orders
}

// nextPermutation returns the one after order, which must not be the last, in lexicographic order.
func nextPermutation(order []int) []int {
	next := slices.Clone(order)
	i, j := len(next)-2, len(next)-1
	for next[i] > next[i+1] {
		i--
	}
	for next[j] < next[i] {
		j--
	}
	next[i], next[j] = next[j], next[i]
	slices.Reverse(next[i+1:])
	return next
}

func orderName(order []int) string { return strings.Join(lists.Map(order, strconv.Itoa), "-") }
