"""The options by which a command names or describes a ring."""

import argparse
from collections.abc import Callable
from typing import Any

from kplus.api import KplusError, RingPlan, describe_ring
from kplus.api.rings import DEFAULT_RING, chosen_ring
from kplus.cli.support.arguments import count, flags

_NUMBERS = {
    "n": "the degree (256)",
    "q": "the modulus of the coefficients, from 2 to 2^30 (8380417)",
    "a": "the largest size of a coefficient of the first operand (q/2)",
    "b": "and of the second (q/2)",
}
_NORMS = {
    "a_l1": "a bound on the first operand's 1-norm: the sum of its coefficients' sizes",
    "b_l1": "and on the second's",
    "a_squares": "a bound on the square of the first operand's Euclidean norm",
    "b_squares": "and on the second's",
}
_DESCRIBING = (*_NUMBERS, "modulus", *_NORMS, "name")


def add_ring(
    parser: argparse.ArgumentParser,
    number: Callable[[str], Callable[[str], int]] = lambda _: count,
    exports: bool = False,
) -> None:
    """`number` gives the type of -n, -q, -a and -b, by name."""
    group = parser.add_argument_group("the ring", "Name a preset, or describe any other ring.")
    group.add_argument(
        "--ring",
        action="append",
        default=[],
        metavar="NAME",
        help="one of `kplus params --rings`"
        + ("; may be given several times" if exports else f" ({DEFAULT_RING})"),
    )
    for name, text in _NUMBERS.items():
        group.add_argument(*flags(name), type=number(name), metavar="NUMBER", help=text)
    group.add_argument("--modulus", metavar="POLYNOMIAL", help="x^n+1 (default), x^n-1 or x^n-x-1")
    for name, text in _NORMS.items():
        group.add_argument(*flags(name), type=count, metavar="NUMBER", help=text)
    if exports:
        group.add_argument("--name", help="the described ring's name in C (nN_qQ)")


def description(args: argparse.Namespace) -> dict[str, Any]:
    """The options that describe a ring, as far as they are given."""
    values = {name: getattr(args, name, None) for name in _DESCRIBING}
    return {name: value for name, value in values.items() if value is not None}


def chosen_rings(args: argparse.Namespace) -> list[RingPlan]:
    """Dilithium's ring is left out."""
    described = description(args)
    if described and args.ring:
        flag = flags(next(iter(described)))[0]
        raise KplusError(f"--ring names a ring and {flag} describes one; give only one of them")
    if described.keys() == {"name"}:
        raise KplusError("--name is for a ring that -n and -q describe")
    if described:
        return [describe_ring(**described)]
    return list(filter(None, map(chosen_ring, args.ring)))


def one_ring(args: argparse.Namespace) -> RingPlan | None:
    """None for Dilithium's."""
    if len(set(args.ring)) > 1:
        raise KplusError("--ring is given twice, and this command takes one ring")
    return next(iter(chosen_rings(args)), None)
