package browser

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefox drives a Firefox of its own through Marionette, whose messages are a length, a colon and JSON.
type firefox struct {
	testing.TB
	link  net.Conn
	from  *bufio.Reader
	saved string
}

func startFirefox(tb testing.TB) *firefox {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		tb.Skip("needs firefox-esr on the PATH")
	}
	f, profile := &firefox{TB: tb, saved: tb.TempDir()}, tb.TempDir()
	var settings []byte
	for name, value := range map[string]any{
		"marionette.port": 0, "network.dns.disabled": true, "fission.autostart": false, "dom.ipc.processPrelaunch.enabled": false,
		"browser.download.folderList": 2, "browser.download.dir": f.saved, "browser.download.alwaysOpenPanel": false,
		"browser.download.viewableInternally.enabledTypes": "",
	} {
		settings = fmt.Appendf(settings, "user_pref(%q, %#v);\n", name, value)
	}
	f.check(os.WriteFile(filepath.Join(profile, "user.js"), settings, 0o600))
	cmd := exec.Command(program, "--headless", "--marionette", "--no-remote", "--profile", profile)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	f.check(cmd.Start())
	tb.Cleanup(func() {
		stop := time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() })
		defer stop.Stop()
		_ = cmd.Wait()
	})
	var port []byte
	if !eventually(func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	}) {
		tb.Fatal("Firefox did not start")
	}
	f.link, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port)))
	f.check(err)
	f.check(f.link.SetDeadline(time.Now().Add(5 * time.Minute)))
	f.from = bufio.NewReader(f.link)
	f.receive() // its greeting
	f.call("WebDriver:NewSession", fields{}, nil)
	tb.Cleanup(func() {
		f.call("Marionette:Quit", fields{}, nil)
		f.check(f.link.Close())
	})
	return f
}

type fields = map[string]any

func (f *firefox) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *firefox) receive() []byte {
	var size int
	_, err := fmt.Fscanf(f.from, "%d:", &size)
	f.check(err)
	message := make([]byte, size)
	_, err = io.ReadFull(f.from, message)
	f.check(err)
	return message
}

// call sends a command, and decodes the value of its reply into value.
func (f *firefox) call(command string, parameters fields, value any) {
	f.Helper()
	message, err := json.Marshal([]any{0, 1, command, parameters})
	f.check(err)
	_, err = fmt.Fprintf(f.link, "%d:%s", len(message), message)
	f.check(err)
	var problem struct{ Error, Message string }
	f.check(json.Unmarshal(f.receive(), &[]any{nil, nil, &problem, &struct{ Value any }{value}}))
	if problem.Error != "" {
		f.Fatalf("%s %v: %+v", command, parameters, problem)
	}
}

func (f *firefox) find(selector string) (id string) {
	f.Helper()
	f.text(centred(selector))
	var element map[string]string
	f.call("WebDriver:FindElement", fields{"using": "css selector", "value": selector}, &element)
	return element["element-6066-11e4-a52e-4f735466cecf"] // WebDriver's key for an element
}

func (f *firefox) visit(address string) {
	f.call("WebDriver:Navigate", fields{"url": "about:blank"}, nil)
	f.call("WebDriver:Navigate", fields{"url": address}, nil)
}

func (f *firefox) reload()           { f.call("WebDriver:Refresh", fields{}, nil) }
func (f *firefox) downloads() string { return f.saved }

func (f *firefox) click(selector string) {
	f.call("WebDriver:ElementClick", fields{"id": f.find(selector)}, nil)
}

func (f *firefox) write(selector, text string) {
	f.call("WebDriver:ElementSendKeys", fields{"id": f.find(selector), "text": text}, nil)
}

func (f *firefox) text(expression string) (text string) {
	f.Helper()
	f.call("WebDriver:ExecuteScript", fields{"script": "return String(" + expression + ")", "args": []any{}}, &text)
	return text
}

func (f *firefox) print() (pdf []byte) {
	f.call("WebDriver:Print", fields{}, &pdf)
	return pdf
}
