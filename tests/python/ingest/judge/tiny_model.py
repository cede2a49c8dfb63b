"""A classifier with random weights, small enough to build in a test."""

import string

NLI = ("contradiction", "neutral", "entailment")


def save_tiny_model(folder, labels=NLI, *, seed=0, has_head=True):
    """Each letter is a token, and it reads 256 of them."""
    import torch
    import transformers

    letters = string.ascii_lowercase + string.digits + string.punctuation
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=256,
        initializer_range=0.5,
        id2label=dict(enumerate(labels)),
    )
    torch.manual_seed(seed)
    (transformers.BertForSequenceClassification if has_head else transformers.BertModel)(config).save_pretrained(folder)
    transformers.BertTokenizer(vocab={token: place for place, token in enumerate(tokens)}).save_pretrained(folder)
    return folder
