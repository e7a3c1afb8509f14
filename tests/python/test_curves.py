import itertools
import math
import random

import pytest
import sidh
from hypothesis import given
from pari import plain
from primes import (
    SMOOTH,
    TINY,
    disguised,
    divisor_of,
    rngs,
    some_curve,
    some_supersingular_curve,
)

FIELDS = [sidh.Field(p, degree) for p in (5, 7, 13, 19, 1009, 2**31 - 1) for degree in (1, 2)]


def name(field):
    return f"{field.characteristic()}^{field.degree()}"


@pytest.mark.parametrize("F", FIELDS, ids=name)
@given(rng=rngs)
def test_the_group_law_agrees_with_pari(gp, F, rng):
    E = some_curve(F, rng)
    P, Q, k = E.random_point(rng), E.random_point(rng), rng.randrange(-(2**70), 2**70)
    expected = (
        "E = {}; P = {}; Q = {}; [elladd(E, P, Q), ellsub(E, P, Q), elladd(E, P, P), ellmul(E, P, {}), E.j]"
    )
    assert plain([P + Q, P - Q, P + P, k * P, E.j_invariant()]) == gp(F, expected, E, P, Q, k)
    assert P - P == 0 * P == E.zero() == E(0) == -E.zero()
    assert E(*P.xy()) == E(list(P)) == sum([P, E.zero()]) == P
    assert P in E.lift_x(P.x(), all=True)


