package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/internal/suggest"
	"github.com/sceneprobe/sceneprobe/scene"
)

// Options adjusts [Load]. The zero value reads every scene in silence, and fails on a broken one.
type Options struct {
	Labels   string       // a label table, in place of one that is found
	Split    string       // keep only this split's scenes: a list file, or a name such as "val"
	Scene    string       // keep only the scene with this id
	Frame    scene.Frame  // the units and up axis of the sources, which are converted to metres with z up
	SkipBad  bool         // warn of a broken scene and go on
	Warn     func(string) // receives each warning, in an order that does not depend on timing
	Progress io.Writer    // a terminal on which to draw a bar while scans are read
}

func (o *Options) warnf(format string, args ...any) {
	if o.Warn != nil {
		o.Warn(fmt.Sprintf(format, args...))
	}
}

// Load reads the scenes at the paths. The label table and the splits are those that an index
// carries, else those that lie near the paths. It is an error for no scene to be left.
func Load(paths []string, o Options) (*scene.Dataset, error) {
	if err := o.Frame.Validate(); err != nil {
		return nil, err
	}
	found := inventory{frame: o.Frame}
	for _, path := range paths {
		if err := found.add(path); err != nil {
			return nil, err
		}
	}
	for _, warning := range found.warnings {
		o.warnf("%s", warning)
	}
	d := &scene.Dataset{Labels: found.labels, Splits: found.splits}
	if err := o.addLabels(d, paths); err != nil {
		return nil, err
	}
	o.addSplits(d, paths)
	if err := o.consultCatalogs(d, found.jobs); err != nil {
		return nil, err
	}
	wanted, err := o.wanted(d)
	if err != nil {
		return nil, err
	}
	ids := lists.Map(found.jobs, func(j job) string { return j.id })
	results := run(slices.DeleteFunc(found.jobs, func(j job) bool { return j.id != "" && !wanted(j.id) }), o.Progress)
	for i := range results {
		ids = append(ids, results[i].scene.ID)
	}
	results = slices.DeleteFunc(results, func(r result) bool { return r.err == nil && !wanted(r.scene.ID) })
	if err := o.gather(d, results); err != nil {
		return nil, err
	}
	if err := o.checkFound(d, strings.Join(paths, ", "), ids); err != nil {
		return nil, err
	}
	o.warnOfFrames(d.Scenes)
	return d, nil
}

// wanted returns the test for the scenes to keep. A split read from a file joins the dataset's.
func (o *Options) wanted(d *scene.Dataset) (func(id string) bool, error) {
	members := map[string]bool{}
	if o.Split != "" {
		ids, err := resolveSplit(o.Split, d.Splits)
		if err != nil {
			return nil, err
		}
		d.Splits[files.SplitName(o.Split)] = ids
		for _, id := range ids {
			members[id] = true
		}
	}
	return func(id string) bool { return (o.Split == "" || members[id]) && (o.Scene == "" || id == o.Scene) }, nil
}

// gather puts the scenes that were read into d, and accounts for the others.
func (o *Options) gather(d *scene.Dataset, results []result) error {
	var unannotated, repeated, measured []string
	var kept []*result
	var broken []error
	first := map[string]*result{}
	for i := range results {
		r := &results[i]
		switch earlier := first[r.scene.ID]; {
		case errors.Is(r.err, scene.ErrNoAnnotation):
			unannotated = append(unannotated, cmp.Or(r.id, r.scene.ID, r.origin))
		case r.err != nil:
			broken = append(broken, r.err)
		case earlier == nil:
			first[r.scene.ID], kept = r, append(kept, r)
		case reflect.DeepEqual(earlier.scene, r.scene):
			repeated = append(repeated, r.scene.ID)
		case earlier.slow != r.slow && listsAll(&earlier.scene, &r.scene) && listsAll(&r.scene, &earlier.scene):
			if measured = append(measured, r.scene.ID); r.slow {
				*earlier = *r
			}
		default:
			broken = append(broken, fmt.Errorf("%s: %s was already read from %s, and the two differ; give only one of them", r.origin, r.scene.ID, earlier.origin))
		}
	}
	said := map[string]bool{} // a warning about a whole dataset comes with each of its scans
	for _, r := range kept {
		d.Scenes = append(d.Scenes, r.scene)
		for _, warning := range r.warnings {
			if !said[warning] {
				o.warnf("%s", warning)
			}
			said[warning] = true
		}
	}
	d.Sort()
	if len(measured) > 0 {
		o.warnf("%s given both in a table and with points, with the same objects and labels; the boxes and colours are those of the points: %s",
			table.Plural(len(measured), "scene"), some(measured))
	}
	if len(unannotated) > 0 {
		o.warnf("skipped %s with no annotation: %s", table.Plural(len(unannotated), "scan"), strings.Join(unannotated, ", "))
	}
	if len(repeated) > 0 {
		o.warnf("%s given twice with the same content, and counted once: %s", table.Plural(len(repeated), "scene"), some(repeated))
	}
	return o.reportBroken(broken, len(d.Scenes))
}

// listsAll reports whether a has each of b's objects, under the same id and label.
func listsAll(a, b *scene.Scene) bool {
	return !slices.ContainsFunc(b.Objects, func(o scene.Object) bool {
		other := a.Object(o.ID)
		return other == nil || !strings.EqualFold(other.Label, o.Label)
	})
}

func (o *Options) reportBroken(broken []error, good int) error {
	const listed = 20
	switch {
	case len(broken) == 0:
		return nil
	case o.SkipBad && good > 0:
		for _, err := range broken {
			o.warnf("skipped %v", err)
		}
		return nil
	case len(broken) > listed:
		broken = append(broken[:listed], fmt.Errorf("and %s more", table.Count(len(broken)-listed)))
	}
	if good > 0 {
		broken = append(broken, fmt.Errorf("Options.SkipBad goes on with the %s that could be read", table.Plural(good, "scene")))
	}
	return errors.Join(broken...)
}

// checkFound compares the scenes that were read with those that were asked for.
func (o *Options) checkFound(d *scene.Dataset, where string, ids []string) error {
	split := d.Splits[files.SplitName(o.Split)]
	switch {
	case o.Scene != "" && !slices.Contains(ids, o.Scene):
		return fmt.Errorf("%s: no scene %q%s", where, o.Scene, suggest.Hint(o.Scene, ids))
	case o.Scene != "" && o.Split != "" && !slices.Contains(split, o.Scene):
		return fmt.Errorf("%s is not in the split %s; leave out Options.Split", o.Scene, o.Split)
	case len(d.Scenes) == 0 && o.Split != "":
		return fmt.Errorf("%s: no annotated scene of the split %s, which lists %s", where, o.Split, some(split))
	case len(d.Scenes) == 0:
		return fmt.Errorf("%s: no annotated scene to read; give scans of the train or val split", where)
	}
	missing := slices.DeleteFunc(slices.Clone(split), func(id string) bool { return d.Scene(id) != nil })
	if len(missing) > 0 && o.Scene == "" {
		o.warnf("%s of the %s in the split %s could not be used or found: %s", table.Count(len(missing)), table.Plural(len(split), "scan"), o.Split, some(missing))
	}
	return nil
}

// some lists the first few names.
func some(names []string) string {
	const few = 5
	if len(names) > few {
		return strings.Join(names[:few], ", ") + ", ..."
	}
	return strings.Join(names, ", ")
}
