package model

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/sceneprobe/sceneprobe/record"
)

// OpenAIEmbeddings returns a function that gives each text's embedding by the named model of an
// OpenAI-compatible server, in one request. It retries and guards the key as [OpenAI] does.
func OpenAIEmbeddings(name string, o OpenAIOptions) (func(ctx context.Context, texts []string) ([][]float64, error), error) {
	m, err := newOpenAI(name, o)
	if err != nil {
		return nil, err
	}
	m.base.Path = strings.TrimSuffix(m.base.Path, "embeddings/")
	return m.embed, nil
}

func (m *openAI) embed(ctx context.Context, texts []string) (vectors [][]float64, err error) {
	outcome, err := m.persist(ctx, func() (none record.Answer, _ *attemptFailure) {
		reply, err := m.post(ctx, "embeddings", map[string]any{"model": m.name, "input": texts, "encoding_format": "float"})
		if err != nil {
			return none, m.connectionFailure(err)
		}
		m.reached.Store(true)
		if reply.status/100 != 2 {
			return none, m.statusFailure(reply)
		}
		if vectors = readEmbeddings(reply.body, len(texts)); vectors == nil {
			return none, &attemptFailure{remedy: retry, problem: "not an embedding for each text: " + m.serverWords(reply.body)}
		}
		return none, nil
	})
	if err == nil && outcome.Error != "" {
		err = m.stop(outcome.Error + "; check that the model makes embeddings")
	}
	return vectors, err
}

// readEmbeddings returns the vectors in the order of their texts, or nil unless each text has one.
func readEmbeddings(body []byte, texts int) [][]float64 {
	var reply struct {
		Data []struct {
			Index     *int
			Embedding []float64
		}
	}
	if json.Unmarshal(body, &reply) != nil || len(reply.Data) != texts {
		return nil
	}
	vectors := make([][]float64, texts)
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		if i < 0 || i >= texts || vectors[i] != nil || len(item.Embedding) == 0 {
			return nil
		}
		vectors[i] = item.Embedding
	}
	return vectors
}
