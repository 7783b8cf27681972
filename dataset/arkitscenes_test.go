package dataset

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/sceneprobe/sceneprobe/internal/testkit/testenv"
	"github.com/sceneprobe/sceneprobe/scene"
)

const (
	arkitBox     = `{"label":"tv monitor","objectId":42,"segments":{"obb":{"centroid":[100,0,100]},"obbAligned":` + turnedOBB + `}}`
	arkitExample = `{"skipped":false,"data":[` + arkitBox + `]}`
)

func TestARKitScenes(t *testing.T) {
	root := t.TempDir()
	for _, video := range []string{"Training/1/1", "Training/2/2", "Validation/3/3", "Validation/4/4"} {
		write(t, filepath.Join(root, "3dod", video+arkitAnnotation), arkitExample)
	}
	write(t, filepath.Join(root, "3dod/Validation/5/5"+arkitAnnotation), `{"skipped":true,"data":[`+arkitBox+`]}`)
	write(t, filepath.Join(root, "3dod/metadata.csv"), "video_id,visit_id,sky_direction,fold\n1,70.0,Up,Training\n2,70.0,Left,Training\n3,NA,Up,Validation\n4,NA,Up,Validation\n5,,Up,Validation\n")
	d, warnings := mustLoad(t, Options{}, root)
	if len(d.Scenes) != 4 || d.Rooms() != 3 || d.Scene("2").Room != "visit70" || len(d.Splits["train"]) != 2 || !strings.Contains(warnings, "skipped 1 scan with no annotation: 5") {
		t.Errorf("%d scenes of %d rooms, the splits %v, and the warnings %q", len(d.Scenes), d.Rooms(), d.Splits, warnings)
	}
	s, lexicon := d.Scene("1"), scene.DefaultLexicon()
	if o := s.Object(1); o.Box != turnedBounds || lexicon.Class(o.Label) != "tv" || s.Exhaustive() || !s.Covers(lexicon, "couch") || s.Covers(lexicon, "door") {
		t.Errorf("%+v", s)
	}
	annotation := filepath.Join(root, "3dod/Training/2/2"+arkitAnnotation)
	if d, _ := mustLoad(t, Options{}, annotation); d.Scenes[0].Room != "visit70" {
		t.Errorf("named by its file, it is %+v", d.Scenes[0])
	}
	mesh := filepath.Join(root, "3dod/Training/2/2"+arkitMesh)
	write(t, mesh, "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nproperty float z\nend_header\n1 1 0\n")
	if files, err := Locate([]string{root}); err != nil || len(files) != 1 || files["2"][0] != mesh || len(mustMesh(t, mesh).Mesh.Points) != 1 {
		t.Errorf("the meshes are %v, %v", files, err)
	}
	write(t, filepath.Join(root, "3dod/metadata.csv"), "file_name,caption\na.png,a cat\n")
	if d, warnings := mustLoad(t, Options{}, root); d.Rooms() != 4 || !strings.Contains(warnings, "no metadata.csv nearby lists") {
		t.Errorf("beside another table of that name: %d rooms, and the warnings %q", d.Rooms(), warnings)
	}
	write(t, annotation, strings.Replace(arkitExample, "[2,3,1]", "[2,null,1]", 1))
	wantError(t, root, annotation, "entry 1", "axesLengths")
}

func TestRealARKitScenes(t *testing.T) {
	d, _ := mustLoad(t, Options{}, testenv.Data(t, "datasets/arkitscenes"))
	s := d.Scene("40777060")
	if n := lo.CountValuesBy(s.Objects, func(o scene.Object) string { return o.Label }); len(s.Objects) != 33 || n["cabinet"] != 15 || n["chair"] != 4 || n["table"] != 4 || len(s.Classes) != 17 {
		t.Errorf("it holds %v", n)
	}
	first := s.Objects[0]
	wantMillimetres(t, "the centre", first.Oriented.Center, -1.569, 4.152, -0.292)
	wantMillimetres(t, "the size", first.Oriented.Size, 0.719, 0.874, 2.440)
	wantMillimetres(t, "min", first.Min, -2.133, 3.590, -1.511)
	wantMillimetres(t, "max", first.Max, -1.004, 4.713, 0.928)
}
