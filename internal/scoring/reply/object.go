package reply

import (
	"regexp"
	"strconv"
)

var signedNumber = regexp.MustCompile(`(?:^-)?\d+(?:\.\d+)?`)

// ObjectID returns the one object that a reply names by number, as in "27" or "<OBJ027>". Several name none.
func ObjectID(text string) string {
	id := ""
	for _, found := range signedNumber.FindAllString(text, -1) {
		n, _ := strconv.ParseFloat(found, 64) // one out of range is infinite, and no object's
		if found = strconv.FormatFloat(n, 'f', -1, 64); id != "" && found != id {
			return ""
		}
		id = found
	}
	return id
}
