"""The editor's command line."""

from __future__ import annotations

import argparse

from .._serve import serve

_SAM = "facebook/sam2.1-hiera-tiny"


def _main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m sceneprobe.photos",
        description='An editor of photographs, for sceneprobe probe dialogue --image-editor "exec:%(prog)s".',
    )
    parser.add_argument("--sam", default=_SAM, metavar="NAME", help=f"the model that finds masks; by default {_SAM}")
    parser.add_argument(
        "--inpainter",
        metavar="NAME",
        help="a diffusers inpainting model, on the hub or in a folder; without one, only plain backgrounds are filled",
    )
    parser.add_argument("--size", type=int, default=512, metavar="PIXELS", help="the side that the inpainter paints")
    parser.add_argument("--steps", type=int, default=30, metavar="N", help="the inpainter's denoising steps")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="the seed of the inpainter's noise")
    parser.add_argument("--dtype", choices=("bfloat16", "float16", "float32"), default="float32", help="of both models")
    parser.add_argument("--device", help="such as cpu or cuda:1; by default the first GPU, if there is one")
    args = parser.parse_args()
    if args.steps < 1 or args.size < 8 or args.size % 8:
        parser.error("--steps must be at least 1, and --size a positive multiple of 8")
    try:
        import torch

        from ._classical import Classical
        from ._editor import Editor, Inpainter
        from ._sam import Sam

        device = args.device or ("cuda" if torch.cuda.is_available() else "cpu")
        dtype = getattr(torch, args.dtype)
        inpainter: Inpainter = Classical()
        if args.inpainter:
            from ._diffusion import Diffusion

            inpainter = Diffusion(args.inpainter, device, dtype, size=args.size, steps=args.steps, seed=args.seed)
        editor = Editor(Sam(args.sam, device, dtype), inpainter)
    except ModuleNotFoundError as error:
        raise SystemExit(
            f'{parser.prog}: {error}; install the extra "photos", as in: pip install ".[photos]"'
        ) from error
    except (OSError, ValueError) as error:
        raise SystemExit(f"{parser.prog}: {error}") from error
    serve(editor)


if __name__ == "__main__":
    _main()
