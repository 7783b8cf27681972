package absence

import (
	"slices"

	"github.com/sceneprobe/sceneprobe/scene"
)

// hosts lists, for a class, the furniture that one is often built into. Annotators then label the whole and not the part.
var hosts = map[string][]string{
	"door":       {"cabinet", "wardrobe"},
	"counter":    {"cabinet", "bathroom vanity"},
	"mirror":     {"bathroom vanity", "bathroom cabinet", "wardrobe"},
	"dishwasher": {"kitchen cabinet"},
	"oven":       {"kitchen cabinet"},
}

// hosted reports whether the scan lists furniture that one of the class may be built into.
func (x *Index) hosted(s *scene.Scene, class string) bool {
	return hosts[class] != nil && slices.ContainsFunc(s.Objects, func(o scene.Object) bool { return x.mayHost(&o, class) })
}

func (x *Index) mayHost(o *scene.Object, class string) bool {
	is := func(host string) bool { return x.lexicon.IsA(o.Label, host) }
	return slices.ContainsFunc(hosts[class], is) && !is("file cabinet") // it is nothing but drawers
}
