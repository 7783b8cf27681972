"""Score text pairs with pycocoevalcap, the reference that sceneprobe is tested and timed against.

Usage: python coco.py PAIRS.jsonl [--alone]

Each line has "id", "candidate" and "references". With --alone, a copy of each text follows it
through the tokenizer, so that it cannot see the next. Prints corpus and item scores, times 100.
"""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.cider.cider import Cider
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge
from pycocoevalcap.tokenizer.ptbtokenizer import PTBTokenizer


def ptb(groups: list[list[str]], copies: int) -> dict[int, list[str]]:
    """Tokenize each group of texts in one stream."""
    stream = {
        n: [{"caption": " ".join(line.splitlines())} for text in group for line in [text] * copies]
        for n, group in enumerate(groups)
    }
    return {n: lines[::copies] for n, lines in PTBTokenizer().tokenize(stream).items()}


def evaluate(pairs: list[dict[str, Any]], copies: int) -> dict[str, Any]:
    """Return every metric for the corpus and for each pair."""
    truth = ptb([pair["references"] for pair in pairs], copies)
    said = ptb([[pair["candidate"]] for pair in pairs], copies)
    columns = dict(zip(["bleu_1", "bleu_2", "bleu_3", "bleu_4"], zip(*Bleu().compute_score(truth, said))))
    columns["rouge_l"] = Rouge().compute_score(truth, said)
    columns["meteor"] = Meteor().compute_score(truth, said)
    columns["cider"] = Cider().compute_score(truth, said)
    return {
        "corpus": {key: 100 * float(whole) for key, (whole, _) in columns.items()},
        "items": [{key: 100 * float(each[n]) for key, (_, each) in columns.items()} for n in range(len(pairs))],
    }


if __name__ == "__main__":
    rows = [json.loads(line) for line in Path(sys.argv[1]).read_bytes().splitlines()]
    with redirect_stdout(sys.stderr):
        result = evaluate(rows, 2 if "--alone" in sys.argv else 1)
    json.dump(result, sys.stdout)
