"""A sequence classifier from Hugging Face. Importing this module takes seconds, and needs the `local` extra."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from citeaudit.core import terminal
from citeaudit.core.errors import UserError

_SUPPORT_LABELS = re.compile(r"(?i)entail(ment|ed|s)?|support(ed|s)?|consistent|factual|faithful|grounded|attributable")
_UNNAMED_LABEL = re.compile(r"(?i)(label_)?[01]")
_MAX_TOKENS = 512
_BATCH_TOKENS = 1024


class Classifier:
    def __init__(self, source: str | Path, supported_label: str | None = None) -> None:
        transformers.logging.set_verbosity_error()
        self._tokenizer, self._model = _load(source)
        config = self._model.config
        self._label = supported_index(str(source), config.id2label, supported_label)
        positions = getattr(config, "max_position_embeddings", None) or _MAX_TOKENS
        self._max_tokens = min(_MAX_TOKENS, self._tokenizer.model_max_length, positions)
        self._can_pad = None not in (self._tokenizer.pad_token_id, config.pad_token_id)

    def encode(self, claim: str, evidence: str) -> Mapping[str, list[int]] | None:
        """Cuts the evidence to fit. None if the claim alone leaves it next to no room."""
        room = self._max_tokens - len(self._tokenizer("", claim, split_special_tokens=True)["input_ids"])
        if room < self._max_tokens // 8:
            return None
        # Without split_special_tokens, a page that says "[SEP]" could end its own evidence.
        encoded: Mapping[str, list[int]] = self._tokenizer(
            evidence, claim, truncation="only_first", max_length=self._max_tokens, split_special_tokens=True
        )
        return encoded

    def score(self, encoded: Mapping[str, Mapping[str, list[int]]]) -> Iterator[dict[str, float]]:
        """Yields each batch's probabilities of support, under the keys of `encoded`."""
        lengths = {key: len(tokens["input_ids"]) for key, tokens in encoded.items()}
        for keys in batches(lengths, _BATCH_TOKENS if self._can_pad else 0):
            inputs = self._tokenizer.pad([encoded[key] for key in keys], padding=self._can_pad, return_tensors="pt")
            with torch.inference_mode():
                logits = self._model(**inputs).logits
            chances = logits.softmax(dim=1) if logits.shape[1] > 1 else logits.sigmoid()
            yield dict(zip(keys, chances[:, self._label].tolist(), strict=True))


def batches(lengths: Mapping[str, int], tokens: int) -> Iterator[Sequence[str]]:
    """Groups inputs of like length, since each is padded to the longest of its batch."""
    keys = sorted(lengths, key=lengths.__getitem__, reverse=True)
    while keys:
        size = max(1, tokens // lengths[keys[0]])
        yield keys[:size]
        del keys[:size]


def supported_index(model: str, labels: Mapping[int, str], chosen: str | None) -> int:
    """Which of the model's outputs means that the evidence supports the claim."""
    found = [
        index
        for index, label in labels.items()
        if (str(label).lower() == chosen.lower() if chosen else _SUPPORT_LABELS.fullmatch(str(label)))
    ]
    if len(found) == 1:
        return found[0]
    if not chosen and len(labels) == 2 and all(_UNNAMED_LABEL.fullmatch(str(label)) for label in labels.values()):
        terminal.warn(
            f"{model} does not name its two labels, so {labels[1]} is taken to mean supported, as is usual for a fact"
            " checker. To choose, set this judge's `supported_label` in study.yml."
        )
        return 1
    raise UserError(
        f"Cannot tell which label of {model} means supported. Set this judge's `supported_label` in study.yml to one"
        f" of {', '.join(map(str, labels.values()))}, or use an entailment model."
    )


def _load(source: str | Path) -> tuple[Any, Any]:
    """A copy on this machine comes first, so that judging works offline, and the model stays as it was."""
    transformers.logging.disable_progress_bar()
    try:
        return _read(source, is_offline=True)
    except UserError:
        raise
    except Exception as error:
        if isinstance(source, Path):
            raise UserError(
                f"Cannot load the model in {source}: {_cause(error)}. `model` takes a folder in which a sequence"
                " classifier and its tokenizer were saved."
            ) from None
    terminal.note(f"Downloading {source} from Hugging Face. This is done once.")
    if terminal.err.is_terminal:
        transformers.logging.enable_progress_bar()
    try:
        return _read(source, is_offline=False)
    except UserError:
        raise
    # The hub, the file formats and each architecture all raise errors of their own.
    except Exception as error:
        raise UserError(
            f"Cannot load the model {source}: {_cause(error)}. Check its name and your connection, or set `model` to a"
            " folder that holds it."
        ) from None


def _read(source: str | Path, *, is_offline: bool) -> tuple[Any, Any]:
    options = {"trust_remote_code": False, "local_files_only": is_offline}
    # Many are saved in half precision, which is slow on a CPU.
    model, loading = transformers.AutoModelForSequenceClassification.from_pretrained(
        source, dtype=torch.float32, output_loading_info=True, **options
    )
    # transformers would fill in what is missing at random, and the scores would be noise.
    if loading["missing_keys"]:
        raise UserError(f"{source} was not trained to classify sequences. Set `model` to an entailment model.")
    tokenizer = transformers.AutoTokenizer.from_pretrained(source, **options)
    # Where a tokenizer's files are missing, transformers makes one that knows no words.
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise OSError("its tokenizer is missing")
    return tokenizer, model.eval()


def _cause(error: Exception) -> str:
    if "trust_remote_code" in str(error):
        return "it needs code of its own, which citeaudit does not run"
    return re.split(r"\.\s|\n", str(error).strip())[0].rstrip(".")[:200] or type(error).__name__
