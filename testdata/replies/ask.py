"""Ask a small language model made-up questions about made-up rooms, and print its replies as JSON lines.

The prompt never says how to word the answer. Needs torch and transformers.
"""

import argparse
import json
import random
from dataclasses import asdict, dataclass, field

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

THINGS = ["chair", "table", "lamp", "sofa", "bed", "desk", "sink", "shelf", "pillow", "monitor", "door", "towel"]
COLORS = ["brown", "white", "black", "blue"]
REASON = "Think step by step, then give your final answer."


@dataclass
class Question:
    """A question, and the room that the model is told of."""

    room: str
    form: str
    question: str
    choices: list[str] = field(default_factory=list)

    def prompt(self, reason: bool) -> str:
        """Return what the model is shown."""
        options = [f"{letter}. {choice}" for letter, choice in zip("ABCD", self.choices, strict=False)]
        return "\n".join([f"You see a room with {self.room}.", self.question, *options, *([REASON] if reason else [])])


def make_question(rng: random.Random) -> Question:
    """Draw a room and a question about it. Half of the questions have choices."""
    things = rng.sample(THINGS, 4)
    room = ", ".join(f"{rng.choice(['two', 'three', 'four'])} {rng.choice(COLORS)} {thing}s" for thing in things)
    room = room.replace("shelfs", "shelves")
    thing, *others = rng.sample(things, 4)
    return rng.choice(
        [
            Question(room, "choice", f"What is next to the {thing}?", others),
            Question(room, "choice", f"Which color is the {thing}?", rng.sample(COLORS, 4)),
            Question(room, "choice", "Which of these is the largest?", others),
            Question(room, "yes_no", f"Is there a {rng.choice(THINGS)} in the room?"),
            Question(room, "number", f"How many {rng.choice(COLORS)} things are in the room?"),
            Question(room, "text", f"What color is the {thing}?"),
        ]
    )


def main() -> None:
    """Ask one batch of questions."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--count", type=int, default=24)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--reason", action="store_true", help="ask the model to think step by step")
    args = parser.parse_args()

    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    rng = random.Random(args.seed)
    questions = [make_question(rng) for _ in range(args.count)]
    tokenizer = AutoTokenizer.from_pretrained(args.model, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32)
    chats = [[{"role": "user", "content": question.prompt(args.reason)}] for question in questions]
    texts = tokenizer.apply_chat_template(chats, tokenize=False, add_generation_prompt=True)
    batch = tokenizer(texts, return_tensors="pt", padding=True)
    limit = 130 if args.reason else 60
    outputs = model.generate(**batch, max_new_tokens=limit, do_sample=True, temperature=0.7, top_k=40)
    for question, tokens in zip(questions, outputs, strict=True):
        reply = tokenizer.decode(tokens[batch.input_ids.shape[1] :], skip_special_tokens=True)
        print(json.dumps({"source": args.model.split("/")[-1], **asdict(question), "reply": reply}))


if __name__ == "__main__":
    main()
