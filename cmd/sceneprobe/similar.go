package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/similar"
	"github.com/sceneprobe/sceneprobe/internal/table"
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

// openSimilar returns the source that the flags name, for the given words. It is nil where they name
// none. The model's flags give the server's address, the retries and the time-out.
func (a *app) openSimilar(ctx context.Context, f *similarFlags, m *modelFlags, words []string) (similar.Source, error) {
	var vectors similar.Vectors
	var err error
	switch {
	case f.vectors != "" && f.embeddings != "":
		return nil, usagef("give --vectors or --embeddings, not both")
	case f.vectors != "":
		vectors, err = similar.ReadVectors(f.vectors, words)
	case f.embeddings != "":
		vectors, err = a.embedWords(ctx, f, m, words)
	default:
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if missing := vectors.Missing(words); len(missing) > 0 {
		a.warn(fmt.Sprintf("%s: no vector for %s, such as %q; they count as far from every other",
			f.vectors+f.embeddings, table.Plural(len(missing), "word"), missing[0]))
	}
	return vectors, nil
}

func (a *app) embedWords(ctx context.Context, f *similarFlags, m *modelFlags, words []string) (similar.Vectors, error) {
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
	return similar.Embed(words, func(batch []string) ([][]float64, error) { return embed(ctx, batch) })
}
