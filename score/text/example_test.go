package text_test

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/sceneprobe/sceneprobe/score/text"
)

func ExampleWordF1() {
	fmt.Printf("%.2f\n", text.WordF1("red red box", []string{"lid", "red box"}))
	// Output: 0.80
}

func ExampleRougeL() {
	fmt.Printf("%.4f\n", text.RougeL("under the desk", []string{"under the oak desk", "floor"}))
	// Output: 0.8356
}

func ExampleTokenize() {
	fmt.Println(text.Tokenize("The chairs aren't (all) dark-grey."))
	// Output: the chairs are n't -lrb- all -rrb- dark-grey
}

func ExampleMeteorScore() {
	dir, ok := text.FindMeteor()
	if !ok {
		return
	}
	m, err := text.OpenMeteor(dir, text.MeteorOptions{})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer m.Close()
	fmt.Println(text.MeteorScore(m.Stats("a grey sofa", []string{"gray couch"})))
}

func ExampleBLEUScore() {
	sum := text.BLEUStats("a red box", []string{"a blue box"})
	floats.Add(sum, text.BLEUStats("lamp", []string{"lamp", "desk lamp"}))
	fmt.Printf("%.2f\n", text.BLEUScore(sum, 1))
	// Output: 0.75
}
