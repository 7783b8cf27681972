package model

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestEmbeddingsRetryAndKeepTheKey(t *testing.T) {
	const key = "a-made-up-key"
	var calls atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		switch {
		case r.URL.Path != "/v1/embeddings" || r.Header.Get("Authorization") != "Bearer "+key:
			http.NotFound(w, r)
		case strings.Contains(string(body), "refused"):
			http.Error(w, "bad request from "+key, http.StatusBadRequest)
		case calls.Add(1) == 1:
			http.Error(w, "busy", http.StatusTooManyRequests)
		default:
			fmt.Fprint(w, `{"data":[{"index":1,"embedding":[3,4]},{"index":0,"embedding":[1,2]}]}`)
		}
	}))
	defer server.Close()
	embed, err := OpenAIEmbeddings("e", OpenAIOptions{BaseURL: server.URL + "/v1/embeddings", Key: key, Retries: 1, Backoff: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	if vectors, err := embed(t.Context(), []string{"a", "b"}); err != nil || fmt.Sprint(vectors) != "[[1 2] [3 4]]" {
		t.Errorf("got %v, %v", vectors, err)
	}
	for text, want := range map[string]string{"refused": "bad request from [key]", "alone": "not an embedding for each text"} {
		if _, err := embed(t.Context(), []string{text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := OpenAIEmbeddings("e", OpenAIOptions{}); err == nil {
		t.Error("an endpoint without an address was accepted")
	}
}
