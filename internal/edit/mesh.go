package edit

import "github.com/sceneprobe/sceneprobe/scene"

type scanCache struct{}

func (st *Studio) editMesh(s *scene.Scene, e Edit) (*Draft, error) {
	return editBoxes(s, s.Object(e.Object), e, st.options.Lexicon)
}
