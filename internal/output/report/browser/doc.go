// Package browser tests the report in headless Chromium. It is a module of its own, and knows
// sceneprobe only as a command, so that the browser's driver is no dependency of the library.
//
// Run it here with "go test -count=1": a cached pass would not notice a change to the page.
package browser
