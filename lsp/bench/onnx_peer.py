#!/usr/bin/env python3
"""Time ONNX Runtime's int8 inference of a pretrained encoder, for BenchmarkEncoder.

Arguments: the model's name and a number of threads. Each line of input is a JSON list of sentences,
and is answered by the seconds that encoding them took. Tokenising is not timed.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import torch  # before onnxruntime, which would load an older libstdc++
import onnxruntime
from onnxruntime.quantization import QuantType, quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from transformers import AutoModel, AutoTokenizer

INPUTS = ["input_ids", "attention_mask"]
BATCH = 32


class States(torch.nn.Module):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(name)

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        return self.encoder(input_ids=input_ids, attention_mask=attention_mask)[0]


def start(name: str, threads: int, folder: Path) -> onnxruntime.InferenceSession:
    """Export the model, fuse its attention and norms, and round it to int8."""
    exported, rounded = str(folder / "float.onnx"), str(folder / "int8.onnx")
    example = (torch.full((2, 4), 5), torch.tensor([[1, 1, 1, 1], [1, 1, 0, 0]]))
    shapes = dict.fromkeys(INPUTS, {0: "sentences", 1: "pieces"})
    torch.onnx.export(States(name).eval(), example, exported, input_names=INPUTS, dynamic_axes=shapes, dynamo=False)
    optimize_model(exported, opt_level=0).save_model_to_file(exported)
    quantize_dynamic(exported, rounded, weight_type=QuantType.QInt8, extra_options={"DefaultTensorType": 1})
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle threads must not spin while it is the other side's turn.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(rounded, options)


def main() -> None:
    name, threads = sys.argv[1], int(sys.argv[2])
    replies, sys.stdout = sys.stdout, sys.stderr
    tokenizer = AutoTokenizer.from_pretrained(name)
    with tempfile.TemporaryDirectory() as folder:
        session = start(name, threads, Path(folder))
    kinds = {i.name: i.type.removeprefix("tensor(").removesuffix(")") for i in session.get_inputs()}
    for line in sys.stdin:
        # Sorted by length, a batch needs little padding.
        sentences = sorted(json.loads(line), key=lambda sentence: len(tokenizer.tokenize(sentence)))
        seconds = 0.0
        for first in range(0, len(sentences), BATCH):
            pieces = tokenizer(sentences[first : first + BATCH], padding=True, truncation=True, return_tensors="np")
            feed = {key: pieces[key].astype(kind) for key, kind in kinds.items()}
            began = time.perf_counter()
            session.run(None, feed)
            seconds += time.perf_counter() - began
        print(seconds, file=replies, flush=True)


if __name__ == "__main__":
    main()
