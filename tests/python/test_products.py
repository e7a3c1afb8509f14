import contextlib
import itertools
import math
import pickle
import random

import pytest
import sidh
from hypothesis import given
from hypothesis.strategies import booleans, sampled_from
from pari import plain
from primes import rngs, some_supersingular_curve


def diamond(E, e, d, rng):
    """Isogenies of the degrees d and 2^e - d from E, and the chain that Kani's lemma makes of them."""
    phi, psi = (E.isogeny(P + rng.randrange(n) * Q) for n in (d, 2**e - d) for P, Q in [E.torsion_basis(n)])
    kernel = [(phi(T), psi(T)) for T in E.torsion_basis(2**e)]
    return phi, psi, sidh.Product(phi.codomain(), psi.codomain()).isogeny(kernel, e)


# On the primes from four limbs on, the walk is in vector lanes if the processor has them.
CASES = [("2^10*3^3*5^2*7^2*997 - 1", e, d) for e, d in [(2, 1), (3, 3), (4, 7), (5, 5), (10, 27)]] + [
    (f"2^{twos}*3^3*5*{cofactor} - 1", 5, 5)
    for twos, cofactor in [(220, 167), (330, 3), (490, 39), (710, 39)]
]


@pytest.mark.parametrize(("p", "e", "d"), CASES)
@given(rng=rngs)
def test_a_chain_is_the_matrix_of_kanis_lemma(p, e, d, rng):
    E = some_supersingular_curve(p, rng)
    E = E.isogeny(E.torsion_basis(27)[0]).codomain()  # away from the curves with small endomorphisms
    phi, psi, Phi = diamond(E, e, d, rng)
    E1, E2 = Phi.domain()
    R, S = [(E1.random_point(rng), E2.random_point(rng)) for _ in range(2)]
    total = Phi((R[0] + S[0], R[1] + S[1]))
    assert total == tuple(a + b for a, b in zip(Phi(R), Phi(S), strict=True))
    assert all(point == point.curve()(*point) for point in total)

    # One factor is E, and there the map is (R1, R2) -> dual(phi)(R1) + dual(psi)(R2).
    expected = phi.dual()(R[0]) + psi.dual()(R[1])
    assert expected in [iota(image) for image in Phi(R) for iota in image.curve().isomorphisms(E)]
    T = E.torsion_basis(2**e)[0]
    assert not any(Phi((phi(T), psi(T)))) and not any(Phi((E1.zero(), E2.zero())))


def test_each_failure_has_its_own_exception():
    E = sidh.Curve(sidh.Field("2^10*3^3*5^2*7^2*997 - 1"), 6)
    phi, psi, Phi = diamond(E, 5, 5, random.Random(1))
    P, Q = E.torsion_basis(32)
    product, (P1, P2, Q1, Q2) = Phi.domain(), (phi(P), psi(P), phi(Q), psi(Q))
    for kernel, e, error in [
        ([(P1, P2), (Q1, Q2)], 6, sidh.WrongOrderError),
        ([(P1, P2), (Q1, Q2)], 10**30, sidh.WrongOrderError),
        ([(P1, P2), (P1, P2)], 5, sidh.WrongOrderError),
        ([(P1, P2), (Q1, 3 * Q2)], 5, sidh.NotIsotropicError),
        ([(P1, P2), (Q1, Q2 + 4 * P2)], 5, sidh.NotSplitError),
        ([(P2, P1), (Q2, Q1)], 5, sidh.NotOnCurveError),
        ([(P1, P2)], 5, TypeError),
    ]:
        with pytest.raises(error):
            product.isogeny(kernel, e)


def is_one_of(image, expected):
    """Whether a pair holds the point, on some model of its curve."""
    return any(
        iota(point) == expected for point in image for iota in point.curve().isomorphisms(expected.curve())
    )


@pytest.mark.parametrize("p", [431, "2^10*3^3*5^2*7^2*997 - 1", "3*2^324-1"])
@given(rng=rngs)
def test_a_chain_may_be_diagonal_throughout(p, rng):
    E1, E2 = (some_supersingular_curve(p, rng) for _ in range(2))
    K1, K2 = (
        P + rng.randrange(16) * Q if rng.randrange(2) else Q
        for P, Q in (E1.torsion_basis(16), E2.torsion_basis(16))
    )
    Phi = sidh.Product(E1, E2).isogeny([(K1, K2), (2 * K1, K2)], 4)
    R1, R2 = E1.random_point(rng), E2.random_point(rng)
    assert is_one_of(Phi((R1, R2)), E1.isogeny(K1)(R1)) and is_one_of(Phi((R1, R2)), E2.isogeny(K2)(R2))


