import pytest

from citeaudit.core import files
from citeaudit.core.errors import UserError


def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (real := tmp_path / "real.html").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link.html").symlink_to(real)
    files.write_text(link, "new")
    assert (real.read_text(), real.stat().st_mode & 0o777, link.is_symlink()) == ("new", 0o640, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link.html", "real.html"]


def test_an_interrupted_folder_does_not_appear(tmp_path):
    with pytest.raises(KeyboardInterrupt), files.whole(tmp_path / "export") as draft:
        draft.mkdir()
        (draft / "a.csv").write_text("a")
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


def test_a_folder_keeps_its_other_files_and_takes_all_new_ones_or_none(tmp_path):
    def write(*names):
        with files.whole(tmp_path) as draft:
            draft.mkdir()
            for name in names:
                (draft / name).write_text("new")

    (tmp_path / "a.csv").write_text("old")
    (tmp_path / "notes").mkdir()
    with pytest.raises(UserError, match="notes is a folder already"):
        write("a.csv", "notes")
    assert (tmp_path / "a.csv").read_text() == "old"
    write("a.csv", "b.csv")
    assert (tmp_path / "a.csv").read_text() == "new"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.csv", "notes"]
