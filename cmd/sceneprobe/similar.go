package main

import (
	"cmp"
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sceneprobe/sceneprobe/internal/lang/vectors"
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
	return vectors.Checked(f.vectors+f.embeddings, load, a.warning), nil
}

func (a *app) embeddingModel(f *similarFlags, m *modelFlags) (func(context.Context, []string) ([][]float64, error), error) {
	name, ok := strings.CutPrefix(f.embeddings, "openai:")
	if !ok {
		return nil, usagef("--embeddings %s names no model; give openai:NAME", f.embeddings)
	}
	embed, err := model.OpenAIEmbeddings(name, model.OpenAIOptions{
		BaseURL: cmp.Or(f.baseURL, m.OpenAI.BaseURL, os.Getenv("OPENAI_BASE_URL")), Key: os.Getenv("OPENAI_API_KEY"),
		Retries: m.OpenAI.Retries, Timeout: m.Process.Timeout, Warn: a.warning,
	})
	if err != nil {
		return nil, usageError{err}
	}
	return embed, nil
}
