package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Remove takes an object out with its unlabelled scraps, and closes the floor, top and walls that
// it hid. Other objects keep their points and boxes; those surfaces gain points and lose its shadow.
// The error is a [*Refusal] if the edit cannot be made cleanly.
func Remove(scan *scene.Mesh, id int) (_ *Result, err error) {
	r, at, err := openRoom(scan, id)
	if err != nil {
		return nil, err
	}
	defer explain(&err, "remove "+r.name(at))
	p, err := r.liftAlone(at)
	if err != nil {
		return nil, err
	}
	if err := p.closeHoles(); err != nil {
		return nil, err
	}
	r.each(at, func(o *object) { o.removed = true })
	return r.result(fmt.Sprintf("remove %d (%s)", id, r.objects[at].Label)), nil
}

// Move shifts an object, and whatever rests on it, by an offset in the aligned frame. It then
// settles by up to 15 cm onto the surface there, or onto the wall if it hangs. Its old place is
// closed as by [Remove].
func Move(scan *scene.Mesh, id int, offset pointcloud.Vec) (_ *Result, err error) {
	r, at, err := openRoom(scan, id)
	if err != nil {
		return nil, err
	}
	defer explain(&err, "move "+r.name(at))
	load := []int{at}
	for i := 0; i < len(load); i++ {
		if err := r.checkLoose(load[i]); err != nil {
			return nil, err
		}
		load = append(load, lists.Filter(r.riders(load[i]), func(rider int) bool { return !slices.Contains(load, rider) })...)
	}
	centre := r.objects[at].box.Center()
	if !r.bounds.Contains(centre.Add(offset)) || math.IsNaN(offset.Len()) {
		return nil, refuse("it would be outside the room")
	}
	p, err := r.lift(load...)
	if err != nil {
		return nil, err
	}
	c := p.pack()
	if err := p.closeHoles(); err != nil {
		return nil, err
	}
	zone := grow(pointcloud.Box{Min: p.box.Min.Add(offset), Max: p.box.Max.Add(offset)}, 0.5)
	t, err := r.siteAround(zone).settle(c, pose{from: centre, to: centre.Add(offset)})
	if err != nil {
		return nil, err
	}
	r.put(c, t, func(owner int) int { return owner })
	offset = t.to.Sub(t.from)
	edit := fmt.Sprintf("move %d (%s) by %.3f,%.3f,%.3f", id, r.objects[at].Label, offset[0], offset[1], offset[2])
	if len(load) > 1 {
		edit += " with " + r.names(load[1:])
	}
	return r.result(edit), nil
}

// Swap puts an object of the donor, which may be the scan itself, in the place of one of the
// scan's. The newcomer keeps its size, label and class, and takes the old object's id. It is turned
// as the old object was, and shifted by up to 20 cm if it needs the room.
func Swap(scan *scene.Mesh, id int, donor *scene.Mesh, donorID int) (_ *Result, err error) {
	r, at, err := openRoom(scan, id)
	if err != nil {
		return nil, err
	}
	from, donorAt, err := openRoom(donor, donorID)
	if err != nil {
		return nil, err
	}
	defer explain(&err, fmt.Sprintf("swap %s for %s of %s", r.name(at), from.name(donorAt), donor.ID))
	p, err := r.liftAlone(at)
	if err != nil {
		return nil, err
	}
	newcomer, err := from.liftAlone(donorAt)
	switch {
	case err != nil:
		return nil, refuse("as for the newcomer, %v", err)
	case isCloud(donor) && !isCloud(scan):
		return nil, refuse("the newcomer is a cloud, and has no faces to bring into a mesh")
	case p.support.level() != newcomer.support.level():
		return nil, refuse("one stands and the other hangs on a wall")
	}
	if err := p.closeHoles(); err != nil {
		return nil, err
	}
	c := newcomer.pack()
	t, err := r.siteAround(grow(p.box, newcomer.box.Size().Len()+0.4)).firstFree(c, p.posesFor(newcomer))
	if err != nil {
		return nil, err
	}
	r.put(c, t, func(owner int) int {
		if owner == nobody {
			return nobody
		}
		return at
	})
	if isCloud(scan) {
		r.thinLike(from, len(r.points)-len(c.kept))
	}
	g := from.objects[donorAt].Group
	edit := fmt.Sprintf("swap %d (%s) for %s:%d (%s)", id, r.objects[at].Label, donor.ID, donorID, g.Label)
	r.each(at, func(o *object) { o.Label, o.NYU40 = g.Label, g.NYU40 })
	return r.result(edit), nil
}

// firstFree settles the cargo in the first pose that works, or says what is wrong with the best.
func (s *site) firstFree(c *cargo, poses []pose) (_ pose, first error) {
	for _, t := range poses {
		t, err := s.settle(c, t)
		if err == nil {
			return t, nil
		}
		first = cmp.Or(first, err)
	}
	return pose{}, first
}

// openRoom prepares a scan for an edit of one object, and returns that object's position.
func openRoom(scan *scene.Mesh, id int) (*room, int, error) {
	at, err := findGroup(scan, id)
	if err != nil {
		return nil, 0, err
	}
	if len(scan.Mesh.Faces) == 0 {
		if size := pointcloud.Bounds(scan.Aligned().Points).Size(); size.Len() >= maxSpan {
			return nil, 0, tooWide(scan, size)
		}
		return nil, 0, fmt.Errorf("%s has points but no faces; this edit needs a mesh", scan.ID)
	}
	r := newRoom(scan)
	if size := r.bounds.Size(); !(size.Len() < maxSpan) {
		return nil, 0, tooWide(scan, size)
	}
	return r, r.objects[at].original, nil
}

const maxSpan = 100 // metres

func tooWide(scan *scene.Mesh, size vec) error {
	return fmt.Errorf("%s is %.0f m across; edits need finite lengths in metres, so give Frame.Units if they are not", scan.ID, size.Len())
}

func (r *room) checkLoose(at int) error {
	switch o := r.objects[at]; {
	case o.role != loose:
		return refuse("it is part of the building or built into it")
	case len(o.vertices) == 0:
		return refuse("it has no points of its own")
	}
	if top, fitted := r.fittedUnder(at); fitted {
		return refuse("it is built in under %s", r.name(top))
	}
	return nil
}

// liftAlone lifts an object on which no other rests.
func (r *room) liftAlone(at int) (*piece, error) {
	if err := r.checkLoose(at); err != nil {
		return nil, err
	}
	if riders := r.riders(at); len(riders) > 0 {
		return nil, refuse("it holds up %s", r.names(riders))
	}
	return r.lift(at)
}

// explain puts what was tried before the reason for a refusal.
func explain(err *error, attempt string) {
	if refusal, ok := errors.AsType[*Refusal](*err); ok {
		refusal.Reason = "cannot " + attempt + ": " + refusal.Reason
	}
}
