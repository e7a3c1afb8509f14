"""Times the Python package beside compiled C++ on a generated header, on the same inputs.

The two take turns on one core, and each reports its median. Usage: beside_python.py COMPILED_HALF
"""

import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

import sidh

PRIMES = {"5*2^248-1": 248, "27*2^500-1": 500, "2^372*3^239-1": 372}
TURNS = 200


def sum_of_two_squares(c: int) -> tuple[int, int] | None:
    """Hermite and Serret's method, which succeeds for most primes c = 1 mod 4."""
    for base in range(2, 12):
        x, y = c, pow(base, c // 4, c)
        if y * y % c == c - 1:
            while y * y > c:
                x, y = y, x % y
            return y, math.isqrt(c - y * y)
    return None


def kani_kernel(field: sidh.Field, twos: int) -> tuple[list[tuple[sidh.Point, sidh.Point]], int]:
    """From an endomorphism of y^2 = x^3 + x and a walk on 3, whose degrees add up to 2^e."""
    e, steps, (u, v) = next(
        (e, steps, squares)
        for e in range(twos, 0, -1)
        for steps in range(21, int(e / math.log2(3)), 2)
        if (squares := sum_of_two_squares(2**e - 3**steps))
    )
    start = sidh.supersingular_curve(field)
    walk, seen = start.isomorphism_to(start), {start.j_invariant()}
    for _ in range(steps):
        step = next(
            f for f in walk.codomain().isogenies_prime_degree(3) if f.codomain().j_invariant() not in seen
        )
        seen.add(step.codomain().j_invariant())
        walk = step * walk
    return [(u * t + v * start(-t.x(), field.gen() * t.y()), walk(t)) for t in start.torsion_basis(2**e)], e


def coefficient(curve: sidh.Curve) -> sidh.Element:
    return curve.a_invariants()[1]


class Race:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, *lines: object) -> str:
        assert self.process.stdin and self.process.stdout
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        return str(self.process.stdout.readline())

    def run(
        self,
        heading: Sequence[object],
        pairs: Sequence[Sequence[sidh.Point]],
        work: Callable[[], sidh.Element],
    ) -> None:
        inputs = [x for p, q in pairs for x in (coefficient(p.curve()), *p.xy(), *q.xy())]
        self.ask(*heading, *inputs, "turn")
        compiled, ours = [], []
        for _ in range(TURNS):
            # The first run after the other's turn refills the caches.
            compiled.append([float(self.ask("turn")) for _ in range(2)][1])
            work()
            start = time.perf_counter()
            result = work()
            ours.append(time.perf_counter() - start)
        if result.parent()(self.ask("result")) != result:
            sys.exit(f"The two results differ: {heading}")
        theirs, own = (1e6 * statistics.median(side) for side in (compiled, ours))
        label = "{!s:15}{!s:9}{!s:>4}  {:17}".format(*heading, result.parent().backend())
        print(f"{label}{theirs:9.0f}{own:9.0f}{own / theirs:7.2f}", flush=True)


def compare(race: Race, prime: str, twos: int) -> None:
    field, n = sidh.Field(prime), 2**twos
    kernel, e = kani_kernel(field, twos)
    (p1, p2), (q1, q2) = kernel
    curve, product = p2.curve(), sidh.Product(p1.curve(), p2.curve())
    p, q = curve.torsion_basis(n)
    race.run((prime, "chain", twos), [(p, q)], lambda: coefficient(curve.isogeny(p, degree=n).codomain()))
    race.run((prime, "pairing", twos), [(p, q)], lambda: p.weil_pairing(q, n))

    def surface() -> sidh.Element:
        first, second = product.isogeny(kernel, e).codomain()
        return coefficient(first) * coefficient(second)

    race.run((prime, "surface", e), [(p1, q1), (p2, q2)], surface)


def start_up() -> None:
    script = """
from time import perf_counter as now
start = now()
import sidh
imported = now()
sidh.Field("27*2^500-1")
print(1e3 * (imported - start), 1e3 * (now() - imported))
"""
    runs = [subprocess.check_output([sys.executable, "-c", script]).split() for _ in range(9)]
    medians = [statistics.median(float(run[k]) for run in runs) for k in range(2)]
    print("import sidh: {:.1f} ms. The first Field, of 505 bits: {:.1f} ms.".format(*medians))


def main() -> None:
    if sys.platform == "linux":
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    race = Race(sys.argv[1])
    print(f"{'prime':24}{'e':>4}  {'backend':17}{'C++, us':>9}{'Python':>9}{'ratio':>7}")
    for prime, twos in PRIMES.items():
        compare(race, prime, twos)
    race.process.communicate()
    start_up()


if __name__ == "__main__":
    main()
