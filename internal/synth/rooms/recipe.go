package rooms

import (
	"math/rand/v2"
	"slices"
)

// A spot is where an object goes, relative to the room or to its host.
type spot int

const (
	shell    spot = iota // the floor and the walls
	byWall               // back to a wall, at the class's height
	midRoom              // free-standing
	beside               // back to the host's wall, on its left or right
	facing               // in front of the host, turned to it
	around               // on any side of the host, turned to it
	opposite             // back to the wall across from the host
	over                 // on the wall above the host
	below                // on the floor under the host
	within               // on one of the host's shelves
	onTop                // anywhere on the host
	onBack               // on the host, at the back
	onFront              // on the host, at the front
)

func (s spot) rests() bool { return s >= onTop }

// A rule adds, with probability p, from 1 to most objects that look alike. Its host is the object
// last added with that label; without one the rule is passed over.
type rule struct {
	label string
	p     float64
	spot  spot
	host  string
	most  int
}

// A recipe describes a room type.
type recipe struct {
	name         string
	width, depth float64
	rules        []rule
}

var (
	openings = []rule{{"door", doorFrequency, byWall, "", 1}, {"window", windowFrequency, byWall, "", 1}}

	workplace = []rule{
		{"office chair", .9, facing, "desk", 1}, {"monitor", monitorGivenDesk, onBack, "desk", 1},
		{"keyboard", .5, onFront, "desk", 1}, {"cup", .25, onTop, "desk", 1}, {"computer tower", .5, below, "desk", 1},
	}
	library = []rule{{"books", .9, within, "bookshelf", 3}, {"box", .3, within, "bookshelf", 1}}

	bedroom = recipe{"Bedroom / Hotel", 4.2, 3.8, slices.Concat([]rule{
		{"bed", 1, byWall, "", 1}, {"nightstand", nightstandGivenBed, beside, "bed", 1}, {"pillow", .9, onBack, "bed", 2},
		{"lamp", .8, onTop, "nightstand", 1}, {"picture", .5, over, "bed", 1}, {"backpack", .4, beside, "bed", 1},
		{"dresser", .6, byWall, "", 1}, {"mirror", .4, over, "dresser", 1}, {"bottle", .3, onTop, "dresser", 1},
		{"desk", .45, byWall, "", 1}, {"cabinet", .35, byWall, "", 1}, {"books", .5, onTop, "cabinet", 1},
	}, workplace)}
	office = recipe{"Office", 4.2, 3.6, slices.Concat([]rule{{"desk", 1, byWall, "", 1}}, workplace, []rule{
		{"file cabinet", .7, beside, "desk", 1}, {"bookshelf", .7, beside, "desk", 1}, {"cabinet", .4, byWall, "", 1},
		{"printer", .7, onTop, "cabinet", 1}, {"whiteboard", .5, byWall, "", 1}, {"table", .6, midRoom, "", 1},
		{"chair", .9, around, "table", 2}, {"backpack", .4, below, "table", 1}, {"picture", .4, byWall, "", 1},
	}, library)}
	bathroom = recipe{"Bathroom", 2.8, 2.4, []rule{
		{"toilet", 1, byWall, "", 1}, {"sink", sinkGivenToilet, beside, "toilet", 1}, {"mirror", .8, over, "sink", 1},
		{"toilet paper", .6, onTop, "toilet", 1}, {"bathtub", .6, byWall, "", 1}, {"bottle", .4, within, "bathtub", 1},
		{"towel", .8, byWall, "", 2}, {"picture", .2, byWall, "", 1},
	}}
	kitchen = recipe{"Kitchen", 4.6, 4.2, []rule{
		{"kitchen counter", 1, byWall, "", 1}, {"stove", .85, beside, "kitchen counter", 1}, {"sink", .8, beside, "kitchen counter", 1},
		{"kitchen cabinet", .85, over, "kitchen counter", 1}, {"microwave", .7, onBack, "kitchen counter", 1},
		{"bottle", .5, onTop, "kitchen counter", 2}, {"refrigerator", .9, byWall, "", 1}, {"table", .8, midRoom, "", 1},
		{"chair", 1, around, "table", 4}, {"cup", .5, onTop, "table", 1},
	}}
	lounge = recipe{"Living room / Lounge", 4.4, 3.6, slices.Concat([]rule{
		{"couch", 1, byWall, "", 1}, {"coffee table", .85, facing, "couch", 1}, {"tv stand", .75, opposite, "couch", 1},
		{"tv", .9, onTop, "tv stand", 1}, {"pillow", .7, onBack, "couch", 2}, {"picture", .6, over, "couch", 1},
		{"cabinet", .7, beside, "couch", 1}, {"lamp", .7, onTop, "cabinet", 1}, {"armchair", .6, beside, "couch", 1},
		{"bookshelf", .75, byWall, "", 1}, {"laptop", .4, onTop, "coffee table", 1},
	}, library)}
	meeting = recipe{"Conference Room", 4.8, 4, []rule{
		{"table", 1, midRoom, "", 1}, {"chair", 1, around, "table", 6}, {"laptop", .5, onTop, "table", 1},
		{"bottle", .4, onTop, "table", 2}, {"backpack", .3, below, "table", 1}, {"whiteboard", .8, byWall, "", 1},
		{"cabinet", .8, byWall, "", 1}, {"picture", .5, over, "cabinet", 1},
		{"printer", .4, onTop, "cabinet", 1},
	}}

	// deck gives the room types in the order, and so in the proportions, in which they are dealt.
	deck = []*recipe{&bedroom, &office, &bathroom, &kitchen, &lounge, &meeting, &bedroom, &bathroom, &office, &kitchen}
)

const shellItems = 5 // the floor and four walls come first in every room

// contents draws what a room holds and how it looks, but not where it stands.
func (r *recipe) contents(rng *rand.Rand) []item {
	wall := newItem(rng, "wall")
	items := []item{newItem(rng, "floor"), wall, wall, wall, wall}
	bin := rule{"trash can", trashCanFrequency, byWall, "", 1}
	if r == &office {
		bin.spot, bin.host = below, "desk"
	}
	last := map[string]int{"": noHost}
	for _, ru := range slices.Concat(r.rules, openings, []rule{bin, {"plant", plantFrequency, byWall, "", 1}}) {
		host, ok := last[ru.host]
		if !ok || rng.Float64() >= ru.p {
			continue
		}
		if ru.spot == below && items[host].shape == "round" {
			continue // its foot is in the way
		}
		it := newItem(rng, ru.label)
		it.spot, it.host = ru.spot, host
		count := 1 + rng.IntN(ru.most)
		if ru.spot == around {
			count = min(max(count, 1+ru.most/2), items[host].seats())
		}
		if ru.label == "pillow" && items[host].sizeName == "small" {
			count = 1
		}
		for range count {
			last[ru.label] = len(items)
			items = append(items, it)
		}
	}
	return items
}
