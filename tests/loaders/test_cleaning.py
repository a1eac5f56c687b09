import random

import pytest

from citetree.loaders import fields


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("<i>E. coli</i> in H<sub>2</sub>O", "E. coli in H2O"),
        ('<jats:title>Abstract</jats:title><jats:p id="a">One.</jats:p><P>Two', "One. Two"),
        ("&lt;i&gt;R&amp;amp;D&lt;/i&gt; &amp more &#233;", "R&D & more é"),
        (
            r"G{\"o}del, Erd\H{o}s, \c{C}a\u{g}, Mart\'{\i}n, {\O}re",
            "Gödel, Erdős, Çağ, Martín, Øre",
        ),
        (r"50\% of \emph{all} R\&D", "50% of all R&D"),
        ("ﬁne con\xadtrol (cid:12)of Go\u0308del", "fine control of Gödel"),
        ("rein(cid:173) forcement in addi\xad tion", "reinforcement in addition"),
        ("GÃ¶del", "Gödel"),
        ("[No abstract available]", None),
        ("[no title captured]", None),
    ],
)
def test_typesetting_is_taken_out(written, read):
    assert fields.prose(written) == read


@pytest.mark.parametrize(
    "text",
    [
        "if a<b and c>d",
        "the <111> direction of a <script>alert(1)</script>",
        r"$\omega < \dot{o}$ and \omega and $<p>_0$",
        "AT&T, Q&A; x&para=1",
        "$5 or $6",
        "“Quoted” ２ cm²",
    ],
)
def test_other_text_stays(text):
    assert fields.prose(text) == text


def test_any_text_comes_out_fit_to_store():
    chance = random.Random(0)
    pieces = [*"<>&$\\{}\"' ;#/ioc", "<i>", "amp", "&#0;", "&#xD800;", "\ud800", "\x00", "ﬁ"]
    for _ in range(3000):
        read = fields.prose("".join(chance.choices(pieces, k=chance.randint(1, 12)))) or ""
        assert read.encode().decode() == read.strip()
        assert "\x00" not in read
