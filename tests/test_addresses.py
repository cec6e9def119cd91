"""Without --emails no address is published, however it is spelled, and text that only resembles one stays."""
import json

import pytest

from harness import Repository, records, run
from pipeline_helpers import IVO, files_holding
from sample_profiles import profile

SPELLINGS = [
    "bo%40li.example", "bo%2540li%2Eexample", "%62%6f%40%6c%69%2e%65%78%61%6d%70%6c%65", "bo\\u0040li.example",
    "bo\\x40li.example", "bo\\@li.example", "bo&#64;li.example", "bo&#x40;li&#46;example",
    "bo&commat;li&period;example",
    "bo&amp;#064;li.example", "&#98;&#111;&#64;&#108;&#105;&#46;&#111;&#114;&#103;", "BO@LI.EXAMPLE", "bo＠li.example",
    "ｂｏ＠ｌｉ．ｏｒｇ", "bo﹫li.example", "bo\u200b@li.example", "bo at li dot org", "bo dot li at mail dot li dot de",
    "BO AT LI DOT ORG", "bo AT li.org", "bo[at]li.example", "bo [at] li [dot] example", "bo(at)li(dot)org",
    "bo {AT} li.org", "bo <at> li.org", "bo[@]li[.]org", "bo_at_li_dot_org", "bo-at-li.org", "bo -at- li -dot- org",
    "bo @ li.org", "bo @ li . org", "bo@li dot org", "bo at gmail.com", "bo.linden at li.org", "bo@laptop",
    "bo[at]laptop", "bo@Bos-MacBook-Pro", "bo@192.168.1.7", "bo@[10.0.0.7]", '"bo li"@li.example', "bo_at_home@li.org"]
LOOKALIKES = [
    "look at main.c", "look at setup.py", "Engineer at Example.com", "Engineer @ Example.io", "hosted at docs.acme.org",
    "look at the dot product", "split at first dot in names", "fails at np.dot", "crash in main.c at util.rs",
    "react@latest", "acme/tool@fix-it", "acme/tool@4f1c2d3", "tool@4f1c2d3a", "image@sha256:4f1c", "HEAD@{1}", "A@B",
    "head@r272414",
    "x @ y.T", "a @ b.dot(c)", "pkg@1.2.3.4", "memcpy@GLIBC_2.14", "thanks @ada.", "use @pytest.mark", "50% at most",
    "created_at_index.rb", "items.at(0)", "a &amp; b", "C:\\users\\x", "python@3.12", "node@18"]


def redacted(texts):
    people = [profile(f"p{number}", bio=text) for number, text in enumerate(texts)]
    return [person["bio"] for person in records(run("emit", stdin=people).stdout)]


def test_odd_spellings_are_replaced():
    found = dict(zip(SPELLINGS, redacted(f"Ask {text}, please" for text in SPELLINGS)))
    assert found == dict.fromkeys(SPELLINGS, "Ask [address], please")
    assert redacted(["mailto:bo@li.org?subject=x", "E-mail: bo at li.org"]) \
        == ["mailto:[address]?subject=x", "E-mail: [address]"]


def test_lookalikes_stay():
    assert redacted(LOOKALIKES) == LOOKALIKES


@pytest.fixture
def inputs(tmp_path):
    folder = tmp_path / "inputs"
    repo = Repository(folder / "acme+widgets")
    repo.commit(author="hidden@hiddenhost <hidden@hiddenhost>")
    repo.commit(author="vera at hiddenhost.org <vera@hiddenhost.org>")
    repo.commit({"keys/vera@hiddenhost.org/a.py": "import os\n"}, "Thank vera [at] hiddenhost.org", IVO)
    (folder / "vera@hiddenhost.org.csv").write_text(
        "Full Name,Email,Website,Years coding,Salary\nVera Lind,vera@hiddenhost.org,ask me,,91000\n"
        "Otto Brandt,otto.hiddenhost.org,,otto%40hiddenhost.org,91000\n,,x.example,,91000\n"
        'Bo "Li,bo@hiddenhost.org,,,91000\nBo Li,bo@hiddenhost.org,,,91000,more\n')
    (folder / "records").write_text(json.dumps({"type": "person", "source": "csv", "actor": {"login": "kenji"}})
                                    + '\n{"type":"person","actor":{"email":"vera\\u0040hiddenhost.org"}}\n')
    return folder


def test_nothing_under_out_holds_an_address(inputs, mill):
    mill.run("--activities", inputs)
    assert files_holding(mill.out, "hiddenhost", "91000") == []
    in_sheet = [reject for reject in mill.lines("rejects.ndjson") if reject["source"].endswith("/[address].csv")]
    assert [reject["line"] for reject in in_sheet] == [2, 3, 3, 4, 5, 6]
    assert "column 'Website'" in in_sheet[0]["reason"] and "is not a web address" in in_sheet[0]["reason"]
    assert [reject["raw"] for reject in in_sheet[:2]] == ["ask me", "[withheld]"]


def test_with_emails_a_reject_keeps_its_text_but_no_unused_cell(inputs, mill):
    mill.run("--emails", inputs)
    assert "otto.hiddenhost.org" in [reject.get("raw") for reject in mill.lines("rejects.ndjson")]
    assert files_holding(mill.out, "91000") == files_holding(mill.state, "91000") == []
