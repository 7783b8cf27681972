package fingerprint

import (
	"reflect"
	"slices"
	"testing"

	"github.com/sceneprobe/sceneprobe/record"
	"github.com/sceneprobe/sceneprobe/scene"
)

// eachChange changes every value within v in turn, filling in what is empty, and names each change.
func eachChange(v reflect.Value, path string, changed func(path string)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			eachChange(v.Field(i), path+"."+v.Type().Field(i).Name, changed)
		}
		return
	case reflect.Array:
		for i := range v.Len() {
			eachChange(v.Index(i), path, changed)
		}
		return
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		changed(path)
		eachChange(v.Elem(), path, changed)
		return
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		changed(path)
		eachChange(v.Index(0), path, changed)
		return
	case reflect.Map:
		v.Set(reflect.ValueOf(map[string]string{"type": "color"}))
	case reflect.String:
		v.SetString(path)
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
	changed(path)
}

func TestEveryFieldOfASceneCounts(t *testing.T) {
	scenes := make([]scene.Scene, 1)
	last := Scenes(scenes)
	eachChange(reflect.ValueOf(&scenes[0]).Elem(), "", func(path string) {
		if Scenes(scenes) == last {
			t.Errorf("%s is not in the hash", path)
		}
		last = Scenes(scenes)
	})
}

func TestEveryFieldOfAProbeCounts(t *testing.T) {
	// A source's id only serves to join answers, and the signature names the benchmark and the seed itself.
	// No number depends on the source's pose, or on how the viewpoint was found.
	elsewhere := []string{".SourceID", ".Benchmark", ".Seed", ".Viewpoint.Estimated", ".SourcePose", ".SourcePose.Position", ".SourcePose.Rotation"}
	probes := make([]record.Probe, 1)
	hash := func() string { return record.Hash(probes) + Design(probes) }
	last := hash()
	eachChange(reflect.ValueOf(&probes[0]).Elem(), "", func(path string) {
		if (hash() == last) != slices.Contains(elsewhere, path) {
			t.Errorf("%s: the hash went from %s to %s", path, last, hash())
		}
		last = hash()
	})
}

func TestOrderAndDefaultsDoNotCount(t *testing.T) {
	bed, lamp := scene.Object{ID: 1, Label: "bed"}, scene.Object{ID: 2, Label: "lamp"}
	a := []scene.Scene{{ID: "scene0001_00", Objects: []scene.Object{bed, lamp}}, {ID: "loft"}}
	b := []scene.Scene{{ID: "loft", Vocabulary: scene.Raw}, {ID: "scene0001_00", Room: "scene0001", Objects: []scene.Object{lamp, bed}}}
	if Scenes(a) != Scenes(b) {
		t.Error("the same scenes have two hashes")
	}
	p := []record.Probe{{ID: "a", SceneID: "loft"}, {ID: "b"}}
	q := []record.Probe{{ID: "b", Tags: map[string]string{}}, {ID: "a", SceneID: "loft", Room: "loft"}}
	if Design(p) != Design(q) {
		t.Error("the same probes have two hashes")
	}
}
