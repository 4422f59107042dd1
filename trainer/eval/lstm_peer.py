#!/usr/bin/env python3
"""Time PyTorch on the translator's training step, on one core, by processor time.

The network, sampled softmax, batches and optimisers are those of
`go test ./trainer/recipe/translate -run - -bench Training`. LSTMs run padded, which lets PyTorch use
oneDNN's fused kernels, or packed, which wastes no work; in float32 or under bfloat16 autocast.
"""

import argparse
import math
import time
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

WIDTH, HEADS, DROPOUT = 256, 4, 0.1
VOCABULARIES = (10_000, 12_000)
PAIRS, COMMONEST = 320, 400


@dataclass
class Sentences:
    language: Tensor  # [sentences]
    tokens: Tensor  # [sentences, longest], as rows of the embeddings
    lengths: Tensor  # [sentences]

    @property
    def mask(self) -> Tensor:
        return torch.arange(self.tokens.size(1)) < self.lengths[:, None]


def random_sentences(lengths: Tensor) -> Sentences:
    """Tokens follow Zipf's law."""
    language = torch.randint(2, lengths.shape)
    sizes = torch.tensor(VOCABULARIES)[language, None]
    ranks = (sizes ** torch.rand(len(lengths), int(lengths.max()))).long() - 1
    return Sentences(language, ranks + language[:, None] * VOCABULARIES[0], lengths)


def part(sentences: Sentences, rows: Tensor) -> Sentences:
    lengths = sentences.lengths[rows]
    return Sentences(sentences.language[rows], sentences.tokens[rows, : int(lengths.max())], lengths)


class Translator(nn.Module):
    def __init__(self, packed: bool) -> None:
        super().__init__()
        self.packed = packed
        self.embeddings = nn.Parameter(0.04 * torch.randn(sum(VOCABULARIES), WIDTH))
        self.encoder = nn.ModuleList(nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True) for _ in range(2))
        self.decoder = nn.ModuleList(nn.LSTM(WIDTH, WIDTH, batch_first=True) for _ in range(2))
        self.queries = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(2))
        self.contexts = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(2))
        self.memory = nn.Linear(WIDTH, 2 * WIDTH)
        self.feed_forward = nn.Sequential(nn.Linear(WIDTH, 3 * WIDTH), nn.GELU(), nn.Linear(3 * WIDTH, WIDTH), nn.Dropout(DROPOUT))
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(9))

    def recur(self, lstm: nn.Module, x: Tensor, lengths: Tensor, state: tuple[Tensor, ...] | None) -> tuple[Tensor, tuple[Tensor, ...]]:
        if not self.packed:
            return lstm(x, state)
        out, last = lstm(pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False), state)
        return pad_packed_sequence(out, batch_first=True)[0], last

    def forward(self, x: Tensor, source: Sentences, y: Tensor, target: Sentences) -> Tensor:
        """Return what the output layer reads, for each real target token."""
        norms, finals = iter(self.norms), []
        x = functional.dropout(next(norms)(x), DROPOUT)
        for lstm in self.encoder:
            out, last = self.recur(lstm, x, source.lengths, None)
            finals.append(tuple(torch.cat(tuple(s), 1)[None] for s in last))
            x = next(norms)(0.4 * x + out)
        keys, values = (by_head(half) for half in self.memory(x).chunk(2, -1))
        y = functional.dropout(next(norms)(y), DROPOUT)
        for lstm, query, context, final in zip(self.decoder, self.queries, self.contexts, finals, strict=True):
            y = next(norms)(0.4 * y + functional.dropout(self.recur(lstm, y, target.lengths, final)[0], DROPOUT))
            seen = functional.scaled_dot_product_attention(by_head(query(y)), keys, values, source.mask[:, None, None])
            y = next(norms)(y + context(seen.transpose(1, 2).flatten(2)))
        y = y[target.mask]
        return next(norms)(y + self.feed_forward(y))

    def loss(self, source: Sentences, target: Sentences, buckets: int) -> Tensor:
        rank = torch.cat([torch.arange(size) for size in VOCABULARIES])
        chance = (COMMONEST / (rank + 1)).clamp(max=1)
        chance[source.tokens[source.mask]] = chance[target.tokens[target.mask]] = 1
        sampled = torch.rand(len(chance)) < chance
        place = (sampled.cumsum(0) - 1).clamp(min=0)
        vectors, offsets = functional.embedding(sampled.nonzero()[:, 0], self.embeddings), -chance[sampled].log()
        outputs, wanted = [], []
        for rows in (source.lengths + target.lengths).argsort().chunk(buckets):
            s, t = part(source, rows), part(target, rows)
            x, y = functional.embedding(place[s.tokens], vectors), functional.embedding(place[t.tokens.roll(1, 1)], vectors)
            outputs.append(self(x, s, y, t))
            wanted.append(place[t.tokens[t.mask]])
        output, classes = torch.cat(outputs), torch.cat(wanted)
        boundary = int(sampled[: VOCABULARIES[0]].sum())
        total = torch.zeros(())
        for first, end in ((0, boundary), (boundary, len(vectors))):
            rows = (first <= classes) & (classes < end)
            logits = functional.linear(output[rows], vectors[first:end], offsets[first:end])
            total = total + functional.cross_entropy(logits, classes[rows] - first, reduction="sum")
        return total / len(classes)


def by_head(x: Tensor) -> Tensor:
    return x.unflatten(-1, (HEADS, -1)).transpose(1, 2)


def measure(packed: bool, bfloat16: bool, buckets: int, seconds: float) -> float:
    """Return target tokens a second."""
    model = Translator(packed)
    matrices = [p for p in model.parameters() if p.dim() == 2 and p is not model.embeddings]
    others = [p for p in model.parameters() if p.dim() == 1] + [model.embeddings]
    solvers = [torch.optim.Muon(matrices, lr=5e-4, adjust_lr_fn="match_rms_adamw"), torch.optim.AdamW(others, lr=5e-4, fused=True)]

    def step() -> int:
        source, target = (random_sentences(torch.randint(5, 16, (PAIRS,)) + end_mark) for end_mark in (0, 1))
        model.zero_grad()
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat16):
            loss = model.loss(source, target, buckets)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1)
        for solver in solvers:
            solver.step()
        assert math.isfinite(loss.item())
        return int(target.lengths.sum())

    for _ in range(3):
        step()
    start, tokens = time.process_time(), 0
    while time.process_time() - start < seconds:
        tokens += step()
    return tokens / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=4, help="how long to time each setting")
    parser.add_argument("--buckets", type=int, default=1, help="split each batch by length, so that less of it is padding")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(1)
    weights = sum(p.numel() for p in Translator(False).parameters())
    print(f"PyTorch {torch.__version__}, {weights / 1e6:.2f}M weights")
    for packed in (False, True):
        for bfloat16 in (False, True):
            speed = measure(packed, bfloat16, args.buckets, args.seconds)
            print(f"{'packed' if packed else 'padded'} {'bfloat16' if bfloat16 else 'float32 '} {speed:6.0f} target tokens a second", flush=True)


if __name__ == "__main__":
    main()
