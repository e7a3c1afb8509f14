"""Walks and graphs."""

import re
from collections import Counter

from harness import ToolTest, records

# From Costello's tutorial, "Supersingular isogeny key exchange for beginners".
TUTORIAL = (
    "87i+190 107 344i+190 350i+65 222i+118",
    "87i+190 106i+379 325i+379 344i+190",
    "344i+190 364i+304 67 242 234",
    "222i+118 299i+315 61 234",
)


class Walks(ToolTest):
    def test_the_tutorial(self) -> None:
        steps = re.findall(r"^ +\d+  (.*)$", self.output("walk"), re.MULTILINE)
        self.assertEqual([re.sub("[ *]", "", j) for j in steps], " ".join(TUTORIAL).split())

    def test_a_known_answer(self) -> None:
        record = {key: bytes.fromhex(value) for key, value in records("sidh_p434")[-1].items()}
        alice, bob, real, imaginary = (
            int.from_bytes(part, "little")
            for part in (record["sk_a"], record["sk_b"], record["ss"][:55], record["ss"][55:])
        )
        lines = self.output(f"walk --set p434 --alice {alice} --bob {bob:#x}").splitlines()
        self.assertEqual(len(lines), 2 * (216 + 2) + 2 * (137 + 2) + 1)
        self.assertEqual(lines[-1], f"Both reach j = {imaginary}*i + {real}.")

    def test_secrets_out_of_range(self) -> None:
        for option in ("--alice 16", "--alice 256", "--bob 27", "--bob=-1"):
            self.refuses(f"walk {option}", "outside the range")


class Graphs(ToolTest):
    def test_size_and_regularity(self) -> None:
        """There are p/12 supersingular curves, and up to two more; each has degree + 1 isogenies."""
        for p, degree in ((431, 2), (431, 3), (241, 3), (241, 2), (241, 5), (11, 3), (13, 2), (101, 3)):
            with self.subTest(p=p, degree=degree):
                dot = self.output(f"graph --prime {p} --degree {degree} --no-walks")
                vertices = re.findall(r'^  "([^"]+)";$', dot, re.MULTILINE)
                self.assertEqual(len(vertices), p // 12 + {1: 0, 5: 1, 7: 1, 11: 2}[p % 12])
                leaving: Counter[str] = Counter()
                for start, end, arrow in re.findall(r'"([^"]+)" -- "([^"]+)"(.*);', dot):
                    leaving.update({start} if arrow else {start, end})
                self.assertEqual(leaving, dict.fromkeys(vertices, degree + 1))

    def test_the_walks_are_marked(self) -> None:
        dot = self.output("graph")
        for walk in TUTORIAL:
            self.assertIn(" -- ".join(f'"{j}"' for j in walk.split()) + " [dir=forward", dot)

    def test_refusals(self) -> None:
        for prime in ("432", "7", "2^127-1"):
            self.refuses(f"graph --prime {prime}", "not a prime from 11")
        self.refuses("graph --prime 433 --degree 5", "must divide")
        self.refuses("graph --prime 241 --alice 3", "431")
        self.refuses("graph --degree 4", "--degree", status=2)
