"""A state whose small files are damaged is refused, with or without the checksums that older releases did not write."""
import pytest

from harness import Repository
from pipeline_helpers import ADA, IVO, MARA, files_in

DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "missing": lambda path: path.unlink(),
    "line end": lambda path: path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:-1])),
    "mid-line": lambda path: path.write_bytes(path.read_bytes()[:-5]),
}


@pytest.fixture
def repo(tmp_path, mill):
    repo = Repository(tmp_path / "acme+widgets")
    for author in (ADA, IVO, MARA, "dependabot[bot] <1+dependabot[bot]@users.noreply.github.com>"):
        repo.commit(author=author)
    mill.run(repo.path)
    return repo


def assert_refused(mill, repo, name):
    before = files_in(mill.out / "runs")
    for result in (mill.run(repo.path, expect=1), mill.skillmill("forget", "ada@okafor.example", expect=1)):
        assert name in result.message and "damaged" in result.message and "backup" in result.message
    assert files_in(mill.out / "runs") == before


@pytest.mark.parametrize("has_checksums", [True, False])
@pytest.mark.parametrize("name", ["ledger.ndjson", "digests"])
def test_a_cut_file_is_refused_until_it_is_restored(repo, mill, name, has_checksums):
    path, ids = mill.state / "current" / name, mill.ids()
    whole = path.read_bytes()
    if not has_checksums:
        (mill.state / "current/checksums").unlink()
    for damage in DAMAGE.values():
        damage(path)
        assert_refused(mill, repo, name)
        path.write_bytes(whole)
    mill.run(repo.path)
    assert mill.ids() == ids and mill.changes() == []


@pytest.mark.parametrize("name,damage", [("current/origins", "empty"), ("current/output", "mid-line"),
                                         ("current/lineage.ndjson", "missing"), ("current/checksums", "line end"),
                                         ("current/checksums", "empty"), ("current", "missing"),
                                         ("current/ledger.ndjson", "mid-line"), ("forgotten", "missing")])
def test_damage_is_refused_until_it_is_accepted(repo, mill, name, damage):
    mill.run(repo.path)
    mill.skillmill("forget", "mara@quillon.example")
    DAMAGE[damage](mill.state / name)
    assert_refused(mill, repo, name)
    (mill.state / "accept-damage").touch()
    mill.run(repo.path)
    mill.run(repo.path)
    assert not (mill.state / "accept-damage").exists() and mill.changes() == []
