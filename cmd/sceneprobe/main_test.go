package main

import (
	"os"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"sceneprobe": main, "fakemodel": fakeModel})
}

// TestScripts runs testdata/script. UPDATE_GOLDEN=1 rewrites the files that "cmp" compares with.
// A script that needs real data starts with "needs-data", and finds the data under $DATA.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_GOLDEN") != "",
		Setup: func(env *testscript.Env) error {
			env.Values[tKey{}] = env.T()
			env.Setenv("SCENEPROBE_METEOR", "off") // the same output whatever the machine has
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"needs-data": needsData,
			"exits":      exits,
		},
	})
}

func needsData(ts *testscript.TestScript, _ bool, _ []string) {
	data := os.Getenv("SCENEPROBE_DATA")
	if data == "" {
		ts.Value(tKey{}).(testscript.T).Skip("needs real data: set SCENEPROBE_DATA (see DEVELOPERS.md)")
	}
	ts.Setenv("DATA", data)
}

type tKey struct{}

// exits runs a program and checks its exit code: "exits 2 sceneprobe nonsense".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := err.(interface{ ExitCode() int })
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}
