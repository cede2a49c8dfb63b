"""Mistakes in study.yml."""

import pytest

from citeaudit.core.errors import UserError
from citeaudit.core.settings import load_settings


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max_cost_uds: 3", "unknown key `max_cost_uds`. Did you mean `max_cost_usd`"),
        ("fetch: {concurency: 3}", "`fetch`: unknown key `concurency`. Did you mean `concurrency`"),
        ("engines: [{provider: nope, model: m}]", "no provider is called `nope`"),
        ("title: a\ntitle: b", "line 2: `title` is given twice"),
        ("fetch:\n\tconcurrency: 3", "line 2"),
    ],
)
def test_a_mistake_in_study_yml_is_named(lab, text, message):
    lab.study.settings_file.write_text(text)
    with pytest.raises(UserError, match=f"study.yml.*{message}"):
        load_settings(lab.study)
