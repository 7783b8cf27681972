// Package browser tests the report in headless Chromium. It stands alone so that no other test waits
// for the browser's driver to compile.
package browser
