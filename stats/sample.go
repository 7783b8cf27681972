package stats

import (
	"math"
	"slices"
)

// Sample gathers observations by room. An observation is a vector of additive statistics, such as
// (right, 1) for an accuracy or the n-gram counts of BLEU, and a score is a function of their sum.
// The zero value is empty and ready to use.
type Sample struct {
	total   cluster
	rooms   []cluster // what touches each room
	bridges []cluster // what touches each pair of different rooms
	roomAt  map[string]int
	bridge  map[[2]int]int
	singles []float64 // the observations themselves, end to end, kept while there are few rooms
}

type cluster struct {
	n   int
	sum []float64
}

func (c *cluster) add(x []float64) {
	if c.sum == nil {
		c.sum = make([]float64, len(x))
	}
	c.n++
	for i, v := range x {
		c.sum[i] += v
	}
}

// Add records an observation made in one room. All of a sample's observations have one length.
func (s *Sample) Add(room string, x ...float64) { s.AddPair(room, room, x...) }

// AddPair records an observation that belongs to two rooms, as a pair of scenes does.
func (s *Sample) AddPair(roomA, roomB string, x ...float64) {
	s.total.add(x)
	a := s.room(roomA)
	s.rooms[a].add(x)
	if roomB != roomA {
		b := s.room(roomB)
		s.rooms[b].add(x)
		clusterAt(&s.bridges, s.bridge, [2]int{min(a, b), max(a, b)}).add(x)
	}
	if len(s.rooms) < MinRooms {
		s.singles = append(s.singles, x...)
	}
}

func (s *Sample) room(name string) int {
	if at, ok := s.roomAt[name]; ok {
		return at
	}
	if s.roomAt == nil {
		s.roomAt, s.bridge = map[string]int{}, map[[2]int]int{}
	}
	s.roomAt[name], s.rooms = len(s.rooms), append(s.rooms, cluster{})
	return len(s.rooms) - 1
}

func clusterAt(clusters *[]cluster, at map[[2]int]int, key [2]int) *cluster {
	i, ok := at[key]
	if !ok {
		i = len(*clusters)
		at[key], *clusters = i, append(*clusters, cluster{})
	}
	return &(*clusters)[i]
}

// variance estimates the variance of score by leaving out one room at a time:
//
//	V = Σ_rooms (1 − n_g/n)(θ₋g − θ)² − Σ_bridges (1 − n_b/n)(θ₋b − θ)²
//
// A bridge is all that two different rooms share. The first sum counts it in both rooms, so the
// second takes it out once; V is never less than the second sum. With fewer than MinRooms it is also
// never less than if the observations were independent. It is NaN where a room cannot be left out.
func (s *Sample) variance(score func(sum []float64) float64) float64 {
	whole, rest := score(s.total.sum), make([]float64, len(s.total.sum))
	without := func(clusters ...cluster) (v float64) {
		for _, c := range clusters {
			if c.n == s.total.n {
				return math.NaN()
			}
			for i := range rest {
				rest[i] = s.total.sum[i] - c.sum[i]
			}
			d := score(rest) - whole
			v += (1 - float64(c.n)/float64(s.total.n)) * d * d
		}
		return v
	}
	shared := without(s.bridges...)
	v := max(without(s.rooms...)-shared, shared)
	if len(s.rooms) < MinRooms {
		independent := 0.0
		for x := range slices.Chunk(s.singles, max(len(rest), 1)) {
			independent += without(cluster{1, x})
		}
		v = max(v, independent)
	}
	return v
}

// degrees returns the degrees of freedom: one less than the effective number of rooms,
// (Σ n_g)² / Σ n_g², which is smaller where a few rooms hold most of the observations.
func (s *Sample) degrees() float64 {
	var sum, squares float64
	for _, c := range s.rooms {
		sum += float64(c.n)
		squares += float64(c.n) * float64(c.n)
	}
	return max(sum*sum/squares-1, 1)
}
