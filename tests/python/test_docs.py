from docs import metric_table


def test_the_metric_table_is_the_seeds():
    page = metric_table.METHOD.read_text(encoding="utf-8")
    assert page == metric_table.with_current_table(page), "Run `make metric-table`."
