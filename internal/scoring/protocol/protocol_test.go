package protocol

import "testing"

func TestCleanAnswer(t *testing.T) {
	for in, want := range map[string]string{
		"  The  Brown .":            "brown ",
		"3.5 a/b ç’":                "35 ab ",
		"letf of a TV, 2 o'  clock": "left of TV, two o'clock",
		"20 21 23 007 none":         "twenty 21 twenty-three 007 zero",
		"chair2 chair22 3d2 tv2":    "chair chair22 3d2 tv",
		"a a an the 40 a":           "a the 40 a",
		"sofa bed; backwards":       "sofa bed backward",
	} {
		if got := cleanAnswer(in); got != want {
			t.Errorf("%q: got %q, want %q", in, got, want)
		}
	}
}

func TestMatches(t *testing.T) {
	exact, refined, none := Match{true, true}, Match{false, true}, Match{}
	for _, c := range []struct {
		protocol, benchmark, reply string
		references                 []string
		want                       Match
	}{
		{"default", "", "The Two chairs.", []string{"sofa", "2 chairs"}, Match{Exact: true}},
		{"default", "", "...", []string{"?"}, none},
		{"scanqa", "", "Teal", []string{"teal"}, none},
		{"3d-llm", "", "<pad> red, teal\nmore</s>", []string{"red teal"}, Match{Exact: true}},
		{"video-3d-llm", "", "teal.", []string{"teal"}, none},
		{"video-3d-llm", "sqa3d", "2.", []string{"two"}, Match{Exact: true}},
		{"leo", "", "teal", []string{"dark teal", "teal"}, refined},
		{"leo", "", "ten", []string{"kitten"}, refined},
		{"leo", "", "", []string{"teal"}, refined},
		{"llava-3d", "", "Teal.", []string{"dark teal", "teal"}, exact},
		{"llava-3d", "", "None.", []string{"0"}, exact},
		{"llava-3d", "sqa3d", "", []string{"teal"}, refined},
		{"chat-scene", "", "Teal.", []string{"dark teal", "teal"}, exact},
		{"chat-scene", "", "", []string{"teal"}, none},
		{"chat-scene", "", "2", []string{"2"}, none},
		{"chat-scene", "sqa3d", "2", []string{"2"}, exact},
	} {
		p, err := Named(c.protocol, c.benchmark)
		if err != nil {
			t.Fatal(err)
		}
		if got := p.Match(c.reply, c.references); got != c.want {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
