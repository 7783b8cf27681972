package released

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
)

// describePackage prints the facts of the package in the current folder.
const describePackage = `
import inspect, json, sys
sys.path.insert(0, ".")
import sceneprobe

facts: dict[str, str] = {}

def describe_call(name: str, function: object) -> None:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # a class with a built-in constructor
        return
    required = []
    for place, p in enumerate(parameters):
        if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            facts[f"{name}({p.kind.description})"] = "accepted"
            continue
        if p.kind != p.KEYWORD_ONLY:
            facts[f"{name}(argument {place + 1})"] = p.name
        if p.kind != p.POSITIONAL_ONLY:
            facts[f"{name}({p.name}=)"] = "accepted"
        if p.default is p.empty:
            required.append(p.name)
        else:
            facts[f"{name}({p.name}=)'s default"] = repr(p.default)
    facts[f"what {name} requires"] = repr(sorted(required))

for name in sceneprobe.__all__:
    thing = getattr(sceneprobe, name)
    facts[name] = "exported"
    if callable(thing):
        describe_call(name, thing)
    if inspect.isclass(thing):
        facts.update({f"{name} as a {base.__name__}": "a subclass" for base in thing.__mro__[1:]})
        for member in [*vars(thing), *getattr(thing, "__annotations__", ())]:
            if not member.startswith("_"):
                facts[f"{name}.{member}"] = "a member"
                if inspect.isfunction(vars(thing).get(member)):
                    describe_call(f"{name}.{member}", vars(thing)[member])
print(json.dumps(facts))
`

// python returns the names that a tree's Python package exports, and how each may be called.
func python(t *testing.T, source string) (all facts) {
	printed := output(t, filepath.Join(source, "python"), testenv.Python(t), "-B", "-c", describePackage)
	check(t, json.Unmarshal([]byte(printed), &all))
	return all
}

func TestChangedPythonIsFound(t *testing.T) {
	const source = `__all__ = ["run", "Failure"]
class Failure(RuntimeError): code = 1
def run(probes, model, *, batch=1, **options): ...`
	load := func(source string) facts {
		dir := t.TempDir()
		check(t, os.Mkdir(filepath.Join(dir, "python"), 0o750))
		check(t, os.WriteFile(filepath.Join(dir, "python", "sceneprobe.py"), []byte(source), 0o600))
		return python(t, dir)
	}
	before := load(source)
	tryEdits(t, source, func(_, after string) []string { return broken(before, load(after)) }, []edit{
		{`"run", `, "", true},
		{"probes, model", "model, probes", true},
		{"batch=1", "batch=8", true},
		{"batch=1", "batch=1, seed", true},
		{", **options", "", true},
		{"RuntimeError", "Exception", true},
		{"code", "status", true},
		{"*, batch=1", "output=None, *, seed=0, batch=1", false},
	})
}
