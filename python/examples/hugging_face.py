"""A Hugging Face text model, which shows what language alone earns on the probes.

    pip install torch transformers
    python hugging_face.py probes.jsonl answers.jsonl --model google/flan-t5-small

With --scenes the prompt holds the scene graph as text. Without, the model never sees the scene.
"""

from __future__ import annotations

import argparse

import torch
from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer

import sceneprobe

QUESTION_TOKENS = 48  # room for the three questions of Q-Probing


class TextModel:
    """Greedy decoding with an encoder-decoder or a decoder-only model."""

    def __init__(self, name: str, max_new_tokens: int) -> None:
        self.max_new_tokens = max_new_tokens
        self.seq2seq = AutoConfig.from_pretrained(name).is_encoder_decoder
        self.tokenizer = AutoTokenizer.from_pretrained(name, padding_side="right" if self.seq2seq else "left")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        loader = AutoModelForSeq2SeqLM if self.seq2seq else AutoModelForCausalLM
        self.model = loader.from_pretrained(name).to("cuda" if torch.cuda.is_available() else "cpu")

    def text(self, request: sceneprobe.Request) -> str:
        if not self.tokenizer.chat_template:
            return "".join(f"{turn.question} {turn.answer}\n" for turn in request.history) + request.prompt
        messages = []
        for turn in request.history:
            messages += [{"role": "user", "content": turn.question}, {"role": "assistant", "content": turn.answer}]
        messages.append({"role": "user", "content": request.prompt})
        return str(self.tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))

    def __call__(self, requests: list[sceneprobe.Request]) -> list[sceneprobe.Reply]:
        texts = [self.text(request) for request in requests]
        inputs = self.tokenizer(
            texts, padding=True, add_special_tokens=not self.tokenizer.chat_template, return_tensors="pt"
        ).to(self.model.device)
        limit = QUESTION_TOKENS if any(request.task == "questions" for request in requests) else self.max_new_tokens
        outputs = self.model.generate(
            **inputs, max_new_tokens=limit, do_sample=False, pad_token_id=self.tokenizer.pad_token_id
        )
        ends = (self.tokenizer.eos_token_id, self.tokenizer.pad_token_id)
        return [
            sceneprobe.Reply(
                self.tokenizer.decode(tokens, skip_special_tokens=True).strip(),
                finish="stop" if tokens[-1] in ends else "length",
            )
            for tokens in outputs[:, 1 if self.seq2seq else inputs["input_ids"].shape[1] :].tolist()
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description="Ask a Hugging Face text model the probes, and score it.")
    parser.add_argument("probes")
    parser.add_argument("answers", help="the file to append to; the same command resumes")
    parser.add_argument("--model", default="google/flan-t5-small", help="a name on the hub, or a folder")
    parser.add_argument("--scenes", action="append", help="an index, whose graphs go into the prompts; may be repeated")
    parser.add_argument("--graph-size", type=int, help="the most bytes of text that describe a scene")
    parser.add_argument("--q-probing", action="store_true", help="in dialogues, write related questions first")
    parser.add_argument("--batch", type=int, default=16)
    parser.add_argument("--max-new-tokens", type=int, default=16)
    args = parser.parse_args()

    model = TextModel(args.model, args.max_new_tokens)
    options = {"scenes": args.scenes, "graph_size": args.graph_size, "q_probing": args.q_probing}
    if args.scenes:
        options["scene_as"] = "graph"
    sceneprobe.run_batches(args.probes, model, args.answers, batch=args.batch, name=args.model, **options)
    print(sceneprobe.command("score", args.probes, args.answers, by="none"))


if __name__ == "__main__":
    main()
