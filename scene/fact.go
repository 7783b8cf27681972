package scene

// Fact says that a subject stands in a relation to its anchors, or has an attribute. The ids are
// those of objects in the scene.
//
// Most relations take one anchor, and "between" takes two. A side with one anchor is in the frame of
// someone who looks at the anchor's front; with two, of someone who stands by the first and faces
// the second. An attribute, such as "color", has a Value and no anchor.
type Fact struct {
	SceneID  string `json:"scene_id"`
	Subject  int    `json:"subject"`
	Relation string `json:"relation"`
	Anchors  []int  `json:"anchors"`
	Value    string `json:"value,omitempty"`
}
