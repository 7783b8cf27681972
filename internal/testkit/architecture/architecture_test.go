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
var layers = []string{"pointcloud", "scene", "scannet", "relations", "stats", "record", "probes", "model", "score/text", "score", "benchmark"}

// A tree holds each folder's parsed Go files, without the tests.
type tree map[string][]*ast.File

func readTree(t *testing.T) tree {
	t.Helper()
	root, all := os.DirFS("../../.."), tree{}
	for _, top := range slices.Concat(layers, []string{"internal"}) {
		err := fs.WalkDir(root, top, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.Name() == "testdata" || name != top && slices.Contains(layers, name):
				return fs.SkipDir
			case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
				return nil
			}
			source, err := fs.ReadFile(root, name)
			if err != nil {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
			all[path.Dir(name)] = append(all[path.Dir(name)], file)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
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
