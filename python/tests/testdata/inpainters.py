"""Try both inpainters. The diffusion pipeline is tiny and untrained, so this shows only that it runs."""

import json
import string
import subprocess
import sys
from pathlib import Path

import diffusers
import numpy as np
import torch
import transformers
from PIL import Image

from sceneprobe.photos._checks import Refusal
from sceneprobe.photos._classical import Classical
from sceneprobe.photos._diffusion import Diffusion
from sceneprobe.photos._pixels import Box, filled, grow, read

folder = Path(sys.argv[1])
torch.manual_seed(0)
words = ["<|startoftext|>", "<|endoftext|>", *(c + end for c in string.ascii_lowercase for end in ("", "</w>"))]
text = transformers.CLIPTextConfig(
    vocab_size=len(words),
    hidden_size=8,
    intermediate_size=8,
    num_hidden_layers=1,
    num_attention_heads=1,
    bos_token_id=0,
    eos_token_id=1,
)
diffusers.StableDiffusionInpaintPipeline(
    vae=diffusers.AutoencoderKL(block_out_channels=[8], norm_num_groups=4),
    text_encoder=transformers.CLIPTextModel(text),
    tokenizer=transformers.CLIPTokenizer(vocab={w: i for i, w in enumerate(words)}, merges=[], model_max_length=77),
    unet=diffusers.UNet2DConditionModel(
        sample_size=32,
        in_channels=9,
        block_out_channels=[8, 8],
        norm_num_groups=4,
        layers_per_block=1,
        down_block_types=["DownBlock2D", "CrossAttnDownBlock2D"],
        up_block_types=["CrossAttnUpBlock2D", "UpBlock2D"],
        cross_attention_dim=8,
        attention_head_dim=2,
    ),
    scheduler=diffusers.DDIMScheduler(steps_offset=1, clip_sample=False),
    safety_checker=None,
    feature_extractor=None,
    requires_safety_checker=False,
).save_pretrained(folder / "tiny")

noise = np.random.default_rng(0)
wall = noise.integers(147, 153, (100, 140, 3), np.uint8)
box = Box(40, 20, 90, 70)
mug = filled(box, wall)
picture, hole = np.where(mug[..., None], np.uint8([190, 34, 36]), wall), grow(mug, 3)

diffusion = Diffusion(str(folder / "tiny"), "cpu", torch.float32, size=32, steps=2, seed=0)
for inpainter in (diffusion, Classical()):
    erased = inpainter.erase(picture, hole, hole, "mug")
    assert (erased[~hole] == picture[~hole]).all()
    assert (erased[mug] != picture[mug]).any(axis=1).all()
    assert (inpainter.erase(picture, hole, hole, "mug") == erased).all(), "a second try differs"
assert np.abs(erased.astype(int) - wall).max() < 12
try:
    Classical().erase(noise.integers(0, 256, wall.shape, np.uint8), hole, hole, "mug")
    sys.exit("a busy background was filled")
except Refusal:
    pass

# The whole program, with the pipeline and SAM loaded by name.
Image.fromarray(picture).save(folder / "red.png")
Image.fromarray(picture[..., ::-1]).save(folder / "blue.png")
place = {"box": box, "size": [140, 100]}
edit = place | {"image": "red.png", "mask": "mask.png", "old": "mug", "new": "vase"}
edit["donors"] = [place | {"image": "blue.png"}]
requests = "".join(
    json.dumps({"id": op, "question": "", "prompt": "", "edit": edit | {"op": op, "output": f"{op}.png"}}) + "\n"
    for op in ("remove", "swap")
)
command = [sys.executable, "-m", "sceneprobe.photos", "--inpainter", "tiny", "--size", "32", "--steps", "2"]
replies = subprocess.check_output(command, input=requests, text=True, cwd=folder)
assert [json.loads(line).get("answer") for line in replies.strip().splitlines()] == ["done", "done"], replies
removed, swapped = read(folder / "remove.png"), read(folder / "swap.png")
assert (removed[~grow(mug, 8)] == picture[~grow(mug, 8)]).all()
assert swapped[45, 65, 2] > 150 > swapped[45, 65, 0]
