package guess

import (
	"math"
	"slices"
)

// A census counts some scans, and how many of them have each class and type.
type census struct {
	scans   int
	classes int // summed over the scans
	with    []int
}

func (r *rooms) census(counts func(*scan) bool) census {
	c := census{with: make([]int, len(r.names))}
	for _, scans := range r.teachers {
		for _, s := range scans {
			if counts(s) {
				c.add(s, 1)
			}
		}
	}
	return c
}

func (c *census) add(s *scan, times int) {
	c.scans += times
	c.classes += times * len(s.classes)
	for _, class := range s.classes {
		c.with[class] += times
	}
	if s.roomType != none {
		c.with[s.roomType] += times
	}
}

// sought is what the scenes teach about a class whose existence is in question.
type sought struct {
	rooms   *rooms
	kinds   []bool // the class and its kinds
	holders census
}

func (r *rooms) seek(class string) *sought {
	if r.sought[class] == nil {
		s := &sought{rooms: r, kinds: r.matching(func(other string) bool { return other == class || r.lexicon.IsA(other, class) })}
		s.holders = r.census(s.isIn)
		r.sought[class] = s
	}
	return r.sought[class]
}

func (s *sought) isIn(listed *scan) bool {
	return slices.ContainsFunc(listed.classes, func(class int32) bool { return s.kinds[class] })
}

func (s *sought) add(rooms []string, times int) {
	for _, room := range rooms {
		for _, listed := range s.rooms.teachers[room] {
			if s.rooms.all.add(listed, times); s.isIn(listed) {
				s.holders.add(listed, times)
			}
		}
	}
}

// evidence sets the features of "yes" from the scans outside the held rooms. Most are log likelihood ratios:
// how much commoner the room's type, or another of its classes, is among the scans that hold the class.
func (s *sought) evidence(v *view, held []string, f *vector) {
	s.add(held, -1)
	defer s.add(held, 1)
	all, holders := &s.rooms.all, &s.holders
	if holders.scans == 0 || holders.scans == all.scans {
		f[common] = float32(math.Log((float64(holders.scans)+1)/float64(all.scans-holders.scans+1))) / 2
		return
	}
	ratio := func(id int32) float64 {
		const prior = 6 // scans' worth of belief that the two are unrelated
		expected := prior * float64(all.with[id]+1) / float64(all.scans+2)
		with := (float64(holders.with[id]) + expected) / float64(holders.scans+prior)
		without := (float64(all.with[id]-holders.with[id]) + expected) / float64(all.scans-holders.scans+prior)
		return math.Log(with / without)
	}
	if v.roomType != none {
		f[typeFavours] = float32(ratio(v.roomType))
	}
	var sum, best float64
	for _, class := range v.classes {
		r := ratio(class)
		sum, best = sum+r, max(best, r)
	}
	n := float64(len(v.classes) + 1)
	f[classesFavour] = float32(sum / math.Sqrt(n))
	f[bestClassFavours] = float32(best) - 1
	f[crowded] = float32(math.Log(n * float64(all.scans) / float64(all.classes+1)))
	f[common] = float32(math.Log(float64(holders.scans)/float64(all.scans-holders.scans))) / 2
}
