import itertools
import math
import pickle
import random
from fractions import Fraction

import pytest
import sidh
from hypothesis import given
from primes import rngs

PRIMES = [7, 11, 83, 431, "3*2^64-1", "5*2^248-1"]


def any_quaternion(B, rng):
    bound = 2 ** rng.choice([2, 64, 700])
    return B([rng.randrange(-bound, bound) for _ in range(4)], rng.randrange(1, bound)) or B(1)


def any_ideal(D, rng):
    n = rng.randrange(1, 2 ** rng.choice([4, 40, 300]))
    return D.random_ideal(n + (n % D.algebra.discriminant() == 0), rng)


def in_pari(quaternions):
    return (
        "["
        + ", ".join(str(list(map(str, x.coefficient_tuple()))).replace("'", "") + "~" for x in quaternions)
        + "]"
    )


@pytest.mark.parametrize("p", PRIMES)
@given(rng=rngs)
def test_quaternions_multiply_by_the_rules_of_i_and_j(p, rng):
    B = sidh.QuaternionAlgebra(sidh.Field(p))
    i, j, k = B.gens()
    assert (i * i, j * j, i * j, j * i) == (-1, -B.discriminant(), k, -k)
    x, y, z = (any_quaternion(B, rng) for _ in range(3))
    a, b, c, d = x.coefficient_tuple()
    assert x == a + b * i + c * j + d * k and x.conjugate() == a - b * i - c * j - d * k
    assert (x * y) * z == x * (y * z) and x * (y - z) == x * y - x * z and x / y * y == x
    assert x.reduced_norm() == a * a + b * b + B.discriminant() * (c * c + d * d) == x * x.conjugate()
    assert x**2 - x.reduced_trace() * x + x.reduced_norm() == 0 and x**-3 * x**3 == 1 == (1 / x) * x
    assert len({x, pickle.loads(pickle.dumps(x)), B(x)}) == 1 and hash(B(3, 2)) == hash(Fraction(3, 2))


@pytest.mark.parametrize("p", PRIMES)
@given(rng=rngs)
def test_lattices_agree_with_paris_normal_forms(gp, p, rng):
    D = sidh.Deuring(sidh.Field(p))
    x = any_quaternion(D.algebra, rng)
    first, second = any_ideal(D, rng), any_quaternion(D.algebra, rng) * any_ideal(D, rng)

    def spans(lattice, generators):
        question = f"g = matconcat({in_pari(generators)}); n = denominator(g);"
        return gp(
            D.curve.base_field(), question + f"mathnf(n * g) / n == matconcat({in_pari(lattice.basis())})"
        )

    assert spans(first + second, first.basis() + second.basis())
    assert spans(first * second, [a * b for a in first.basis() for b in second.basis()])
    assert spans(x * second, [x * a for a in second.basis()])
    assert spans(second, second.reduced_basis())

    def volume(lattice):
        return math.prod(a.coefficient_tuple()[k] for k, a in enumerate(lattice.basis()))

    common = first.intersection(second)
    assert all(a in first and a in second for a in common.basis())
    assert volume(common) * volume(first + second) == volume(first) * volume(second)
    assert second.norm() ** 2 == volume(second) / volume(D.order) and first.basis()[3] / 2 not in first