@given(rng=rngs, diagonal=sampled_from([0, 1, 2, 20]), rest=sampled_from([1, 2, 3, 40, 150]))
def test_a_chain_through_products_is_its_parts(rng, diagonal, rest):
    """Some diagonal steps, then five by Kani's lemma, and then the rest to a Jacobian."""
    E = some_supersingular_curve(CASES[5][0], rng)
    E = E.isogeny(E.torsion_basis(2**100)[0]).codomain()
    phi, psi, Phi = diamond(E, 5, 5, rng)
    e = 5 + rest
    P, Q = E.torsion_basis(2 ** (diagonal + e))
    # With the degrees 5 and 27, this factor makes the two pairings inverses.
    factor = -5 * pow(27, -1, 2**e)
    above = [(phi(P), psi(P)), (phi(Q), psi(factor * Q + 32 * rng.randrange(2**e) * P))]
    kernel = [(2**diagonal * T1, 2**diagonal * T2) for T1, T2 in above]
    # The diagonal steps are the duals of these two.
    back = [side.codomain().isogeny(2**e * side(T)) for side, T in ((phi, P), (psi, Q))]
    whole = (
        sidh.Product(*(step.codomain() for step in back)),
        [(back[0](T1), back[1](T2)) for T1, T2 in above],
        diagonal + e,
    )

    def outcome(product, generators, steps):
        try:
            return {curve.j_invariant() for curve in product.isogeny(generators, steps).codomain()}
        except sidh.NotSplitError:
            return product.jacobian(generators, steps).absolute_invariants

    assert outcome(*whole) == outcome(Phi.codomain(), [Phi(T) for T in kernel], rest)