@pytest.mark.parametrize("F", FIELDS, ids=name)
@given(rng=rngs)
def test_orders_logarithms_and_pairings_on_any_curve(gp, F, rng):
    E = some_curve(F, rng)
    count = gp(F, "ellcard({})", E)
    assert count + gp(F, "ellcard({})", E.quadratic_twist()) == 2 * F.order() + 2
    cofactor = count // divisor_of(count, rng)
    P, Q = cofactor * E.random_point(rng), cofactor * E.random_point(rng)
    n = P.order(multiple=count // cofactor)
    assert n == gp(F, "ellorder({}, {})", E, P)
    k = rng.randrange(n)
    assert (k * P).log(P, multiple=n) == k
    assert plain(P.weil_pairing(Q, count)) == gp(F, "ellweilpairing({}, {}, {}, {}) + 0*i", E, P, Q, count)
    if (F.order() - 1) % n == 0 and n < count:
        R = E.random_point(rng)
        tate = gp(F, "elltatepairing({}, {}, {}, {})^{} + 0*i", E, P, R, n, (F.order() - 1) // n)
        assert plain(P.tate_pairing(R, n)) == tate


@pytest.mark.parametrize(("p", "degree"), [(5, 1), (5, 2), (7, 1), (7, 2), (11, 1), (13, 1)])
def test_every_short_equation_is_accepted_or_refused_for_its_cause(gp, p, degree):
    F = sidh.Field(p, degree)
    elements = [F(list(parts)) for parts in itertools.product(range(p), repeat=degree)]
    for a4, a6 in itertools.product(elements, elements[:: 1 if degree == 1 else 3]):
        if not 4 * a4**3 + 27 * a6**2:
            with pytest.raises(sidh.SingularCurveError):
                sidh.Curve(F, [a4, a6])
        elif any((3 * r * r + a4).is_square() for r in elements if not r**3 + a4 * r + a6):
            E = sidh.Curve(F, [a4, a6])
            count = gp(F, "ellcard({})", E)
            assert E.is_supersingular() == (count % p == 1)
            assert not E.is_supersingular() or E.order() == count
        else:
            with pytest.raises(sidh.NoModelError, match="no Montgomery model"):
                sidh.Curve(F, [a4, a6])


# The last three have no curve of class number one, and the last none with a discriminant below 400.
@pytest.mark.parametrize("p", [*TINY, 1009, 2**255 - 19, 15073, 18313, "100*397# + 1"])
def test_every_prime_has_a_supersingular_curve(gp, p):
    F = sidh.Field(p)
    E = sidh.supersingular_curve(F)
    assert gp(F, "ellissupersingular({})", E)
    rng = random.Random(0)
    assert not any((F.characteristic() + 1) * E.random_point(rng) for _ in range(8))
    assert sidh.Curve.from_j(F, E.j_invariant()).j_invariant() == E.j_invariant()


@pytest.mark.parametrize("p", [*TINY, *SMOOTH])
@given(rng=rngs)
def test_bases_pairings_and_coordinates(gp, p, rng):
    E = some_supersingular_curve(p, rng)
    F = E.base_field()
    E = E.quadratic_twist() if rng.random() < 0.3 else E
    exponent = math.isqrt(E.order())
    n = divisor_of(exponent, rng)
    P, Q = E.torsion_basis(n)
    assert (P, Q) == sidh.Curve(F, E.a_invariants()).torsion_basis(n)
    assert P.order(multiple=n) == Q.order(multiple=n) == P.weil_pairing(Q, n).multiplicative_order() == n

    a, b = rng.randrange(n), rng.randrange(n)
    R, T = a * P + b * Q, E.random_point(rng)
    assert R.log([P, Q], multiple=n) == (a, b)
    pairings = (
        "E = {}; R = {}; n = {}; [ellweilpairing(E, R, {}, n) + 0*i, elltatepairing(E, R, {}, n)^{} + 0*i]"
    )
    expected = gp(F, pairings, E, R, n, Q, T, (F.order() - 1) // n)
    assert plain([R.weil_pairing(Q, n), R.tate_pairing(T, n)]) == expected


@pytest.mark.parametrize("F", FIELDS, ids=name)
@given(rng=rngs)
def test_isomorphisms_are_homomorphisms_and_twists_have_none(gp, F, rng):
    E = rng.choice([some_curve(F, rng), sidh.Curve(F, 0)])
    other = disguised(E, rng)
    P, Q = E.random_point(rng), E.random_point(rng)
    for iota in E.isomorphisms(other):
        assert iota(P + Q) == iota(P) + other(*iota(Q))
        assert iota.dual()(iota(P)) == P
    assert E.isomorphism_to(E)(P) == P
    assert len(E.isomorphisms(other)) == len(E.automorphisms()) >= 2
    if gp(F, "ellcard({})", E) != F.order() + 1 and E.j_invariant() not in (0, 1728):
        with pytest.raises(sidh.NotIsomorphicError, match="twists"):
            E.isomorphism_to(E.quadratic_twist())


def test_refusals_name_their_cause():
    F = sidh.Field(431)
    E, ordinary = sidh.Curve(F, 6), sidh.Curve(F, 5)
    P, Q = E.torsion_basis(16)
    T = ordinary.random_point(random.Random(1))
    for call, error, words in [
        (lambda: E.torsion_basis(43), sidh.Error, "twist"),
        (lambda: E.torsion_basis(32), sidh.Error, "neither"),
        (lambda: E.torsion_basis(2**61 - 1), sidh.NotSmoothError, "not smooth"),
        (lambda: E.torsion_basis(0), sidh.Error, "positive"),
        (lambda: ordinary.torsion_basis(3), sidh.NotSupersingularError, "ordinary"),
        (T.order, sidh.NotSupersingularError, "multiple="),
        (lambda: P.order(multiple=8), sidh.WrongOrderError, "does not divide 2.3"),
        (lambda: P.weil_pairing(Q, 8), sidh.WrongOrderError, "has order 2.4, which does not divide 2.3"),
        (lambda: P.tate_pairing(Q, 7), sidh.Error, "roots of unity"),
        (lambda: Q.log(P), sidh.NotInSubgroupError, "not a multiple"),
        (lambda: P.log([P, 2 * Q]), sidh.DependentPointsError, "not a basis"),
        (lambda: P.log([2 * P, 2 * Q]), sidh.NotInSubgroupError, "outside"),
        (lambda: P + T, sidh.NotOnCurveError, "lies on"),
        (lambda: E(1, 1), sidh.NotOnCurveError, "not a point"),
        (lambda: sidh.Curve(F, -2), sidh.SingularCurveError, "singular"),
    ]:
        with pytest.raises(error, match=words):
            call()
