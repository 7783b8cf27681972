// Instant is a model that answers at once, for timing the runner.
package main

import "github.com/sceneprobe/sceneprobe/internal/testkit/fakemodel"

func main() { fakemodel.Main(nil) }
