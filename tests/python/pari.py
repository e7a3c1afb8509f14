"""PARI/GP as the oracle. It shares no code with the library."""

import ast
import itertools
import subprocess

import sidh

PRELUDE = """
plain(x) = {
  if(type(x) == "t_FFELT", Vecrev(x.pol, x.f),
  if(type(x) == "t_VEC" || type(x) == "t_COL", [plain(y) | y <- x], x));
}
"""


def text_of(value):
    if isinstance(value, sidh.Element):
        real, imaginary = [*value.list(), 0][:2]
        return f"({real} + {imaginary}*i)"
    if isinstance(value, sidh.Point):
        return text_of(value.xy()) if value else "[0]"
    if isinstance(value, sidh.Curve):
        return f"ellinit({text_of(value.a_invariants())})"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(text_of, value)) + "]"
    return str(value)


class Pari:
    def __enter__(self):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(["gp", "-q", "-f", "-s", "400M"], stdin=pipe, stdout=pipe, text=True)
        self.process.stdin.write(PRELUDE)
        return self

    def __exit__(self, *_):
        self.process.communicate()

    def __call__(self, field, expression, *values):
        """The value of an expression in which each {} is one of the values. Elements come back as lists."""
        p = field.characteristic()
        if field.degree() == 1:
            setup = f"i = ffgen(Mod(1, {p}) * ('t - 1), 't)"
        else:
            # The rule for i^2 is stated here again, so that it is tested too.
            setup = f"n = -1; while(kronecker(n, {p}) != -1, n++); i = ffgen(Mod(1, {p}) * ('t^2 - n), 't)"
        question = expression.format(*map(text_of, values))
        # After an error, which goes to stderr, only the second line is printed.
        self.process.stdin.write(f'{setup}; print(plain(if(1, {question})))\nprint("end")\n')
        self.process.stdin.flush()
        return ast.literal_eval(
            "".join(itertools.takewhile(lambda line: line != "end\n", self.process.stdout))
        )


def plain(value):
    """As Pari gives it back."""
    if isinstance(value, sidh.Element):
        return value.list()
    if isinstance(value, sidh.Point):
        return plain(value.xy()) if value else [0]
    return [plain(entry) for entry in value]
