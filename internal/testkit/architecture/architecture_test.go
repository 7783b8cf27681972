// Package architecture holds the tests of the tree's shape: which package may import which, and
// what a public package may show.
package architecture

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/sceneprobe/sceneprobe/"

// layers lists the public packages. Each depends only on earlier ones, even by way of internal packages.
var layers = []string{
	"pointcloud", "scene", "scannet", "dataset", "relations", "stats", "record", "probes", "model", "score/text", "score", "benchmark",
}

// groups lists the folders of internal/. A package imports from its own group and from earlier ones.
// It belongs to the longest name that fits, which lets the two that print tables stand before the rest of output.
var groups = []string{
	"version", "suggest", "lists", "parallel", "seeded", "fileio", // leaves
	"output/table", "output/summary", // any stage may lay out what it found
	"lang",     // English, without geometry
	"scans",    // scans on disk, and pictures of them
	"formats",  // other people's files
	"truth",    // what the annotation can show
	"scoring",  // the engines of score
	"guess",    // answering without looking
	"prompt",   // what a model is shown
	"edit",     // changing a scene
	"generate", // the engines of probes
	"analysis", // bias, audits and diagnoses
	"output",   // figures and the report
	"synth",    // generated rooms and descriptions
	"testkit",  // for tests only
}

// maxFolders keeps internal/ small enough to take in at a glance.
const maxFolders = 20

// A tree holds each folder's parsed Go files, without the tests and the programs.
type tree map[string][]*ast.File

var root = os.DirFS("../../..")

func readTree(t *testing.T) tree {
	t.Helper()
	all := tree{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err == nil && file.Name.Name != "main" {
			all[path.Dir(name)] = append(all[path.Dir(name)], file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// groupOf returns the place in groups of a folder's group, or -1.
func groupOf(folder string) int {
	for ; strings.HasPrefix(folder, "internal/"); folder = path.Dir(folder) {
		if i := slices.Index(groups, strings.TrimPrefix(folder, "internal/")); i >= 0 {
			return i
		}
	}
	return -1
}

func TestEveryPackageHasItsPlace(t *testing.T) {
	for folder := range readTree(t) {
		switch {
		case strings.HasPrefix(folder, "internal/") && groupOf(folder) < 0:
			t.Errorf("%s is in no group: move it into one, or add it to groups", folder)
		case !strings.Contains("/"+folder+"/", "/internal/") && !slices.Contains(layers, folder):
			t.Errorf("%s is public: add it to layers", folder)
		}
	}
	if folders, err := fs.ReadDir(root, "internal"); err != nil || len(folders) > maxFolders {
		t.Errorf("internal/ has %d folders, and may have %d (%v)", len(folders), maxFolders, err)
	}
}

func TestGroupsImportOnlyEarlierGroups(t *testing.T) {
	for folder, files := range readTree(t) {
		own := groupOf(folder)
		if own < 0 {
			own = slices.Index(groups, "testkit") - 1 // a public package may import any other group
		}
		for _, file := range files {
			for _, imported := range imports(file) {
				if later := groupOf(imported); later > own {
					t.Errorf("%s imports %s, but comes before the group %s", folder, imported, groups[later])
				}
			}
		}
	}
}

// imports maps the names by which a file knows this module's packages to their folders.
func imports(file *ast.File) map[string]string {
	folders := map[string]string{}
	for _, spec := range file.Imports {
		if folder, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); ours {
			name := path.Base(folder)
			if spec.Name != nil {
				name = spec.Name.Name
			}
			folders[name] = folder
		}
	}
	return folders
}

// routes returns, for each folder that start depends on, a chain of imports that leads to it.
func (all tree) routes(start string) map[string]string {
	routes := map[string]string{start: start}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, file := range all[queue[0]] {
			for _, folder := range imports(file) {
				if routes[folder] == "" {
					routes[folder], queue = routes[queue[0]]+" -> "+folder, append(queue, folder)
				}
			}
		}
	}
	return routes
}

func TestPackagesDependOnlyOnEarlierLayers(t *testing.T) {
	all := readTree(t)
	for i, layer := range layers {
		routes := all.routes(layer)
		for _, later := range layers[i+1:] {
			if route := routes[later]; route != "" {
				t.Errorf("%s comes before %s, but imports it: %s", layer, later, route)
			}
		}
	}
}

// A caller outside this module cannot name an internal type.
func TestPublicSignaturesNameNothingInternal(t *testing.T) {
	all := readTree(t)
	for _, layer := range layers {
		for _, file := range all[layer] {
			folders := imports(file)
			ast.FileExports(file)
			ast.Inspect(file, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.BlockStmt:
					return false
				case *ast.FuncDecl:
					return n.Recv == nil || exportedReceiver(n.Recv.List[0].Type)
				case *ast.SelectorExpr:
					if from, ok := n.X.(*ast.Ident); ok && strings.HasPrefix(folders[from.Name], "internal/") {
						t.Errorf("%s exports something that names %s.%s", layer, from.Name, n.Sel.Name)
					}
				}
				return true
			})
		}
	}
}

func exportedReceiver(receiver ast.Expr) bool {
	for n := range ast.Preorder(receiver) {
		if name, ok := n.(*ast.Ident); ok {
			return name.IsExported()
		}
	}
	return false
}
