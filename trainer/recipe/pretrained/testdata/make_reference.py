"""Write a tiny random RoBERTa, and what the transformers library makes of some sentences with it.

    make_reference.py FOLDER [HUB_NAME]

With a name, it saves that model instead, for: TENSAKU_REFERENCE=FOLDER go test ./trainer/recipe/pretrained
"""

import json
import sys
from pathlib import Path

import tokenizers
import torch
import transformers

SENTENCES = [
    "We'd discussed the plan at 10:30, and it's (still) \"open\".",
    "  Two  spaces,\ta tab\nand a line   ",
    "Naïve café owners in 東京 paid €3.50 😀 each... didn't they?!",
    "I'LL re-read O'Neill's 1st draft_v2 -- twice.",
    "The owners discussed the plan, and then the other owners read the plan.",
]


def tiny(folder: Path) -> None:
    bpe = tokenizers.ByteLevelBPETokenizer()
    bpe.train_from_iterator(SENTENCES, vocab_size=330, min_frequency=1, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    bpe.save_model(str(folder))
    torch.manual_seed(0)
    config = transformers.RobertaConfig(
        vocab_size=bpe.get_vocab_size(), hidden_size=16, num_hidden_layers=2, num_attention_heads=2,
        intermediate_size=24, max_position_embeddings=82, type_vocab_size=1, layer_norm_eps=1e-5,
    )
    model = transformers.RobertaForMaskedLM(config)
    for name, parameter in model.named_parameters():
        torch.nn.init.normal_(parameter, float(name.endswith("orm.weight")), 0.3)
    model.save_pretrained(folder)


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    if len(sys.argv) > 2:
        import huggingface_hub

        huggingface_hub.snapshot_download(sys.argv[2], local_dir=folder, allow_patterns=["config.json", "vocab.json", "merges.txt", "model.safetensors"])
    else:
        tiny(folder)
    bpe = tokenizers.ByteLevelBPETokenizer(str(folder / "vocab.json"), str(folder / "merges.txt"))
    model = transformers.RobertaModel.from_pretrained(folder, add_pooling_layer=False).eval()
    cases = []
    for text in SENTENCES:
        ids = [0, *bpe.encode(text).ids, 2]
        with torch.no_grad():
            states = model(torch.tensor([ids])).last_hidden_state[0]
        cases.append({"text": text, "ids": ids, "states": [round(x, 4) for x in states[:, :4].flatten().tolist()]})
    (folder / "reference.json").write_text("[\n" + ",\n".join(json.dumps(case) for case in cases) + "\n]\n")


if __name__ == "__main__":
    main()
