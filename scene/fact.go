package scene

// Fact says that a subject stands in a relation to one anchor, or to two for "between".
// The ids are those of objects in the scene.
type Fact struct {
	SceneID  string `json:"scene_id"`
	Subject  int    `json:"subject"`
	Relation string `json:"relation"`
	Anchors  []int  `json:"anchors"`
}
