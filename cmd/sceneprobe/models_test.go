package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
)

// TestEndpointScripts runs testdata/endpoint, with a fake server at $FAKE. Under /v1 it answers with what
// it was sent; under /locked it refuses the key, and quotes it; under /busy it counts the requests under way.
func TestEndpointScripts(t *testing.T) {
	var busy atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		reply := gjson.GetBytes(body, "messages.0.content").String()
		switch strings.TrimSuffix(r.URL.Path, "/chat/completions") {
		case "/v1":
			if n := strings.Count(reply, "data:image/"); n > 0 {
				reply = fmt.Sprint(n, " pictures")
			}
		case "/busy":
			reply = fmt.Sprint(busy.Add(1), " under way")
			time.Sleep(20 * time.Millisecond)
			busy.Add(-1)
		case "/locked":
			http.Error(w, "refused "+r.Header.Get("Authorization"), http.StatusUnauthorized)
			return
		default:
			http.NotFound(w, r)
			return
		}
		content, _ := json.Marshal(reply)
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%s}}]}`, content)
	}))
	t.Cleanup(server.Close)
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/endpoint",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "needs-data": needsData, "needs-server": needsServer},
		Setup: func(env *testscript.Env) error {
			env.Values[tKey{}] = env.T()
			env.Setenv("FAKE", server.URL)
			return nil
		},
	})
}

// needsServer points a script at the real server that SCENEPROBE_SERVER names.
func needsServer(ts *testscript.TestScript, _ bool, _ []string) {
	address := os.Getenv("SCENEPROBE_SERVER")
	if address == "" {
		ts.Value(tKey{}).(testscript.T).Skip("needs a real server: set SCENEPROBE_SERVER (see DEVELOPERS.md)")
	}
	ts.Setenv("OPENAI_BASE_URL", address)
}
