"""The package among threads, processes, signals and careless callers."""

import concurrent.futures
import copy
import inspect
import itertools
import multiprocessing
import pickle
import random
import signal
import subprocess
import sys
import threading

import pytest
import sidh

# It would take an hour.
LONG_CALL = """
import sidh
P = sidh.Curve(sidh.Field("2^2203 - 1"), 6).lift_x(5)
def long_call():
    (2 ** (10**8) + 1) * P
"""


def samples():
    F = sidh.Field("2^4*3^3*5*7*11 - 1")
    E = sidh.Curve(F, 6)
    P, Q = E.torsion_basis(16)
    phi, psi = E.isogeny(E.torsion_basis(9)[0]), E.isogeny(E.torsion_basis(7)[0])
    Phi = sidh.Product(phi.codomain(), psi.codomain()).isogeny([(phi(P), psi(P)), (phi(Q), psi(Q))], 4)
    S = sidh.parameters("p182")
    small = sidh.Curve(sidh.Field(13, degree=1), 3)
    D = sidh.Deuring(sidh.Field("3*2^64-1"))
    ideal = D.order.left_ideal(D.algebra([1, 0, 1, 0]), 2**64)
    # These chains pass through products of both kinds.
    same = sidh.Product(E, E)
    through = [same.isogeny(kernel, 4) for kernel in ([(P, 0 * P), (0 * Q, Q)], [(P, P), (Q, -Q)])]
    return [
        D,
        D.algebra,
        D.algebra([1, 2, 3, 4], 5),
        D.order,
        ideal,
        D.ideal_to_isogeny(D.order),
        D.ideal_to_isogeny(ideal).dual(),
        D.endomorphism(2),
        *through,
        same.jacobian([(P, Q), (Q, P + 2 * Q)], 4),
        sidh.kani((P, Q), [E.isogeny(E.torsion_basis(63)[0])(T) for T in (P, Q)], 7, 4)[0].dual(),
        F,
        F([3, 5]),
        F(0),
        E,
        P,
        E.zero(),
        phi,
        phi.dual(),
        Phi.domain(),
        Phi,
        S,
        S.bob,
        S.kem,
        small,
        small(0, 0),
    ]


@pytest.mark.parametrize("thing", samples(), ids=lambda thing: type(thing).__name__)
def test_a_copy_is_equal_and_hashes_alike(thing):
    for other in (pickle.loads(pickle.dumps(thing)), copy.deepcopy(thing), copy.copy(thing)):
        assert other == thing and hash(other) == hash(thing) and repr(other) == repr(thing)


def test_an_element_hashes_as_the_integer_that_it_equals():
    assert {7: "seven"}[sidh.Field(431)(7)] == "seven"


def image_under(phi, point):
    return phi(point)


def test_work_goes_to_another_process_and_comes_back():
    E = sidh.Curve(sidh.Field("5*2^248 - 1"), 6)
    P, Q = E.torsion_basis(2**248)
    phi = E.isogeny(P)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(image_under, (phi, Q)) == phi(Q)


def test_several_primes_live_side_by_side_in_threads():
    def walk(p):
        E = sidh.Curve(sidh.Field(p), 6)
        for _ in range(20):
            E = E.isogeny(E.torsion_basis(2**60)[0]).codomain()
        return E.j_invariant()

    primes = ["2^61 - 1", "2^127 - 1", "5*2^248 - 1", "27*2^500 - 1"] * 3
    with concurrent.futures.ThreadPoolExecutor(6) as pool:
        assert list(pool.map(walk, primes)) == [walk(p) for p in primes]


def run_python(script):
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=300, check=False
    )


def test_ctrl_c_ends_a_long_call_while_another_thread_runs():
    """The timer's thread could not send the signal if the call held the interpreter's lock."""
    script = f"""{LONG_CALL}
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    long_call()
except KeyboardInterrupt:
    print("interrupted", 2 * P == P + P)
"""
    assert run_python(script).stdout == "interrupted True\n"


def test_a_signal_handler_may_compute_on_another_prime():
    P = sidh.Curve(sidh.Field("2^1279 - 1"), 6).random_point(random.Random(1))
    squares = []

    def handle(*_):
        squares.append(sidh.Field(431)([3, 5]) ** 2)

    previous = signal.signal(signal.SIGALRM, handle)
    signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
    try:
        product = (2**40_000 + 3) * P
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert product == 3 * P
    assert {str(square) for square in squares} == {"30*i + 415"}


def test_the_interpreter_ends_cleanly_beside_a_daemon_thread():
    script = """
import sidh, threading, time
P = sidh.Curve(sidh.Field(431), 6).random_point()
def work():
    while True:
        12345 * P
for _ in range(4):
    threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
"""
    result = run_python(script)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_thread_with_a_small_stack_suffices():
    previous = threading.stack_size(512 * 1024)
    try:
        with concurrent.futures.ThreadPoolExecutor(1) as pool:
            assert pool.submit(samples).result() == samples()
    finally:
        threading.stack_size(previous)


def test_the_optional_packages_are_imported_only_on_use():
    script = "import sidh, sys; print([name for name in ('networkx', 'sage') if name in sys.modules])"
    assert run_python(script).stdout == "[]\n"


class Index:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


def test_anything_with_an_index_serves_as_an_int():
    F = sidh.Field(Index(431), Index(2))
    E = sidh.Curve(F, Index(6))
    P, Q = E.torsion_basis(Index(16))
    assert Index(3) * P == P * Index(3) == 3 * P
    assert Index(2) * F([Index(1), 1]) ** Index(-1) + Index(1) == 2 / F([1, 1]) + 1
    assert E.isogeny(P, degree=Index(16)).degree() == P.weil_pairing(Q, Index(16)).multiplicative_order()


def test_any_arguments_give_a_value_or_a_clear_exception():
    things = samples()
    junk = [
        None,
        -1,
        0,
        1,
        2,
        16,
        2**64,
        2**20_000,
        1.5,
        "",
        "\ud800",
        "9^9^9",
        b"\xff" * 24,
        [],
        [1, 2],
        [None] * 2,
    ]
    callables = [getattr(sidh, name) for name in sidh.__all__ if not name.endswith("Error")]
    for thing in things:
        names = [name for name in dir(thing) if not name.startswith("_") and name != "sage"]
        names += [
            f"__{name}__" for name in ("call", "add", "rsub", "mul", "truediv", "pow", "eq", "lt", "getitem")
        ]
        callables += [getattr(thing, name) for name in names if inspect.ismethod(getattr(thing, name, None))]
    rng, values = random.Random(1), junk + things
    pairs = list(itertools.product(values, repeat=2))
    successes = 0
    for function in callables:
        for arguments in [(), *zip(values), *rng.sample(pairs, 120)]:
            try:
                repr(function(*arguments))
                successes += 1
            except (sidh.Error, TypeError, ZeroDivisionError, IndexError):
                pass
    assert successes > 1000
