package score

import "github.com/sceneprobe/sceneprobe/internal/scoring/reply"

// captionForm reads a reply as the description of one object. The box that the model found for it comes beside the reply.
var captionForm = &form{
	read: func(it *item) (string, string) { return reply.Plain(it.final), "" },
}

// readBox notes where a caption's answer says that its object is. Several boxes are a hedge, and say nothing.
func (it *item) readBox() {
	found, rule := reply.Boxes(it.reply.Box, it.run.Boxes != nil)
	if it.place.unread = rule != "" || found.Len() > 1; !it.place.unread {
		it.place.said = found
	}
}
