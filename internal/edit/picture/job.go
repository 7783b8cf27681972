package picture

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio/imagefile"
	"github.com/sceneprobe/sceneprobe/internal/lang/vocab"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/relations"
	"github.com/sceneprobe/sceneprobe/scene"
)

// The most objects of one class that are weighed as donors, and the most that an editor is offered.
const mostWeighed, mostOffered = 500, 4

// A Job is a plan with what an editor needs to carry it out well. It is a line of the plan file.
type Job struct {
	V int `json:"v"`
	Plan
	Size    [2]int    `json:"size,omitzero"`     // the source's width and height, as its graph has them
	OldRGB  *[3]uint8 `json:"old_rgb,omitempty"` // a plain example of each colour
	NewRGB  *[3]uint8 `json:"new_rgb,omitempty"`
	Keep    []Named   `json:"keep,omitzero"` // nil where it is not known
	Donors  []Donor   `json:"donors,omitempty"`
	Refused string    `json:"refused,omitempty"` // why the edit cannot be made well
}

// Named is another object that a dialogue about the edit names.
type Named struct {
	Name  string `json:"name"`
	Box   Box    `json:"box"`
	Color bool   `json:"color,omitempty"` // whether the dialogue relies on its colour
}

// Donor is an object of a swap's new class, in another picture.
type Donor struct {
	Image string `json:"image"`
	Size  [2]int `json:"size"`
	Box   Box    `json:"box"`
}

// Jobs completes the plans from the dialogues about them and the graphs of the source pictures.
// If there are folders of images, a donor is in one of them.
func Jobs(plans []Plan, dialogues []record.Probe, sources []scene.Scene, images []string) []Job {
	byFile := map[string]*scene.Scene{}
	for i := range sources {
		if p := sources[i].Picture; p != nil {
			byFile[p.File] = &sources[i]
		}
	}
	turns, groups := map[string][]*record.Probe{}, map[string][]string{}
	for i := range dialogues {
		p := &dialogues[i]
		turns[p.Group], groups[p.Image] = append(turns[p.Group], p), append(groups[p.Image], p.Group)
	}
	stock := donorsOf(plans, sources, images)
	return lists.Map(plans, func(p Plan) Job {
		source := byFile[p.Image]
		j := Job{Plan: p, Size: sizeOf(source), Keep: []Named{}}
		for _, group := range slices.Compact(groups[p.Output]) {
			for _, turn := range turns[group] {
				j.keep(turn, source)
			}
		}
		switch p.Op {
		case Recolor:
			j.OldRGB, j.NewRGB = swatch(p.Old), swatch(p.New)
		case Swap:
			others := lists.Filter(stock[p.New], func(d Donor) bool { return d.Image != p.Image })
			slices.SortStableFunc(others, func(a, b Donor) int { return cmp.Compare(misfit(a.Box, p.Box), misfit(b.Box, p.Box)) })
			j.Donors = slices.Clone(others[:min(len(others), mostOffered)])
		}
		return j
	})
}

func sizeOf(s *scene.Scene) [2]int { return [2]int{s.Picture.Width, s.Picture.Height} }

// keep adds the objects that a turn names, but for the edited one.
func (j *Job) keep(turn *record.Probe, source *scene.Scene) {
	for _, id := range turn.Objects {
		if o := source.Object(id); o != nil && BoxOf(o.Box) != j.Box {
			colored := slices.ContainsFunc(turn.Facts, func(f scene.Fact) bool { return f.Subject == id && f.Relation == "color" })
			j.Keep = lists.AddNew(j.Keep, Named{o.Label, BoxOf(o.Box), colored})
		}
	}
}

// swatch returns the example of a colour or of its kin, as gray is to silver, or else nil.
func swatch(color string) *[3]uint8 {
	if rgb, ok := relations.Swatch(vocab.Lenient.Value(vocab.Color, color)); ok {
		return &rgb
	}
	return nil
}

// donorsOf lists, for each class that a swap brings, objects that are in full view.
func donorsOf(plans []Plan, sources []scene.Scene, images []string) map[string][]Donor {
	stock := map[string][]Donor{}
	for _, p := range plans {
		if p.Op == Swap {
			stock[p.New] = nil
		}
	}
	for i := range sources {
		s := &sources[i]
		for k := 0; s.Picture != nil && k < len(s.Objects); k++ {
			o := &s.Objects[k]
			name := strings.ToLower(o.Label)
			found, wanted := stock[name]
			if wanted && len(found) < mostWeighed && standsClear(o, s) && (len(images) == 0 || imagefile.Find(images, s.Picture.File) != "") {
				stock[name] = append(found, Donor{s.Picture.File, sizeOf(s), BoxOf(o.Box)})
			}
		}
	}
	return stock
}

// standsClear reports whether an object is off its picture's edge, and not mostly within a somewhat
// larger one, which may hide it or of which it may be a part. A far larger one is its background.
func standsClear(o *scene.Object, s *scene.Scene) bool {
	const margin, larger, farLarger = 3, 1.5, 15
	area := func(r image.Rectangle) float64 { return float64(r.Dx()) * float64(r.Dy()) }
	own := BoxOf(o.Box).rect()
	return !own.Empty() && own.In(image.Rect(0, 0, s.Picture.Width, s.Picture.Height).Inset(margin)) &&
		!slices.ContainsFunc(s.Objects, func(other scene.Object) bool {
			r := BoxOf(other.Box).rect()
			ratio := area(r) / area(own)
			return ratio > larger && ratio < farLarger && area(r.Intersect(own)) > area(own)/2 && area(r) < float64(s.Picture.Width*s.Picture.Height)/4
		})
}

// misfit grows with how far a donor's shape is from the place's, and with how much it must be enlarged.
func misfit(donor, place Box) float64 {
	across := math.Log(float64(max(1, place.rect().Dx())) / float64(donor.rect().Dx()))
	down := math.Log(float64(max(1, place.rect().Dy())) / float64(donor.rect().Dy()))
	return math.Abs(across-down) + max(0, min(across, down))
}

// Without returns the dialogues that are about no refused edit, and counts the others by reason.
func Without(dialogues []record.Probe, refused map[string]string) (kept []record.Probe, counts map[string]int) {
	gone, counts := map[string]bool{}, map[string]int{}
	for i := range dialogues {
		if p := &dialogues[i]; refused[p.Image] != "" && !gone[p.Group] {
			gone[p.Group] = true
			counts["the edit was refused: "+refused[p.Image]]++
		}
	}
	return lists.Filter(dialogues, func(p record.Probe) bool { return !gone[p.Group] }), counts
}
