package probes

import (
	"context"
	"fmt"

	"github.com/sceneprobe/sceneprobe/internal/lists"
)

// LanguageModel writes text for the generators that can use one.
type LanguageModel interface {
	// Complete returns one reply for each prompt, in order. A call that failed gives an empty reply;
	// an error means that the model cannot go on.
	Complete(ctx context.Context, prompts []string) ([]string, error)
}

const noReply = "the language model gave no reply"

// complete asks each different prompt once.
func complete(ctx context.Context, m LanguageModel, prompts []string) ([]string, error) {
	at := map[string]int{}
	var unique []string
	for _, prompt := range prompts {
		if _, ok := at[prompt]; !ok {
			at[prompt], unique = len(unique), append(unique, prompt)
		}
	}
	replies, err := m.Complete(ctx, unique)
	if err != nil {
		return nil, err
	}
	if len(replies) != len(unique) {
		return nil, fmt.Errorf("the language model gave %d replies to %d prompts", len(replies), len(unique))
	}
	return lists.Map(prompts, func(prompt string) string { return replies[at[prompt]] }), nil
}
