"""What `init` and `upgrade` write, and what they leave alone."""

from citeaudit.building import scaffold


def test_init_adds_to_gits_files_and_lists_no_company(tmp_path):
    (tmp_path / ".gitignore").write_text("notes/")
    (tmp_path / ".gitattributes").write_text("*.png binary\n")
    study = scaffold.init(tmp_path)
    assert (tmp_path / ".gitignore").read_text().startswith("notes/\n.env\n")
    assert (tmp_path / ".gitattributes").read_text().startswith("*.png binary\nstock/** -text\n")
    assert len((study.seeds / "companies.csv").read_text().splitlines()) == 1


def test_upgrade_replaces_only_what_was_shipped(tmp_path):
    study = scaffold.init(tmp_path)
    own = ("macros/mine.sql", "tests/dbt/my_test.sql", "models/marts/mine.sql", "seeds/reference/mine.csv")
    for name in (*own, "macros/retired.sql"):
        (tmp_path / name).write_text("kept")
    with (tmp_path / scaffold.SHIPPED_LIST).open("a") as listed:
        listed.write("macros/retired.sql\nstudy.yml\n")
    replaced = scaffold.upgrade(study)
    assert {(tmp_path / name).read_text() for name in own} == {"kept"}
    assert study.settings_file.exists()
    assert [path.is_relative_to(replaced) for path in tmp_path.rglob("retired.sql")] == [True]
    assert "retired" not in (tmp_path / scaffold.SHIPPED_LIST).read_text()
