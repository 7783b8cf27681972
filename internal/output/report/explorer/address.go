package explorer

import (
	"html/template"
	"net/url"

	"github.com/samber/lo"
)

// Filter chooses failures as the list's menus do. An empty field chooses all.
type Filter struct{ Set, Model, Ability, Type, Class string }

// Address returns a link, within the page, to the failures that pass the filter. The script's address.js reads it.
func (f Filter) Address() template.URL {
	query := url.Values{}
	for name, value := range lo.OmitByValues(map[string]string{"set": f.Set, "model": f.Model, "ability": f.Ability, "type": f.Type, "class": f.Class}, []string{""}) {
		query.Set(name, value)
	}
	return template.URL("#failures?" + query.Encode())
}
