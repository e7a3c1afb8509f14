import collections
import math
import random

import pytest
import sidh
from hypothesis import given
from pari import plain
from primes import SMOOTH, TINY, divisor_of, rngs, some_curve, some_supersingular_curve

# Velu's formulas, a prime at a time. It returns the codomain and the image of T.
VELU = """E = {}; K = {}; T = {}; n = {}; while(n > 1, l = factor(n, 1000)[1, 1]; n /= l; \
[C, f] = ellisogeny(E, ellmul(E, K, n)); E = ellinit(C); \
K = ellisogenyapply(f, K); T = ellisogenyapply(f, T)); [[a + 0*i | a <- E[1..5]], T]"""


def check_against_velu(gp, phi, K, rng):
    E, F = phi.domain(), phi.domain().base_field()
    S, T = E.random_point(rng), E.random_point(rng)
    invariants, image = gp(F, VELU, E, K, T, phi.degree())
    theirs = sidh.Curve(F, [F(a) for a in invariants])
    # Velu's isogeny keeps the invariant differential, which singles out one isomorphism.
    ours = [iota * phi for iota in phi.codomain().isomorphisms(theirs)]
    assert [plain(psi(T)) for psi in ours if psi.scaling_factor() == 1] == [image]
    assert phi(K).is_zero()
    assert phi(S + T) == phi(S) + phi.codomain()(*phi(T))


@pytest.mark.parametrize("p", [*TINY, *SMOOTH])
@given(rng=rngs)
def test_isogenies_and_their_duals_over_fp2(gp, p, rng):
    E = some_supersingular_curve(p, rng)
    E = E.quadratic_twist() if rng.random() < 0.3 else E
    n = divisor_of(math.isqrt(E.order()), rng, bound=110)
    P, Q = E.torsion_basis(n)
    K = rng.choice([P, Q, P + rng.randrange(n) * Q])
    phi = E.isogeny(K, degree=n)
    check_against_velu(gp, phi, K, rng)

    dual, T = phi.dual(), E.random_point(rng)
    assert (dual.domain(), dual.codomain(), dual.degree()) == (phi.codomain(), E, n)
    assert (dual * phi)(T) == n * T
    assert dual.dual()(T) == phi(T)


@pytest.mark.parametrize(("p", "degree"), [(p, degree) for p in (7, 13, 19, 97, 1009) for degree in (1, 2)])
@given(rng=rngs)
def test_isogenies_of_any_curve_end_on_the_right_twist(gp, p, degree, rng):
    F = sidh.Field(p, degree)
    for _ in range(4):
        E = some_curve(F, rng)
        count = gp(F, "ellcard({})", E)
        K = count // divisor_of(count, rng, bound=60) * E.random_point(rng)
        n = K.order(multiple=count)
        try:
            phi = E.isogeny(K, degree=n)
        except sidh.NoModelError:
            with pytest.raises(sidh.NoModelError):
                sidh.Curve(F, [F(a) for a in gp(F, VELU, E, K, K, n)[0]])
            continue
        check_against_velu(gp, phi, K, rng)


def test_a_class_group_action_over_fp():
    F = sidh.Field("4*3*5*7*11*13*17*19*23*29*37*53*59*3 - 1", degree=1)
    E, rng = sidh.Curve(F, 0), random.Random(1)
    forward, backward = E.isogenies_prime_degree(59)
    assert forward.codomain().a_invariants()[1] == -backward.codomain().a_invariants()[1]
    T = E.random_point(rng)
    for phi in (forward, backward):
        assert phi.dual()(phi(T)) == 59 * T
    one_way = forward.codomain().isogenies_prime_degree(7)[0].codomain()
    assert one_way == E.isogenies_prime_degree(7)[0].codomain().isogenies_prime_degree(59)[0].codomain()


@pytest.mark.parametrize(
    ("p", "ell"),
    [(11, 2), (11, 3), (11, 5), (13, 2), (13, 3), (13, 7), (431, 2), (431, 5), (1009, 3), (15073, 2)],
)
def test_the_graph_is_that_of_the_modular_polynomial(gp, p, ell):
    F = sidh.Field(p)
    graph = sidh.isogeny_graph(F, ell)
    assert graph.number_of_nodes() == p // 12 + {1: 0, 5: 1, 7: 1, 11: 2}[p % 12]
    for j in list(graph)[:40]:
        factors = gp(
            F, "f = factor(subst(polmodular({}), 'y, {})); [[-polcoef(g, 0) | g <- f[, 1]], f[, 2]]", ell, j
        )
        roots = {F(root): count for root, count in zip(*factors, strict=True)}
        assert collections.Counter(to for _, to in graph.out_edges(j)) == roots
        isogenies = sidh.Curve.from_j(F, j).isogenies_prime_degree(ell)
        assert collections.Counter(phi.codomain().j_invariant() for phi in isogenies) == roots
        T = isogenies[0].domain().random_point(random.Random(0))
        assert isogenies[-1].dual()(isogenies[-1](T)) == ell * T


def test_a_kernel_of_several_points():
    E = sidh.Curve(sidh.Field(431), 6)
    P, Q = E.torsion_basis(72)
    phi = E.isogeny([2 * P, 4 * P, 12 * Q], degree=216)
    assert not phi(2 * P) and not phi(12 * Q) and phi(P) and phi(6 * Q)
    assert E.isogeny([P, Q]).codomain().is_isomorphic(E)
    assert E.isogeny([]).degree() == E.isogeny(E.zero()).degree() == 1
    with pytest.raises(sidh.WrongOrderError, match="has order 2.3.3.3, not 2.4.3.3"):
        E.isogeny([2 * P, 12 * Q], degree=432)


def test_isogenies_are_equal_as_maps():
    E = sidh.Curve(sidh.Field(431), 6)
    P, Q = E.torsion_basis(432)
    phi = E.isogeny(P)
    assert phi == E.isogeny(5 * P) == phi.dual().dual() != -phi
    assert len({phi, E.isogeny(-P), E.isogeny(Q)}) == 2


def test_refusals_give_the_values():
    E = sidh.Curve(sidh.Field("5*2^248 - 1"), 6)
    P, _ = E.torsion_basis(2**8)
    with pytest.raises(sidh.WrongOrderError, match=r"the kernel has order 2\^7, not 2\^8"):
        E.isogeny(2 * P, degree=2**8)
    with pytest.raises(sidh.WrongOrderError, match=r"the kernel has order 2\^8, not 2\^7\*3"):
        E.isogeny(P, degree=3 * 2**7)
    with pytest.raises(sidh.NotSmoothError, match="not smooth"):
        E.quadratic_twist().isogeny(E.quadratic_twist().random_point(random.Random(1)))
    with pytest.raises(sidh.Error, match="ends on"):
        E.isogeny(P) * E.isogeny(P)
    with pytest.raises(sidh.Error, match="neither the curve nor its twist"):
        E.isogenies_prime_degree(11)
