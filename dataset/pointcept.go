package dataset

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sceneprobe/sceneprobe/internal/fileio"
	"github.com/sceneprobe/sceneprobe/internal/lists"
	"github.com/sceneprobe/sceneprobe/internal/scans/files"
	"github.com/sceneprobe/sceneprobe/pointcloud"
	"github.com/sceneprobe/sceneprobe/scene"
)

// pointcept reads Pointcept's scans, each a folder of arrays with a row for each point. Their classes
// are places in a list that is not stored with them, and -1 is any other.
type pointcept struct{}

const pointceptPoints = "coord.npy"

// classList matches the names of a file that lists the classes of segment.npy.
var classList = regexp.MustCompile(`^(classes|top100)\.txt$`)

// find takes one scan or one of its arrays, a split's folder, or the folder of the splits.
func (r pointcept) find(at place) []Scan {
	dir := at.path
	if at.file && filepath.Ext(dir) == ".npy" {
		dir = filepath.Dir(dir)
	}
	if exists(filepath.Join(dir, pointceptPoints)) {
		return []Scan{{ID: folderName(dir), Path: dir}}
	}
	found := r.scansIn(at)
	for _, split := range []string{"train", "val", "test"} {
		inner, _ := look(filepath.Join(at.path, split)) // most folders have none
		found = append(found, r.scansIn(inner)...)
	}
	return found
}

// scansIn counts, beside whole scans, the folders that preprocessing left half written.
func (pointcept) scansIn(at place) (found []Scan) {
	whole := false
	for _, entry := range at.entries {
		if dir := filepath.Join(at.path, entry.Name()); !entry.Type().IsRegular() && entry.Name()[0] != '.' {
			has := exists(filepath.Join(dir, pointceptPoints))
			if whole = whole || has; has || whole && exists(filepath.Join(dir, "instance.npy")) {
				found = append(found, Scan{ID: entry.Name(), Path: dir})
			}
		}
	}
	return found
}

func (pointcept) pointFile(dir string) (id, file string) {
	return folderName(dir), filepath.Join(dir, pointceptPoints)
}

func (pointcept) segmented() bool { return false }

func (pointcept) labelled(dir string) bool { return exists(filepath.Join(dir, "instance.npy")) }

// A pointceptScan is what a scan's folder holds.
type pointceptScan struct {
	scene.Mesh
	arrays  map[string]pointcloud.TypedArray
	table   pointcloud.TypedArray
	segment string   // the array that gives the classes
	classes []string // nil if their names are not known
	list    string   // the file that names them, if any
}

func readPointcept(dir string, names ...string) (_ *pointceptScan, err error) {
	p := &pointceptScan{Mesh: scene.Mesh{ID: folderName(dir), Origin: dir}, arrays: map[string]pointcloud.TypedArray{}}
	for _, name := range append([]string{"coord", "color"}, names...) {
		path := filepath.Join(dir, name+".npy")
		if name != "coord" && !exists(path) {
			continue
		}
		if p.arrays[name], err = pointcloud.ReadTypedNPY(path); err != nil {
			return nil, err
		}
		if shape := p.arrays[name].Shape; len(shape) == 0 || len(shape) > 2 || shape[0] != p.arrays["coord"].Shape[0] || len(shape) == 2 && shape[1] == 0 {
			return nil, fmt.Errorf("%s: shape is %v, and not a row for each point of %s; preprocess the scan again", path, shape, pointceptPoints)
		}
	}
	if p.table, err = sideBySide(dir, p.arrays["coord"], p.arrays["color"]); err != nil {
		return nil, err
	}
	cloud, err := files.PointsOf(dir, p.table)
	if err != nil {
		return nil, err
	}
	if p.Mesh.Mesh = *cloud; p.has("instance") {
		err = p.readObjects()
	}
	return p, err
}

var pointceptLabels = []string{"instance", "segment200", "segment20", "segment"}

func (p *pointceptScan) has(name string) bool { return p.arrays[name].Shape != nil }

// column returns an array's first column. Where ScanNet++ has three, that one is of the smallest object.
func (p *pointceptScan) column(name string) []float64 {
	column := make([]float64, len(p.Mesh.Mesh.Points))
	for i := range column {
		column[i] = p.arrays[name].Values[i*(len(p.arrays[name].Values)/len(column))]
	}
	return column
}

func (p *pointceptScan) readObjects() (err error) {
	switch {
	case p.has("segment200"):
		p.segment, p.classes = "segment200", files.ScanNet200
	case p.has("segment20"):
		p.segment, p.classes = "segment20", lists.Map(files.ScanNet20, files.NYU40Name)
	case p.has("segment"):
		p.segment = "segment"
		if err := p.readClasses(); err != nil {
			return err
		}
	default:
		return fmt.Errorf("%s: has instance.npy, but none of segment200.npy, segment20.npy and segment.npy; preprocess the scan again", p.Origin)
	}
	instances, coarse := p.column("instance"), map[int]int{}
	if p.has("segment20") {
		if _, coarse, err = files.Instances(instances, p.column("segment20")); err != nil {
			return fmt.Errorf("%s: %w", p.Origin, err)
		}
	}
	labelErr := label(&p.Mesh, instances, p.column(p.segment), func(instance, class int) (scene.Group, bool) {
		g := scene.Group{ID: instance, Label: files.UnknownLabel}
		if at, ok := coarse[instance]; ok && at >= 0 && at < len(files.ScanNet20) {
			g.NYU40 = files.ScanNet20[at]
			g.Label = files.NYU40Name(g.NYU40) // a rocking chair is not among the 200, but is a chair
		}
		switch {
		case class < 0:
		case p.classes == nil:
			g.Label = "class " + strconv.Itoa(class)
		case class < len(p.classes):
			g.Label = p.classes[class]
		default:
			err = fmt.Errorf("%s: instance %d has the class %d, but %s has only %d; preprocess the scan again",
				p.Origin, instance, class, cmp.Or(p.list, p.segment+".npy"), len(p.classes))
		}
		return g, instance >= 0
	})
	return cmp.Or(labelErr, err)
}

