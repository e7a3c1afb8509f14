import random

import pytest
import sidh
from hypothesis import given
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
        ([(P1, 0 * P2), (0 * Q1, Q2)], 5, sidh.SplitsEarlyError),
        ([(P2, P1), (Q2, Q1)], 5, sidh.NotOnCurveError),
        ([(P1, P2)], 5, TypeError),
    ]:
        with pytest.raises(error):
            product.isogeny(kernel, e)
