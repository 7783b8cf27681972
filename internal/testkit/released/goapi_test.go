package released

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"
)

const module = "github.com/sceneprobe/sceneprobe"

func checkGo(t *testing.T, release, today build) {
	for _, change := range incompatible(publicPackages(t, release), publicPackages(t, today)) {
		t.Error(change)
	}
}

// publicPackages returns the packages that another module can import.
func publicPackages(t *testing.T, b build) []*types.Package {
	var paths []string
	for path := range strings.FieldsSeq(output(t, b.source, "go", "list", "-buildvcs=false", "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...")) {
		if !slices.Contains(strings.Split(path, "/"), "internal") {
			paths = append(paths, path)
		}
	}
	config := packages.Config{Dir: b.source, Mode: packages.NeedName | packages.NeedTypes}
	var public []*types.Package
	for _, p := range must(packages.Load(&config, paths...))(t) {
		if len(p.Errors) > 0 {
			t.Fatal(p.Errors)
		}
		public = append(public, p.Types)
	}
	if len(paths) == 0 || len(public) != len(paths) {
		t.Fatalf("loaded %d of the packages %q in %s", len(public), paths, b.source)
	}
	return public
}

// incompatible describes each change that could stop a caller from compiling.
func incompatible(release, today []*types.Package) (changes []string) {
	report := apidiff.ModuleChanges(&apidiff.Module{Path: module, Packages: release}, &apidiff.Module{Path: module, Packages: today})
	for _, change := range report.Changes {
		if !change.Compatible {
			changes = append(changes, change.Message)
		}
	}
	return changes
}

func TestChangedGoIsFound(t *testing.T) {
	const source = `package score
		const Threshold = 0.66
		type Options struct{ Seed uint64 }
		type Model interface{ Ask() }
		func Score(Options) {}`
	load := func(source string) []*types.Package {
		files := token.NewFileSet()
		file := must(parser.ParseFile(files, "", source, 0))(t)
		return []*types.Package{must(new(types.Config).Check(module+"/"+file.Name.Name, files, []*ast.File{file}, nil))(t)}
	}
	tryEdits(t, source, func(before, after string) []string { return incompatible(load(before), load(after)) }, []edit{
		{"package score", "package mark", true},
		{"func Score", "func score", true},
		{"(Options)", "(Options, int)", true},
		{"uint64", "int", true},
		{"0.66", "0.5", true},
		{"Ask()", "Ask(); Close()", true},
		{"uint64", "uint64; Rounds int", false},
	})
}