func (p *pointceptScan) readClasses() error {
	found := nearby([]string{p.Origin}, classList)
	if len(found) == 0 {
		return nil
	}
	text, err := fileio.ReadShortText(found[0])
	p.list, p.classes = found[0], lists.Map(strings.Split(strings.TrimSpace(string(text)), "\n"), strings.TrimSpace)
	return err
}

func (pointcept) mesh(dir string) (*scene.Mesh, error) {
	p, err := readPointcept(dir, pointceptLabels...)
	if err != nil {
		return nil, err
	}
	return &p.Mesh, nil
}

func (pointcept) points(dir string) (*pointcloud.Mesh, []string, error) {
	p, err := readPointcept(dir)
	if err != nil {
		return nil, nil, err
	}
	return &p.Mesh.Mesh, nil, nil
}

func (r pointcept) scene(dir string) (scene.Scene, []string, error) {
	return r.sceneIn(dir, scene.Frame{})
}

func (pointcept) sceneIn(dir string, f scene.Frame) (scene.Scene, []string, error) {
	p, err := readPointcept(dir, pointceptLabels...)
	if err != nil {
		return scene.Scene{}, nil, err
	}
	s, warnings, err := measureCloud(&p.Mesh, f)
	s.Classes = lists.Distinct(slices.Clone(p.classes))
	if p.segment == "segment20" {
		s.Vocabulary = "nyu40"
	}
	switch shape := p.arrays["instance"].Shape; {
	case p.segment != "segment":
		warnings = append(warnings, "Pointcept's ScanNet scans are not axis-aligned, so their boxes are looser than ScanNet's, and in another frame")
	case len(shape) == 2 && shape[1] == 3:
		s.Dataset = scanNetPPName
	}
	if p.segment == "segment" && p.classes == nil {
		s.Vocabulary, s.Incomplete = "class-id", true
		warnings = append(warnings, "the classes of segment.npy are named by number; put their names, one a line, in classes.txt or top100.txt beside the splits")
	}
	return s, warnings, err
}

func (pointcept) rewrite(path, dir string, c *cloudCopy) (string, error) {
	p, err := readPointcept(path, append([]string{"normal"}, pointceptLabels...)...)
	if err != nil {
		return "", err
	}
	setters := map[string][]func(int, []float64){
		"coord": {c.setPoint}, "color": {c.setColor(p.table, 0)}, "normal": {c.setNormal},
		"instance":   {c.setInstance(0, -1), c.setOverlaps(true)},
		"segment20":  {c.setClass(-1, func(g *scene.Group) int { return slices.Index(files.ScanNet20, g.NYU40) })},
		"segment200": {c.setClass(-1, func(g *scene.Group) int { return slices.Index(files.ScanNet200, g.Label) })},
		"segment":    {c.setClass(-1, p.classOf), c.setOverlaps(false)},
	}
	target := filepath.Join(dir, c.id)
	if err := os.MkdirAll(target, 0o777); err != nil {
		return "", err
	}
	for name, a := range p.arrays {
		if err := files.SaveArray(filepath.Join(target, name+".npy"), c.carry(a, setters[name]...)); err != nil {
			return "", err
		}
	}
	if p.list != "" {
		err = fileio.WriteFile(filepath.Join(target, filepath.Base(p.list)), func(w io.Writer) error {
			_, err := fmt.Fprintln(w, strings.Join(p.classes, "\n"))
			return err
		})
	}
	return target, err
}

func (p *pointceptScan) classOf(g *scene.Group) int {
	if class, err := strconv.Atoi(strings.TrimPrefix(g.Label, "class ")); err == nil && p.classes == nil {
		return class
	}
	return slices.Index(p.classes, g.Label)
}

// setOverlaps writes the further columns of ScanNet++, which give the larger objects that a point lies in too.
// A new point lies in none. If they hold instances, those get their new numbers.
func (c *cloudCopy) setOverlaps(instances bool) func(int, []float64) {
	after := map[int]int{} // plus one
	for i, row := range c.rows {
		if row >= 0 && c.owners[i] != nil {
			after[c.source.Segments[row]] = c.owners[i].ID + 1
		}
	}
	return func(i int, row []float64) {
		for k := 1; k < len(row); k++ {
			if c.rows[i] < 0 {
				row[k] = -1
			} else if instances {
				row[k] = float64(after[int(row[k])] - 1)
			}
		}
	}
}
