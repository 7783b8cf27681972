package scene

import "strings"

// RoomOf returns the room of a scan id. For a ScanNet id that is the part before the first
// underscore, so scene0011_00 and scene0011_01 are one room. Any other id is a room of its own.
func RoomOf(id string) string {
	room, rescan, found := strings.Cut(id, "_")
	number, named := strings.CutPrefix(room, "scene")
	rescan, _, _ = strings.Cut(rescan, "_")
	if found && named && digits(number) && digits(rescan) {
		return room
	}
	return id
}

func digits(s string) bool {
	return s != "" && strings.Trim(s, "0123456789") == ""
}
