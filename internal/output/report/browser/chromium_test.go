package browser

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// A tab is a page in a Chromium of its own.
type tab struct {
	testing.TB
	ctx   context.Context
	saved string // the folder of downloads

	mu       sync.Mutex
	errors   []string // from the console
	requests []string // URLs, but for data: ones and the pages visited
}

// chromium returns the browser's path, or skips the test.
func chromium(tb testing.TB) string {
	tb.Helper()
	if path := os.Getenv("SCENEPROBE_CHROMIUM"); path != "" {
		return path
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	tb.Skip("needs Chromium: put it on the PATH, or set SCENEPROBE_CHROMIUM")
	return ""
}

func startChromium(tb testing.TB) *tab {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium(tb)), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WindowSize(1280, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to start as root otherwise
		chromedp.Flag("disable-features", "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,BackForwardCache,RenderDocument"), // each costs processes
	}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage", "disable-extensions"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	t := &tab{TB: tb, saved: tb.TempDir()}
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	tb.Cleanup(cancel)
	t.ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(t.hear))
	tb.Cleanup(cancel)
	t.do(chromedp.Navigate("about:blank"))
	if _, err := chromedp.CallBrowser(t.ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: t.saved}); err != nil {
		tb.Fatal(err)
	}
	return t
}

func (t *tab) visit(address string) {
	t.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}
func (t *tab) reload()           { t.do(chromedp.Reload()) }
func (t *tab) downloads() string { return t.saved }

func (t *tab) click(selector string) {
	t.Helper()
	t.do(chromedp.Evaluate[chromedp.Void](centred(selector)), chromedp.Click(chromedp.CSS(selector)))
}

func (t *tab) write(selector, text string) {
	t.Helper()
	t.do(chromedp.SendKeys(chromedp.CSS(selector), text))
}

func (t *tab) text(expression string) string {
	t.Helper()
	return evaluate[string](t, "String("+expression+")")
}

func (t *tab) print() []byte {
	t.Helper()
	pdf, err := chromedp.Run(t.ctx, chromedp.PrintToPDF())
	if err != nil {
		t.Fatal(err)
	}
	return pdf
}

func (t *tab) hear(event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "data:") && e.Type != network.ResourceTypeDocument {
			t.requests = append(t.requests, e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		t.errors = append(t.errors, cmp.Or(e.ExceptionDetails.Exception, &runtime.RemoteObject{}).Description)
	case *runtime.EventConsoleAPICalled:
		t.errors = append(t.errors, "a call of console."+string(e.Type))
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			t.errors = append(t.errors, e.Entry.Text)
		}
	}
}

// checkQuiet fails the test if the console has an error, or anything but the page itself was requested.
func (t *tab) checkQuiet() {
	t.Helper()
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.errors) > 0 || len(t.requests) > 0 {
		t.Errorf("console errors: %q\nrequests: %q", t.errors, t.requests)
	}
}

func (t *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, steps...); err != nil {
		t.checkQuiet()
		t.Fatal(err)
	}
}

// await waits until an expression is true.
func (t *tab) await(expression string) {
	t.Helper()
	if _, err := chromedp.Run(t.ctx, chromedp.Poll[chromedp.Void](expression)); err != nil {
		t.checkQuiet()
		t.Fatalf("%s: %v", expression, err)
	}
}

func evaluate[T any](t *tab, expression string) T {
	t.Helper()
	value, err := chromedp.Run(t.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatalf("%s: %v", expression, err)
	}
	return value
}
