import functools
import pickle
import random

import pytest
import sidh
from hypothesis import given
from primes import rngs
from vectors import records


@functools.cache
def deuring(p):
    """With a basis of the 2-power torsion, its order and its pairing."""
    D = sidh.Deuring(sidh.Field(p))
    points = D.algebra.discriminant() + 1
    P, Q = D.curve.torsion_basis(n := points & -points)
    return D, P, Q, n, P.weil_pairing(Q, n)


def checked_isogeny(p, ideal):
    """The pairing shows the degree. The ideal's elements show the map itself, since each is the isogeny, followed
    by another that we get from an equivalent ideal."""
    D, P, Q, n, pairing = deuring(p)
    phi = D.ideal_to_isogeny(ideal)
    assert phi.degree() == ideal.norm() and phi(P).weil_pairing(phi(Q), n) == pairing ** ideal.norm()

    # The part of the kernel inside E0[n] is the image of E0[n] under the conjugate of I + nO0, as far as that reaches.
    local = ideal + n * D.order
    scale = 1
    while (smaller := local / 2) + D.order == D.order:
        local, scale = smaller, 2 * scale
    if scale * local.norm() <= n:
        images = [
            D.endomorphism(x.conjugate())(n // local.norm() // scale * T)
            for x in local.basis()
            for T in (P, Q)
        ]
        assert not any(phi(T) for T in images)

    # For an element beta, the isogeny of I conj(beta)/nrd(I) after beta is its degree times phi.
    a, b, c, d = ideal.reduced_basis()
    candidates = (a, b, c, d, a + b, a + c, a + d, b + c, b + d, c + d)
    beta = next(x for x in candidates if x.reduced_norm() // ideal.norm() % 2)
    other = D.ideal_to_isogeny(ideal * beta.conjugate() / ideal.norm())
    expected = [other.degree() * phi(T) for T in (P, Q)]
    found = [(other * D.endomorphism(beta))(T) for T in (P, Q)]
    assert expected in [[iota(T) for T in found] for iota in other.codomain().isomorphisms(phi.codomain())]
    return phi


@pytest.mark.parametrize(
    "record", records("deuring"), ids=lambda record: f"{record['prime']} {record['kind']}"
)
def test_each_ideal_ends_where_velus_formulas_do(record):
    D = deuring(record["prime"])[0]
    *numerators, denominator = map(int, record["generator"].split())
    ideal = D.order.left_ideal(D.algebra(numerators, denominator), int(record["norm"]))
    j = checked_isogeny(record["prime"], ideal).codomain().j_invariant()
    assert j.list() == list(map(int, record["j"].split()))


@pytest.mark.parametrize("k", [1, 2, 3, 5, 16, 32, 63, 64])
@given(rng=rngs)
def test_an_ideal_of_a_kernel_gives_velus_isogeny_on_the_whole_torsion(k, rng):
    D, P, Q, n, _ = deuring("3*2^64-1")
    P3 = D.curve.torsion_basis(3)[0]
    kernel = (
        n // 2**k * rng.choice([P + rng.randrange(n) * Q, Q + 2 * rng.randrange(n) * P])
        + rng.randrange(2) * P3
    )
    velu, phi = D.curve.isogeny(kernel), D.ideal_to_isogeny(D.kernel_to_ideal(kernel))
    ends = velu.codomain().isomorphisms(phi.codomain())
    assert [phi(P), phi(Q)] in [[end(velu(P)), end(velu(Q))] for end in ends]


@pytest.mark.parametrize("p", ["3*2^64-1", "5*2^248-1"])
@given(rng=rngs)
def test_an_ideal_need_be_neither_cyclic_nor_separable(p, rng):
    D, P, Q, _, _ = deuring(p)
    i, j, _ = D.algebra.gens()
    factor = rng.choice([D.algebra(1), D.algebra(2), D.algebra(12), 1 + i, 2 + i, j, D.algebra(2**70)])
    ideal = D.random_ideal(rng.randrange(1, 2 ** rng.choice([3, 30, 1000])), rng)
    phi, longer = checked_isogeny(p, ideal), checked_isogeny(p, ideal * factor)
    expected = [(phi * D.endomorphism(factor))(T) for T in (P, Q)]
    assert expected in [
        [end(longer(P)), end(longer(Q))] for end in longer.codomain().isomorphisms(phi.codomain())
    ]


def test_ten_thousand_random_ideals_in_a_row_are_translated():
    D, P, Q, n, pairing = deuring("3*2^64-1")
    rng = random.Random(1)
    for _ in range(10000):
        phi = D.ideal_to_isogeny(D.random_ideal(norm := rng.randrange(1, 2 ** rng.randrange(40, 140)), rng))
        assert phi(P).weil_pairing(phi(Q), n) == pairing**norm


@pytest.mark.parametrize("f", [48, 64, 65, 127, 128])
def test_the_least_and_the_largest_cofactors_serve(gp, f):
    cofactors = gp(sidh.Field(7), f"select(c -> c % 2 && isprime(c * 2^{f} - 1), [1..1023])")
    rng = random.Random(f)
    for c in (cofactors[0], max(c for c in cofactors if c < 128), cofactors[-1]):
        D = deuring(c * 2**f - 1)[0]
        for norm in (1, 2, 3, 4, 2**10, 2**f, 2**89 - 1):
            checked_isogeny(c * 2**f - 1, D.random_ideal(norm, rng))


def test_the_isogeny_of_an_ideal_is_an_isogeny():
    D, P, Q, _, _ = deuring("3*2^64-1")
    phi = D.ideal_to_isogeny(ideal := D.random_ideal(12 * 1000003, random.Random(1)))
    R = phi.codomain().torsion_basis(2**64)[0]
    assert (phi.dual() * phi)(P + Q) == phi.degree() * (P + Q) and (phi * phi.dual())(R) == phi.degree() * R
    assert phi == D.ideal_to_isogeny(ideal) == pickle.loads(pickle.dumps(phi)) == phi.dual().dual() != -phi
    assert phi.dual() * phi == D.endomorphism(phi.degree())
    for isogeny in (phi, phi.dual()):
        with pytest.raises(sidh.WrongOrderError, match=r"only the 2\^64-torsion"):
            isogeny(isogeny.domain().torsion_basis(6)[0])


@pytest.mark.parametrize("p", [7, 11, 19, 23])
def test_omega_is_the_half_of_i_plus_j_on_every_point_of_a_small_curve(gp, p):
    F = sidh.Field(p)
    D = sidh.Deuring(F)
    omega = D.endomorphism(D.algebra([0, 1, 1, 0], 2))
    P, Q = D.curve.torsion_basis(p + 1)
    assert all(
        omega(m * P + n * Q) == m * omega(P) + n * omega(Q) for m in range(p + 1) for n in range(p + 1)
    )
    # PARI halves the two generators over Fp4.
    question = (
        "m = ffembed(i, ffgen([i.p, 4], 'u)); E = ellinit([1, 0], ffmap(m, i)); T = ffmap(m, {});"
        "x0 = polrootsmod(ellxn(E, 2)[1] - T[1] * ellxn(E, 2)[2])[1]; H = [x0, ellordinate(E, x0)[1]];"
        "if(ellmul(E, H, 2) != T, H = ellneg(E, H));"
        "elladd(E, [-H[1], ffmap(m, i) * H[2]], [H[1]^i.p, H[2]^i.p]) == ffmap(m, {})"
    )
    assert all(gp(F, question, T, omega(T)) for T in (P, Q))


@pytest.mark.parametrize("p", [11, 431, "2^129*3^164*5^18-1"])
@given(rng=rngs)
def test_endomorphisms_form_the_order(p, rng):
    D = sidh.Deuring(sidh.Field(p))
    alpha, beta = (sum(rng.randrange(1, 2**500) * x for x in D.order.basis()) for _ in range(2))
    first, second, P = D.endomorphism(alpha), D.endomorphism(beta), D.curve.random_point(rng)
    assert D.endomorphism(alpha * beta)(P) == first(second(P)) and D.endomorphism(alpha + beta)(P) == first(
        P
    ) + second(P)
    assert first.dual()(first(P)) == first.degree() * P
    assert D.endomorphism(D.algebra.gens()[0]) in D.curve.automorphisms()


@pytest.mark.parametrize("p", [11, 431, 5039, "2^129*3^164*5^18-1"])
@given(rng=rngs)
def test_kernels_and_ideals_correspond(p, rng):
    D = sidh.Deuring(sidh.Field(p))
    kernel = rng.choice([1, 2, 6, 2**100, D.algebra.discriminant() + 1]) * D.curve.random_point(rng)
    ideal = D.kernel_to_ideal(kernel)
    assert ideal.norm() == kernel.order() and not any(D.endomorphism(x)(kernel) for x in ideal.basis())
    generator = D.ideal_to_kernel(ideal)
    assert generator.order() == kernel.order() and generator.log(kernel) * kernel == generator


def test_what_has_no_counterpart_is_refused():
    D, P, _, _, _ = deuring("3*2^64-1")
    small = sidh.Deuring(sidh.Field(431))
    ideal = D.random_ideal(8, random.Random(1))
    for call, error, words in [
        (lambda: sidh.Deuring(sidh.Field(13)), sidh.Error, "3 mod 4"),
        (lambda: sidh.Deuring(sidh.Field(431, degree=1)), sidh.Error, "Fp2"),
        (
            lambda: small.ideal_to_isogeny(small.order),
            sidh.Error,
            r"c < 1024 and f >= 48, but p \+ 1 is 2\^4\*3\^3",
        ),
        (lambda: D.ideal_to_isogeny(small.order), TypeError, "none of"),
        (lambda: D.ideal_to_isogeny(ideal.conjugate()), sidh.NotInOrderError, "left order"),
        (lambda: D.ideal_to_isogeny(ideal / 2), sidh.NotInOrderError, "lie in O0"),
        (lambda: D.ideal_to_kernel(ideal / 3), sidh.NotInOrderError, "lie in O0"),
        (lambda: D.ideal_to_kernel(ideal * 2), sidh.WrongOrderError, "not cyclic"),
        (lambda: D.ideal_to_kernel(D.random_ideal(9)), sidh.Error, "does not divide"),
        (lambda: D.kernel_to_ideal(P, order=2**63), sidh.WrongOrderError, "not 2"),
        (lambda: D.endomorphism(D.algebra([1, 1, 0, 0], 2)), sidh.NotInOrderError, "O0"),
        (lambda: D.endomorphism(0), sidh.Error, "no isogeny"),
    ]:
        with pytest.raises(error, match=words):
            call()