def endomorphism_of_degree(D, degree, rng):
    """One in Z[i, j], so that its chain begins with a product."""
    p = D.algebra.discriminant()
    while True:
        c, d = (rng.randrange(math.isqrt(degree // p // 2)) for _ in range(2))
        with contextlib.suppress(sidh.Error):
            return D.algebra([*sidh.cornacchia(1, degree - p * (c * c + d * d)), c, d])


@pytest.mark.parametrize(("p", "e"), [("3*2^64-1", 64), ("3*2^64-1", 45), ("3*2^324-1", 190)])
@given(rng=rngs, in_suborder=booleans())
def test_kani_splits_an_endomorphism_as_the_ideals_do(p, e, rng, in_suborder):
    D = sidh.Deuring(sidh.Field(p))
    d = 2 * rng.randrange(2 ** (e - 3), 2 ** (e - 2)) + 1
    degree = d * (2**e - d)
    theta = endomorphism_of_degree(D, degree, rng) if in_suborder else D.represent_integer(degree, rng)
    if any(theta / ell in D.order for ell in range(3, 100)):
        return
    basis = D.curve.torsion_basis(2**e)
    for phi, n in zip(
        sidh.kani(basis, [D.endomorphism(theta)(T) for T in basis], d, e), (d, 2**e - d), strict=True
    ):
        expected = D.ideal_to_isogeny(D.order.left_ideal(theta, n))
        ends = expected.codomain().isomorphisms(phi.codomain())
        assert phi.degree() == n and list(map(phi, basis)) in [
            [end(expected(T)) for T in basis] for end in ends
        ]


@pytest.mark.parametrize(("p", "e", "d"), [(CASES[0][0], 1, 1), *CASES[:6]])
@given(rng=rngs)
def test_the_results_of_kani_are_isogenies(p, e, d, rng):
    E = some_supersingular_curve(p, rng)
    first = E.isogeny(E.torsion_basis(d)[0])
    f = first.codomain().isogeny(first.codomain().torsion_basis(2**e - d)[0]) * first
    basis = E.torsion_basis(2**e)
    phi, psi = sidh.kani(basis, [f(T) for T in basis], d, e)
    assert phi in [end * first for end in first.codomain().isomorphisms(phi.codomain())]
    T = E.random_point(rng)
    for side in (phi, psi):
        assert side.domain() == E and (side.dual() * side)(T) == side.degree() * T
    assert pickle.loads(pickle.dumps(psi))(T) == psi(T) and len({phi, pickle.loads(pickle.dumps(phi))}) == 1


def test_kani_refuses_what_no_such_isogeny_gives():
    E = sidh.Curve(sidh.Field(CASES[0][0]), 6)
    E = E.isogeny(E.torsion_basis(49)[0]).codomain()
    f, (P, Q) = E.isogeny(E.torsion_basis(5 * 27)[0]), E.torsion_basis(32)
    for arguments, error, words in [
        (((P, Q), (f(P), f(Q)), 6, 5), sidh.Error, "odd"),
        (((P, Q), (f(P), f(Q)), 37, 5), sidh.Error, "below"),
        (((P, Q), (f(P), f(Q)), 5, 4), sidh.WrongOrderError, "P"),
        (((P, Q), (f(P), f(Q)), 5, 10**30), sidh.Error, "order"),
        (((P, Q), (f(P), f(Q)), 5, 1000), sidh.DependentPointsError, "basis"),
        (((P, 3 * P), (f(P), f(3 * P)), 5, 5), sidh.DependentPointsError, "basis"),
        (((P, Q), (f(P), 3 * f(Q)), 5, 5), sidh.NotIsotropicError, "no isogeny"),
        (((P, Q), (f(P), f(Q + 4 * P)), 5, 5), sidh.NotSplitError, "no isogeny"),
        # This is the right kernel, but of the degrees 5 and 27.
        (((P, Q), (7 * f(P), 7 * f(Q)), 35 % 32, 5), sidh.Error, "no isogeny"),
        (((P, Q), f(P), 5, 5), TypeError, "pairs"),
    ]:
        with pytest.raises(error, match=words):
            sidh.kani(*arguments)


# The gluing of two curves is y^2 = h(x) (Howe, Leprévost and Poonen 2000, proposition 4). Each later step is Richelot's.
GLUED = """
A = {}; B = {}; r = [2, 3, 1]; s = [3, 1, 2];
a1 = sum(k = 1, 3, (A[s[k]] - A[r[k]])^2 / (B[s[k]] - B[r[k]])); a2 = sum(k = 1, 3, A[k] * (B[s[k]] - B[r[k]]));
b1 = sum(k = 1, 3, (B[s[k]] - B[r[k]])^2 / (A[s[k]] - A[r[k]])); b2 = sum(k = 1, 3, B[k] * (A[s[k]] - A[r[k]]));
u = prod(k = 1, 3, (B[s[k]] - B[r[k]])^2) * a1 / a2; v = prod(k = 1, 3, (A[s[k]] - A[r[k]])^2) * b1 / b2;
h = prod(k = 1, 3, u * (A[r[k]] - A[k]) * (A[k] - A[s[k]]) * 'x^2 + v * (B[r[k]] - B[k]) * (B[k] - B[s[k]]));
"""
RICHELOT = """
G = [('x - q[1]) * ('x - q[2]) | q <- [[z[1], z[2]], [z[3], z[4]]]]; G = concat(G, 'x - z[5]);
h = prod(k = 1, 3, G[k % 3 + 1]' * G[k] - G[k % 3 + 1] * G[k]');
"""
# By Clebsch's transvectants, which know nothing of the roots (Mestre 1991).
INVARIANTS = """
d = ((f, m, n) -> for(k = 1, m, f = deriv(f, 'x)); for(k = 1, n, f = deriv(f, 'y)); f);
T = ((f, g, m, n, k) -> sum(j = 0, k, (-1)^j * binomial(k, j) * d(f, k - j, j) * d(g, j, k - j)) * (m - k)! * (n - k)! / m! / n!);
f = sum(k = 0, 6, polcoef(h, k) * 'x^k * 'y^(6 - k)); g = T(f, f, 6, 6, 4);
A = simplify(T(f, f, 6, 6, 6)); B = simplify(T(g, g, 4, 4, 4)); C = simplify(T(g, T(g, g, 4, 4, 2), 4, 4, 4));
i2 = -120 * A; i4 = -720 * A^2 + 6750 * B; i6 = 8640 * A^3 - 108000 * A * B + 202500 * C;
if(poldisc(h), [i4 * i6, i2^3 * i4, i2^2 * i6] / poldisc(h))
"""


@pytest.mark.parametrize("p", ["3*2^64-1", "2^61*3^40+1"])
@given(rng=rngs)
def test_a_jacobian_has_the_invariants_of_the_classical_formulas(gp, p, rng):
    F = sidh.Field(p)
    E1 = E2 = sidh.supersingular_curve(F)
    if E1.order() % 16:
        E1 = E2 = E1.quadratic_twist()
    E1, E2 = (
        E.isogeny(P + rng.randrange(2**40) * Q).codomain()
        for E in (E1, E2)
        for P, Q in [E.torsion_basis(2**40)]
    )
    (P1, Q1), (P2, Q2) = E1.torsion_basis(8), E2.torsion_basis(8)
    Q2 *= P1.weil_pairing(Q1, 8).log(Q2.weil_pairing(P2, 8))
    if E1 == E2:
        return

    def after(e):
        return sidh.Product(E1, E2).jacobian(
            [(8 // 2**e * P1, 8 // 2**e * P2), (8 // 2**e * Q1, 8 // 2**e * Q2)], e
        )

    def ask(question, *values):
        return gp(F, " ".join(question.split()), *values)

    abscissas = [[(4 * T).x() for T in (P, Q, P + Q)] for P, Q in ((P1, Q1), (P2, Q2))]
    assert plain(after(1).absolute_invariants) == ask(GLUED + INVARIANTS, *abscissas)
    for e in (2, 3):
        roots = [F(0), F(1), *after(e - 1).rosenhain_invariants]
        orders = [z for z in itertools.permutations(roots) if z[0] < z[1] and z[2] < z[3] and z[0] < z[2]]
        assert plain(after(e).absolute_invariants) in [
            ask("z = {};" + RICHELOT + INVARIANTS, z) for z in orders
        ]
    with pytest.raises(sidh.Error, match="no Jacobian"):
        sidh.Product(E1, E1).jacobian([(4 * P1, 4 * P1), (4 * Q1, 4 * Q1)], 1)
