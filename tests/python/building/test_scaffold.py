"""What `init` writes, and what it leaves alone."""

from citeaudit.building import scaffold


def test_init_adds_to_gits_files_and_lists_no_company(tmp_path):
    (tmp_path / ".gitignore").write_text("notes/")
    (tmp_path / ".gitattributes").write_text("*.png binary\n")
    study = scaffold.init(tmp_path)
    assert (tmp_path / ".gitignore").read_text().startswith("notes/\n.env\n")
    assert (tmp_path / ".gitattributes").read_text().startswith("*.png binary\nstock/** -text\n")
    assert len((study.seeds / "companies.csv").read_text().splitlines()) == 1
