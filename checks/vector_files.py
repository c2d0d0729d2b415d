"""The structure of Wycheproof and ACVP files: vector sets, their groups, and their cases."""

import collections
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from kplus.api.calls import LEVELS, size
from kplus.api.files.reading import check_separate
from kplus.gen.errors import KplusError
from kplus.toolchain.inputs import MIB, read_whole

Fields = Mapping[str, Any]  # A test's own, over those of its group and its set.

FILE_MIB = 64
TOTAL_MIB = 256
FILE_CASES = 100_000

_LEVELS = {f"ML-DSA-{level}": level for level in LEVELS}
# ACVP's protocol puts a header, such as its version, in the list of sets. It has none of these.
_SET_FIELDS = {"testGroups", "tests", "algorithm", "vsId", "numberOfTests"}
# The fields whose length depends on the level.
_SIZED = {
    "pk": "PUBLIC_KEY",
    "publicKey": "PUBLIC_KEY",
    "sk": "PRIVATE_KEY",
    "privateKey": "PRIVATE_KEY",
    "signature": "SIGNATURE",
    "sig": "SIGNATURE",
}
_VALUES_A_CASE = 30
_NEAR_BYTES = 16  # A test of a wrong length is a few bytes off, and so still shows its level.


class Case(NamedTuple):
    name: str
    level: int  # As the file labels it.
    fields: Fields
    evident_levels: set[
        int
    ]  # What its keys and signature, or else those of its set, are sized for.


def _evident_levels(fields: Fields) -> set[int]:
    return {
        level
        for name, what in _SIZED.items()
        if isinstance(digits := fields.get(name), str)
        for level in LEVELS
        if abs(len(digits) // 2 - size(level, what)) <= _NEAR_BYTES
    }


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A JSON object. Of a repeated name, the json module would keep only the last value."""
    members = dict(pairs)
    if len(members) < len(pairs):
        ((name, _),) = collections.Counter(name for name, _ in pairs).most_common(1)
        raise KplusError(f"an object has {name!r} twice")
    return members


def _is_header(entry: object) -> bool:
    if not isinstance(entry, dict) or entry.keys() & _SET_FIELDS:
        return False
    lists = (value if isinstance(value, list) else [value] for value in entry.values())
    return not any(isinstance(item, dict | list) for items in lists for item in items)


def _sets(document: Any) -> Iterator[Any]:
    if not isinstance(document, list):
        yield document
        return
    for entry in document:
        if not _is_header(entry):
            yield from _sets(entry)


def _objects(parent: Any, name: str) -> list[dict[str, Any]]:
    items = parent.get(name) if isinstance(parent, dict) else None
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise KplusError(f"not vectors from Wycheproof or ACVP: a list of {name} is missing")
    return items


def _level(fields: Fields) -> int:
    algorithm = fields.get("algorithm")
    label = fields.get("parameterSet", algorithm)
    if label not in list(_LEVELS) or algorithm not in ("ML-DSA", label):
        raise KplusError(
            f"not vectors for a level of ML-DSA: the algorithm is {algorithm!r:.40}, "
            f"and the parameterSet is {fields.get('parameterSet', 'missing')!s:.40}"
        )
    return _LEVELS[label]


def _set_cases(prefix: str, vector_set: Any) -> list[Case]:
    cases: list[Case] = []
    for group in _objects(vector_set, "testGroups"):
        for test in _objects(group, "tests"):
            fields = collections.ChainMap(test, group, vector_set)
            if not isinstance(test.get("tcId"), int):
                raise KplusError(f"test {len(cases) + 1} of a set has no number as its tcId")
            name = f"{prefix}case {test['tcId']}"
            cases.append(Case(name, _level(fields), fields, _evident_levels(fields)))
    if not cases:
        raise KplusError("a vector set holds no test case")
    if (stated := vector_set.get("numberOfTests", len(cases))) != len(cases):
        raise KplusError(f"numberOfTests is {stated!r:.40}, but the set holds {len(cases)}")
    of_set = {level for case in cases for level in case.evident_levels}
    return [case._replace(evident_levels=case.evident_levels or of_set) for case in cases]


def _count(vector_set: Any) -> int:
    return sum(len(_objects(group, "tests")) for group in _objects(vector_set, "testGroups"))


def parse_cases(name: str, data: bytes, most: int) -> list[Case]:
    """The cases of every set in the file `name`, which may hold up to `most`."""
    try:
        # Millions of tiny values would take minutes and gigabytes to parse.
        if sum(map(data.count, b"[{,")) > _VALUES_A_CASE * most:
            raise KplusError(f"holds more than the limit of {_VALUES_A_CASE * most:,} JSON values")
        sets = list(_sets(json.loads(data, object_pairs_hook=_without_repeats)))
        if not sets:
            raise KplusError("holds no test case")
        if sum(map(_count, sets)) > most:
            raise KplusError(f"holds more than the limit of {most:,} cases")
        cases = []
        for number, vector_set in enumerate(sets, 1):
            prefix = f"{name}: set {number}, " if len(sets) > 1 else f"{name}: "
            cases += _set_cases(prefix, vector_set)
    except (ValueError, RecursionError) as error:
        raise KplusError(f"{name}: not JSON: {error}") from None
    except KplusError as error:
        raise KplusError(f"{name}: {error}") from None
    return cases


def read_cases(paths: list[Path]) -> list[Case]:
    """Every file is read before any case runs, so that a refusal comes quickly."""
    check_separate(paths)
    contents, total = [], 0
    for path in paths:
        contents.append(read_whole(path, FILE_MIB))
        total += len(contents[-1])
        if total > TOTAL_MIB * MIB:
            raise KplusError(f"{path}: takes the files past the limit of {TOTAL_MIB} MiB in all")
    return [
        case
        for path, data in zip(paths, contents, strict=True)
        for case in parse_cases(str(path), data, FILE_CASES)
    ]
