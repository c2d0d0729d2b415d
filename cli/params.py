"""Derive Kronecker+'s parameters, or say why a set is invalid.

The modulus has l n / t bits, and at most 2^20.
"""

import argparse
from collections.abc import Iterator

from tabulate import tabulate

from kplus.cli.support.arguments import count_up_to, shown_limit
from kplus.gen import kronecker, polymul
from kplus.gen.errors import KplusError
from kplus.gen.ring import N, Q
from kplus.gen.sweep import MULTIPLIERS, sweep

_RING = ("n", "q", "a", "b", "terms")
# Within these, a derivation or a sweep takes a few seconds at most.
_LIMITS = {
    "l": 4096,
    "t": 4096,
    "n": 2**17,
    "q": 2**1024,
    "a": 2**1024,
    "b": 2**1024,
    "terms": 2**32,
}


def configure(parser: argparse.ArgumentParser) -> None:
    for name, default, text in (
        ("l", polymul.LANE, "bits a lane (%(default)s)"),
        ("t", 32, "evaluation points (%(default)s)"),
        ("n", N, "the ring's degree (%(default)s)"),
        ("q", Q, "its modulus (%(default)s)"),
        ("a", None, "the largest coefficient of one operand (q - 1)"),
        ("b", None, "and of the other (q - 1)"),
        ("terms", 1, "products in a sum (%(default)s)"),
    ):
        flags = [f"-{name}", f"--{name}"] if len(name) == 1 else [f"--{name}"]
        parser.add_argument(
            *flags,
            type=count_up_to(_LIMITS[name]),
            default=default,
            metavar="N",
            help=f"{text}; at most {shown_limit(_LIMITS[name])}",
        )
    parser.add_argument(
        "--sweep",
        action="store_true",
        help="count the work for every valid (l, t), with l up to 512 and t up to 128",
    )


def _derivation(p: kronecker.Parameters) -> Iterator[tuple[str, str]]:
    order, step = 2 * p.bits, p.l // p.t
    yield "ring", f"Z_{p.q}[X]/(X^{p.n} + 1), with l = {p.l} and t = {p.t}"
    yield "coefficients", f"up to {p.bound:,} of either sign, before reduction"
    yield "least l", f"{p.least_l}, sign included; {-(-p.least_l // p.t) * p.t} as a multiple of t"
    yield "modulus", f"2^{p.bits} + 1, where 2 has order {order}"
    yield "root of order t", f"2^{order // p.t % order}, with inverse 2^{-order // p.t % order}"
    yield "weights", f"2^({step} i) for i below {p.t}, with inverses 2^({order} - {step} i)"
    yield "1/t", f"2^{(1 - p.t.bit_length()) % order}"
    yield "least bias", f"{p.bias:,} = {p.bias // p.q:,} q"
    yield (
        "exact reciprocal",
        f"x div q = x * {p.reciprocal:#x} >> {p.reciprocal_shift}, for x below 2^{p.l}",
    )


def _image(plan: polymul.Plan) -> Iterator[tuple[str, str]]:
    yield "image", f"polymul_t{plan.t}, in {polymul.BLOCKS} blocks of {plan.size} elements"
    for m, (shifts, lift, tops) in enumerate(
        zip(plan.weights, plan.lifts, plan.evaluations, strict=True)
    ):
        yield f"block {m}", f"shifts {shifts}; adds {lift} moduli; tops in {tops}"
    yield "lane bias", f"{plan.sneeze.bias:#x}; lanes in {plan.sneeze.lanes}"
    yield (
        "fraction reciprocal",
        f"{plan.sneeze.tables['reciprocal'][0]:#x}; noise in {plan.sneeze.noise}",
    )


def _print_sweep(ring: dict[str, int | None]) -> None:
    counts = list(sweep(**ring))
    if not counts:
        raise KplusError("no (l, t) with l up to 512 is valid for these operands")
    headers = [
        "l",
        "t",
        "operand bits",
        *(f"{bits}-bit products" for bits in MULTIPLIERS),
        "256-bit additions",
    ]
    print(
        "Counted, not measured: schoolbook products, and three transforms' additions and shifts.\n"
    )
    print(
        tabulate(
            [[*c[:3], *c.multiplications.values(), c.additions] for c in counts],
            headers,
            intfmt=",",
        ),
        end="\n\n",
    )
    for bits in MULTIPLIERS:
        best = min(counts, key=lambda c: c.total(bits))
        print(
            f"{bits}-bit multiplier: {best.total(bits):,} operations at best, "
            f"with l = {best.l} and t = {best.t}."
        )
    print("A wider multiplier favours a smaller t, and does not speed up SNORT, SNEEZE or loads.")


def run(args: argparse.Namespace) -> int:
    ring = {name: getattr(args, name) for name in _RING}
    if args.sweep:
        _print_sweep(ring)
        return 0
    p = kronecker.derive(args.l, args.t, **ring)
    rows = list(_derivation(p))
    if p.t in (8, 32) and p == kronecker.derive(polymul.LANE, p.t):
        rows += _image(polymul.Plan(p.t))
    print(tabulate(rows, tablefmt="plain", disable_numparse=True))
    return 0
