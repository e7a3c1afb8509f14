"""The package beside SageMath, which `./run sage` installs: the same values, and how much sooner."""

import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pytest
import sidh
from sage.all__sagemath_schemes import GF, EllipticCurve, Integer
from sage.repl.preparse import preparse_file

ROOT = Path(__file__).parent.parent.parent

# The first is 1 mod 4.
CASES = [
    ("2*3^5*5^2*7^3*11*13^2 - 1", 3**5 * 7),
    ("431", 432),
    ("2^127 - 1", 2**127),
    ("5*2^248 - 1", 2**248),
]


@pytest.mark.parametrize(("p", "n"), CASES)
def test_the_same_script_gives_the_same_values(p, n):
    rng = random.Random(1)
    E = sidh.supersingular_curve(sidh.Field(p))
    P, Q = E.torsion_basis(Integer(n))
    a, b = Integer(rng.randrange(n)), Integer(rng.randrange(n))
    R, T = a * P + b * Q, E.random_point(rng)
    sP, sQ, sR, sT = (point.sage() for point in (P, Q, R, T))
    assert sR == a * sP + b * sQ
    assert sidh.from_sage(sP.weil_pairing(sR, n)) == P.weil_pairing(R, n)
    assert sidh.from_sage(sR.tate_pairing(sT, n, 2)) == R.tate_pairing(T, n)
    assert R.log([P, Q]) == (a, b) == sR.log([sP, sQ])

    phi, theirs = E.isogeny(P), E.sage().isogeny(sP, algorithm="factored")
    codomain = sidh.from_sage(theirs.codomain())
    assert sidh.from_sage(theirs(sT)) in [iota(phi(T)) for iota in phi.codomain().isomorphisms(codomain)]
    j = codomain.j_invariant()
    assert sidh.Curve.from_j(E.base_field(), j).sage() == EllipticCurve(j=j.sage())


@pytest.mark.parametrize("p", [13, 431, 1009, 2**61 - 1, 2**127 - 1])
def test_any_modulus_converts_by_one_isomorphism(p):
    for K in (GF(p), GF((p, 2), "z"), GF((p, 2), "z", modulus="random")):
        x, y = K.random_element(), K.random_element()
        u, v = sidh.from_sage([x, y])
        assert sidh.from_sage((x * y, x - y, K(7))) == (u * v, u - v, 7)
        assert u.parent() == sidh.from_sage(K) and sidh.from_sage(u.sage()) == u
        assert Integer(2) * u + Integer(1) == 2 * u + 1
        E = EllipticCurve(K, [0, 6, 0, 1, 0]).short_weierstrass_model()
        P, Q = E.random_point(), E.random_point()
        assert sidh.from_sage(P + Q) == sidh.from_sage(P) + sidh.from_sage(Q)
        assert sidh.from_sage(E(0)) == sidh.from_sage(E).zero()


def test_what_has_no_counterpart_is_refused():
    with pytest.raises(sidh.Error, match="degree 3"):
        sidh.from_sage(GF(7**3, "z").gen())
    for thing in (EllipticCurve([1, 0]), Integer(3), "text"):
        with pytest.raises(TypeError):
            sidh.from_sage(thing)


def test_the_guide(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("run", "include", "README.md"):
        Path(name).symlink_to(ROOT / name)
    page = ROOT / "docs/guide.md"
    subprocess.run([sys.executable, "-B", ROOT / "tests/manual/commands.py", page], check=True)
    guide = page.read_text(encoding="utf-8")
    script = "".join(re.findall(r"^```sage\n(.*?)^```$", guide, re.MULTILINE | re.DOTALL))
    names = {}
    exec("from sage.all__sagemath_schemes import *", names)  # noqa: S102
    exec(preparse_file(script), names)  # noqa: S102
    point, *verdicts = capsys.readouterr().out.splitlines()
    assert all(part in guide for part in point.split(" + ")) and verdicts == ["True", "True"]


def seconds(work, runs):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(runs))


def test_both_in_turn_with_their_times():
    n = 2**248
    E = sidh.Curve(sidh.Field("5*2^248 - 1"), 6)
    P, Q = E.torsion_basis(n)
    R = 3**150 * P + Q
    sP, sQ, sR = P.sage(), Q.sage(), R.sage()
    sP.set_order(n)
    sQ.set_order(n)
    print(f"\n{'on 5*2^248 - 1, in ms':24}{'Sage':>10}{'sidh':>10}{'ratio':>8}")
    for name, theirs, ours in [
        ("P + Q", lambda: sP + sQ, lambda: P + Q),
        ("k * P", lambda: 3**150 * sP, lambda: 3**150 * P),
        ("Weil pairing", lambda: sP.weil_pairing(sQ, n), lambda: P.weil_pairing(Q, n)),
        ("coordinates", lambda: sR.log([sP, sQ]), lambda: R.log([P, Q])),
        (
            "isogeny of degree 2^248",
            lambda: sP.curve().isogeny(sP, algorithm="factored").codomain().j_invariant(),
            lambda: E.isogeny(P, degree=n).codomain().j_invariant(),
        ),
    ]:
        assert ours() == (theirs() if name == "coordinates" else sidh.from_sage(theirs()))
        slow, fast = seconds(theirs, 5), seconds(ours, 101)
        print(f"{name:24}{1e3 * slow:10.3f}{1e3 * fast:10.3f}{slow / fast:8.0f}")