@pytest.mark.parametrize("p", PRIMES)
@given(rng=rngs)
def test_ideals_have_their_orders_and_their_class(gp, p, rng):
    D = sidh.Deuring(sidh.Field(p))
    ideal, x = any_ideal(D, rng), any_quaternion(D.algebra, rng)
    right = ideal.right_order()
    assert ideal.left_order() == D.order and ideal.conjugate() * ideal == ideal.norm() * right
    assert (ideal * x).right_order() == ~x * right * x and ideal.is_equivalent(ideal * x)
    assert right.left_ideal(right.basis()[3], 12).left_order() == right
    assert pickle.loads(pickle.dumps((ideal, right))) == (ideal, right)

    basis = ideal.basis()
    gram = ";".join(
        ",".join(str((a * b.conjugate()).reduced_trace() // ideal.norm()) for a in basis) for b in basis
    )
    least = gp(D.curve.base_field(), f"g = [{gram}]; u = qflllgram(g); round(qfminim(u~ * g * u, , 0, 2)[2])")
    assert 2 * ideal.reduced_basis()[0].reduced_norm() < 2.5 * least * ideal.norm()
    assert ideal.is_equivalent(D.order) == (least == 2)


@pytest.mark.parametrize(("p", "count"), [(7, 1), (11, 2), (83, 8), (179, 16)])
def test_the_classes_are_as_many_as_the_supersingular_curves(p, count):
    D, rng, classes = sidh.Deuring(sidh.Field(p)), random.Random(1), []
    for _ in range(16 * count):
        ideal = D.random_ideal(10007, rng)
        if not any(known.is_equivalent(ideal) for known in classes):
            classes.append(ideal)
    assert len(classes) == count


@pytest.mark.parametrize("p", PRIMES)
@given(rng=rngs)
def test_an_integer_above_p_is_the_norm_of_a_primitive_element(p, rng):
    D = sidh.Deuring(sidh.Field(p))
    p, factor = D.algebra.discriminant(), rng.choice([1, 2**30, 3**20, 30**9, 15015**2])
    m = factor * rng.randrange(2**20 * p // factor + 1, 2**50 * p)
    alpha = D.represent_integer(m, rng)
    assert alpha.reduced_norm() == m and alpha in D.order
    assert m % p == 0 or all(alpha / ell not in D.order for ell in (2, 3, 5, 7))


def test_a_small_integer_is_represented_if_it_can_be():
    D = sidh.Deuring(sidh.Field(83))
    norms = {
        (a * a + b * b + 83 * (c * c + d * d)) / 4
        for a, b in itertools.product(range(30), repeat=2)
        for c, d in itertools.product(range(b % 2, 4, 2), range(a % 2, 4, 2))
    }
    for m in range(1, 200):
        if m in norms:
            assert D.represent_integer(m).reduced_norm() == m
        else:
            with pytest.raises(sidh.NoSolutionError):
                D.represent_integer(m)


def test_cornacchia_finds_what_there_is():
    for m, d in itertools.product([2, 3, 5, 13, 17, 41, 97, 257, 431, 769], range(1, 45)):
        if solutions := [(x, y) for x in range(28) for y in range(28) if x * x + d * y * y == m]:
            assert sidh.cornacchia(d, m) in solutions
        else:
            with pytest.raises(sidh.NoSolutionError):
                sidh.cornacchia(d, m)
    x, y = sidh.cornacchia(1, 2**255 - 19)
    assert x * x + y * y == 2**255 - 19


def test_what_is_no_quaternion_or_ideal_is_refused():
    D, other = sidh.Deuring(sidh.Field(431)), sidh.Deuring(sidh.Field(83))
    B, x = D.algebra, D.algebra([1, 2, 3, 4])
    for call, error in [
        (lambda: sidh.QuaternionAlgebra(sidh.Field(13)), sidh.Error),
        (lambda: B([1, 2, 3]), TypeError),
        (lambda: B([1, 2, 3, 0.5]), TypeError),
        (lambda: B(1, 0), ZeroDivisionError),
        (lambda: B(2**70000), sidh.Error),
        (lambda: x**10**9, sidh.Error),
        (lambda: x / 0, ZeroDivisionError),
        (lambda: x + other.algebra(1), TypeError),
        (lambda: D.order * other.order, TypeError),
        (lambda: D.order * 0, sidh.Error),
        (lambda: D.order.left_ideal(x / 7, 5), sidh.NotInOrderError),
        (lambda: D.order.left_ideal(x, 0), sidh.Error),
        (lambda: D.random_ideal(2 * 431), sidh.Error),
        (lambda: D.represent_integer(0), sidh.Error),
        (lambda: sidh.cornacchia(1, 25), sidh.Error),
    ]:
        with pytest.raises(error):
            call()
