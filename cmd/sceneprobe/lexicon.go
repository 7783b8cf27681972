package main

import (
	"github.com/spf13/pflag"

	"github.com/sceneprobe/sceneprobe/scene"
)

// lexiconFlag is --lexicon, for the commands that need to know what labels mean.
type lexiconFlag struct{ paths []string }

func (f *lexiconFlag) register(flags *pflag.FlagSet) {
	flags.StringArrayVar(&f.paths, "lexicon", nil, "a `FILE` of classes and synonyms to add to the built-in lexicon; may be repeated")
}

// load returns the built-in lexicon, extended by the files given.
func (f *lexiconFlag) load() (*scene.Lexicon, error) {
	lexicon := scene.DefaultLexicon()
	for _, path := range f.paths {
		var err error
		if lexicon, err = lexicon.Extend(path); err != nil {
			return nil, err
		}
	}
	return lexicon, nil
}
