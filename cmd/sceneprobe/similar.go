package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/lang/vectors"
	"github.com/sceneprobe/sceneprobe/internal/output/table"
	"github.com/sceneprobe/sceneprobe/model"
)

// similarFlags say where the likeness of words comes from.
type similarFlags struct{ vectors, embeddings, baseURL string }

func (f *similarFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.vectors, "vectors", "", "take near misses from a GloVe or word2vec text `FILE` (default: from co-occurrence)")
	flags.StringVar(&f.embeddings, "embeddings", "", "take near misses from the embedding model `openai:NAME`")
	flags.StringVar(&f.baseURL, "embeddings-url", "", "the `URL` of the embedding model's server (else --base-url)")
}

// openSimilar returns the source that the flags name, or nil where they name none.
// The model's flags give the server's address, the retries and the time-out.
func (a *app) openSimilar(ctx context.Context, f *similarFlags, m *modelFlags) (vectors.Source, error) {
	load := func(words []string) (vectors.Vectors, error) { return vectors.ReadVectors(f.vectors, words) }
	switch {
	case f.vectors != "" && f.embeddings != "":
		return nil, usagef("give --vectors or --embeddings, not both")
	case f.embeddings != "":
		embed, err := a.embeddingModel(f, m)
		if err != nil {
			return nil, err
		}
		load = func(words []string) (vectors.Vectors, error) {
			return vectors.Embed(words, func(batch []string) ([][]float64, error) { return embed(ctx, batch) })
		}
	case f.vectors == "":
		return nil, nil
	}
	known := 0
	return vectors.OnDemand(func(words []string) (vectors.Vectors, error) {
		vectors, err := load(words)
		switch known += len(vectors); {
		case err != nil:
			return nil, err
		case known == 0:
			return nil, fmt.Errorf("%s: no vector for any of the words, such as %q; give vectors of English words", f.vectors+f.embeddings, words[0])
		}
		if missing := vectors.Missing(words); len(missing) > 0 {
			a.warn(fmt.Sprintf("%s: no vector for %s, such as %q; such a word counts as far from every other",
				f.vectors+f.embeddings, table.Plural(len(missing), "word"), missing[0]))
		}
		return vectors, nil
	}), nil
}

func (a *app) embeddingModel(f *similarFlags, m *modelFlags) (func(context.Context, []string) ([][]float64, error), error) {
	name, ok := strings.CutPrefix(f.embeddings, "openai:")
	if !ok {
		return nil, usagef("--embeddings %s names no model; give openai:NAME", f.embeddings)
	}
	embed, err := model.OpenAIEmbeddings(name, model.OpenAIOptions{
		BaseURL: cmp.Or(f.baseURL, m.endpoint.BaseURL, os.Getenv("OPENAI_BASE_URL")), Key: os.Getenv("OPENAI_API_KEY"),
		Retries: m.endpoint.Retries, Timeout: m.timeout, Warn: func(message string) { a.warn(message) },
	})
	if err != nil {
		return nil, usageError{err}
	}
	return embed, nil
}
