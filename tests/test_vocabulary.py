"""What a word, a parent and a repository's kind may say of a person's skills."""
import pytest

from harness import as_bytes, chain, commit_record, records, run, skills_of

ADA = "Ada Okafor <ada@okafor.example>"


def skills(path="src/main.py", language="Python", subject="Change", imports=(), **facts):
    head = {"type": "repo", "source": "git", "repo": "acme/widgets", **facts}
    file = {"path": path, "language": language, "added": 60, "deleted": 0, "status": "added", "imports": list(imports)}
    return skills_of(records(chain(as_bytes([head, commit_record(1, ADA, files=[file], subject=subject)])))[0])


@pytest.mark.parametrize("skill, change, its_field", [
    ("mlir", {"subject": "Add hadamard() to linalg"}, {"uses": ["lang:MLIR"]}),
    ("code-generation", {"path": "graphql/codegen/types.py"}, {"folders": ["compiler"]}),
    ("jit", {"subject": "Add JIT provisioning of users"}, {"folders": ["compiler"]}),
    ("nlp", {"path": "solvers/nlp/barrier.py"}, {"uses": ["pypi:torch"]}),
    ("diffusion-models", {"path": "heat/diffusion_model.py"}, {"uses": ["pypi:torch"]}),
    ("virtual-memory", {"path": "ui/PageTable.py"}, {"folders": ["x86"]}),
    ("raid", {"path": "quests/raid.py"}, {"folders": ["nvme"]}),
    ("netapp-ontap", {"subject": "Handle onTap"}, {"folders": ["iscsi"]}),
    ("apollo-graphql", {"path": "config/ApolloClient.py"}, {"uses": ["npm:@apollo/client"]}),
    ("haskell", {"subject": "Highlight Haskell"}, {"uses": ["lang:Haskell"]}),
])
def test_a_word_with_two_meanings_needs_its_field(skill, change, its_field):
    assert skill not in skills(**change)
    assert skill in skills(**change, **its_field)


@pytest.mark.parametrize("change, skill, not_implied", [
    ({"path": "iree/runtime/queue.c", "language": "C"}, "iree", "machine-learning"),
    ({"imports": ["pypi:openai"]}, "llm", "machine-learning"),
    ({"imports": ["pypi:requests"]}, "http", "networking"),
    ({"subject": "Serve JSON-RPC"}, "rpc", "distributed-systems"),
    ({"path": "auth/views.py"}, "authentication", "security"),
])
def test_being_used_in_a_field_is_not_work_in_it(change, skill, not_implied):
    found = skills(**change)
    assert skill in found and not_implied not in found


def test_all_the_code_of_an_app_is_work_on_its_platform():
    app = {"description": "A reader for iPhone."}
    found = skills("Model/Feed.swift", "Swift", **app)
    assert found["ios"]["evidence"][0]["why"] == "what the repository is, for Model/Feed.swift"
    assert "ios" not in skills("Model/Feed.swift", "Swift")
    assert "ios" not in skills("tools/icons.py", "Python", **app)
    assert "ios" not in skills("docs/Sample.swift", "Swift", **app)


def test_an_unknown_field_is_named(tmp_path):
    (tmp_path / "skills.tsv").write_text("id\tused_in\nledgerline\tbookkeeping\n")
    assert "skills.tsv:2: unknown skill 'bookkeeping'" in run("normalize", "--vocab", tmp_path, expect=1).message
