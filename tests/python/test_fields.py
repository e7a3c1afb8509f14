import random

import pytest
import sidh
from hypothesis import given, strategies
from pari import plain
from primes import TINY, rngs


def check_arithmetic(gp, F, rng):
    p = F.characteristic()
    extremes = [F([a, b][: F.degree()]) for a in (0, 1, p - 1) for b in (0, 1, p - 1)]
    for x, y in [
        (F.random_element(rng), F.random_element(rng)),
        (rng.choice(extremes), rng.choice(extremes)),
    ]:
        k = rng.getrandbits(70)
        ours = [x + y, x - y, x * y, -x, x**k, x / (y or F(1))]
        assert plain(ours) == gp(F, "x = {}; y = {}; [x + y, x - y, x*y, -x, x^{}, x/if(y, y, 1)]", x, y, k)
        assert x.is_square() == gp(F, "issquare({})", x)
        assert (x * x).sqrt() in (x, -x)


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("p", [*TINY, 2**64 - 59, 2**255 - 19, 3 * 2**189 + 1])
@given(rng=rngs)
def test_arithmetic_agrees_with_pari(gp, p, degree, rng):
    check_arithmetic(gp, sidh.Field(p, degree), rng)


def prime_below(gp, bound, residue, modulus):
    search = "p = {0} - ({0} - ({1})) % {2}; while(p > 0 && !ispseudoprime(p), p -= {2}); p"
    return gp(sidh.Field(5), search, bound, residue, modulus)


@pytest.mark.parametrize("limbs", [*range(1, 13), 14, 16])
def test_each_shape_is_right_up_to_its_edges(gp, limbs):
    """The greatest prime of each kind that fits, the least that does not, and one far below."""
    rng = random.Random(limbs)
    radix = 2 ** (64 * limbs)
    zeros = {2, 64 * ((limbs - 1) // 2), 64 * (limbs - 1), *{4: [208], 8: [486], 12: [372]}.get(limbs, [])}
    kinds = [(1, 4), *((-1, 2**count) for count in zeros if count)]
    for bound in (radix, radix // 2, radix // 47, radix // 48, radix // 64, radix >> 12):
        for residue, modulus in kinds if limbs <= 12 else kinds[:2]:
            if (p := prime_below(gp, bound, residue, modulus)) < 5:
                continue
            F = sidh.Field(p)
            check_arithmetic(gp, F, rng)
            # A ladder takes the sums that are not reduced.
            E = sidh.Curve(F, -F.gen() - 1)
            P = E.random_point(rng)
            assert plain(1001 * P) == gp(F, "ellmul({}, {}, 1001)", E, P)


@pytest.mark.parametrize(
    "p", ["2^1279 - 1", "2^1536 - 3453", "2^2047 - 85", "2^2203 - 1", "3*2^2816 + 1", "2^3000 - 2699"]
)
def test_the_largest_primes(gp, p):
    check_arithmetic(gp, sidh.Field(p), random.Random(1))


def test_only_primes_make_fields(gp):
    primes = gp(sidh.Field(5), "primes([5, 300])")
    for n in range(-3, 300):
        if n in primes:
            assert sidh.Field(n).characteristic() == n
        else:
            with pytest.raises(sidh.Error, match="at least 5|not a prime"):
                sidh.Field(n)
    for composite in ["(2^127 - 1)^2", "2^128 + 1", "1287836182261 * 2575672364521"]:
        with pytest.raises(sidh.Error, match="not a prime"):
            sidh.Field(composite)
    with pytest.raises(sidh.Error, match="limit is 3000"):
        sidh.Field(2**3217 - 1)


@pytest.mark.parametrize(
    "text", ["431", " 2^4*3^3-1\n", "2**4 * 3**3 - 1", "p = 2^{4} \\cdot 3^{3} − 1", "0x1af"]
)
def test_a_prime_is_read_as_people_type_it(text):
    assert sidh.Field(text) is sidh.Field(431)


@given(strategies.integers(), strategies.integers())
def test_an_element_reads_back_from_its_text_and_its_list(a, b):
    F = sidh.Field("2^127 - 1")
    x = F([a, b])
    assert x.list() == [a % (2**127 - 1), b % (2**127 - 1)]
    assert F(str(x)) == F(x.list()) == a + b * F.gen() == x


def test_zero_has_powers_but_no_inverse():
    F = sidh.Field(7)
    assert (F(0) ** 0, F(0) ** 48, F(0) ** (48 * 10**30)) == (1, 0, 0)
    for divide in (lambda: 1 / F(0), lambda: F(1) / 7, lambda: F(0) ** -1):
        with pytest.raises(ZeroDivisionError):
            divide()


def test_fields_do_not_mix():
    x = sidh.Field(431)(5)
    for other in (sidh.Field(419)(5), sidh.Field(431, degree=1)(5)):
        assert x != other
        for mix in (
            lambda y: x + y,
            lambda y: y * x,
            lambda y: x / y,
            x.log,
            lambda y: sidh.Curve(x.parent(), y),
        ):
            with pytest.raises(TypeError, match="do not mix"):
                mix(other)
    assert sidh.Field(431)(sidh.Field(431, degree=1)(5)) == x


@pytest.mark.parametrize(
    ("p", "degree"), [(13, 2), (431, 2), (2**61 - 1, 1), (2**61 - 1, 2), (12 * 16777213 + 1, 1)]
)
@given(rng=rngs)
def test_orders_and_logarithms_agree_with_pari(gp, p, degree, rng):
    F = sidh.Field(p, degree)
    base = F.random_element(rng) or F(1)
    order = base.multiplicative_order()
    assert order == gp(F, "fforder({})", base)
    k = rng.randrange(order)
    assert (base**k).log(base) == k
    if order % 2 == 0:
        with pytest.raises(sidh.NotInSubgroupError):
            base.log(base * base)


def test_a_logarithm_needs_a_smooth_order():
    F = sidh.Field("2*(2^61 - 1)*26 + 1", degree=1)
    assert (F(3) ** 52).multiplicative_order() == 2**61 - 1
    with pytest.raises(sidh.NotSmoothError, match="not smooth"):
        F(9).log(3)
