import random

import pytest
import sidh
from primes import disguised


def by_loop(curve, kernels, degree):
    for kernel in kernels:
        try:
            yield curve.isogeny(kernel, degree=degree).codomain()
        except sidh.Error as error:
            yield repr(error)


def in_words(results):
    return [repr(result) if isinstance(result, sidh.Error) else result for result in results]


# With and without lanes, shorter than its shape, with no spare bit for sums, and 1 mod 4.
@pytest.mark.parametrize(
    ("p", "degree"),
    [
        ("431", 54),
        ("5*2^248-1", 5 * 2**21),
        ("3*2^324-1", 3 * 2**40),
        ("65*2^376-1", 65 * 2**9),
        ("2^372*3^239-1", 2**6 * 3**9),
        ("2^486*3^301-1", 3**12),
        ("2*3^54*5^9*7*59*139-1", 3**4 * 139),
    ],
)
@pytest.mark.parametrize("threads", [None, 1, 3])
def test_each_kernel_has_its_own_codomain_or_error(p, degree, threads):
    rng = random.Random(1)
    E = disguised(sidh.supersingular_curve(sidh.Field(p)), rng)
    P, Q = E.torsion_basis(degree)
    elsewhere = E.quadratic_twist().random_point(rng)
    kernels = [P + k * Q for k in range(17)] + [15 * P, elsewhere, 0 * P, E.random_point(rng), Q]
    rng.shuffle(kernels)
    results = sidh.isogeny_chains(E, iter(kernels), degree=degree, threads=threads)
    assert in_words(results) == list(by_loop(E, kernels, degree))
    assert sum(isinstance(result, sidh.Curve) for result in results) >= 18
    assert isinstance(results[kernels.index(elsewhere)], sidh.NotOnCurveError)


def test_over_fp_each_codomain_is_the_right_twist():
    rng = random.Random(2)
    F = sidh.Field("5*2^248-1", degree=1)
    E = sidh.Curve(F, 6)
    kernels = [2**242 * E.random_point(rng) for _ in range(40)]
    results = sidh.isogeny_chains(E, kernels, degree=160)
    assert in_words(results) == list(by_loop(E, kernels, 160))
    assert any(isinstance(result, sidh.Curve) for result in results)


def test_the_degree_1_and_no_kernels():
    E = sidh.Curve(sidh.Field(431), 6)
    P, _ = E.torsion_basis(4)
    elsewhere = 0 * E.quadratic_twist().random_point()
    assert sidh.isogeny_chains(E, [], degree=4) == []
    kernels = [0 * P, P, elsewhere]
    assert in_words(sidh.isogeny_chains(E, kernels, degree=1)) == list(by_loop(E, kernels, 1))


def test_arguments_that_no_lane_can_take_are_raised():
    E = sidh.Curve(sidh.Field(431), 6)
    P, _ = E.torsion_basis(4)
    with pytest.raises(TypeError, match="expected a point"):
        sidh.isogeny_chains(E, [P, 5], degree=4)
    with pytest.raises(TypeError, match="expected a curve"):
        sidh.isogeny_chains(P, [P], degree=4)
    with pytest.raises(sidh.NotSmoothError):
        sidh.isogeny_chains(E, [P], degree=2**61 - 1)
    with pytest.raises(sidh.Error, match="threads must be positive"):
        sidh.isogeny_chains(E, [P], degree=4, threads=0)
