"""The structure of Wycheproof and ACVP files: vector sets, their groups, and their cases."""

import bz2
import collections
import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from kplus.api.calls import size
from kplus.api.files.reading import check_separate
from kplus.api.keys import (
    ALGORITHMS,
    ALL_LEVELS,
    KEY_EXCHANGE,
    SIGNING,
    Algorithm,
    algorithm_of,
    level_name,
)
from kplus.checks.vector_pairs import VectorSet, paired
from kplus.gen.errors import KplusError, concerning
from kplus.toolchain.inputs import MIB, decode, read_whole

Fields = Mapping[str, Any]  # A test's own, over those of its group and its set.

FILE_MIB = 64
TOTAL_MIB = 256
FILE_CASES = 100_000

_LEVELS = {level_name(level): level for level in ALL_LEVELS}
# ACVP's protocol puts a header, such as its version, in the list of sets. It has none of these.
_SET_FIELDS = {"testGroups", "tests", "algorithm", "vsId", "numberOfTests"}
# The fields whose length depends on the level.
_SIZED = {
    SIGNING: {
        "pk": "PUBLIC_KEY",
        "publicKey": "PUBLIC_KEY",
        "sk": "PRIVATE_KEY",
        "privateKey": "PRIVATE_KEY",
        "signature": "SIGNATURE",
        "sig": "SIGNATURE",
    },
    KEY_EXCHANGE: {"ek": "PUBLIC_KEY", "dk": "PRIVATE_KEY", "c": "CIPHERTEXT"},
}
_VALUES_A_CASE = 30
_NEAR_BYTES = 16  # A test of a wrong length is a few bytes off, and so still shows its level.
# By the bytes that a file starts with.
_DECOMPRESSORS: dict[bytes, Callable[[io.BytesIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_OTHER_FORMATS = {
    r"\APK\x03\x04": "a ZIP archive; unpack it",
    r"(?s)\A.{100,257}ustar": "a tar archive; unpack it",
    r"(?im)^(count|seed|msg) *= *\w": "a known-answer file in the .rsp or .req format",
    r"\Aversion \S+git-lfs": "a pointer of Git LFS",
    r"\A\s*<": "HTML or XML",
}


class Case(NamedTuple):
    name: str
    level: int  # As the file labels it.
    fields: Fields
    # What its keys, signature or ciphertext, or else those of its set, are sized for.
    evident_levels: set[int]


def _evident_levels(fields: Fields, algorithm: Algorithm) -> set[int]:
    return {
        level
        for name, what in _SIZED[algorithm].items()
        if isinstance(digits := fields.get(name), str)
        for level in algorithm.levels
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
    if label not in list(_LEVELS) or algorithm not in (algorithm_of(_LEVELS[label]).name, label):
        raise KplusError(
            f"not vectors for a level of ML-DSA or ML-KEM: the algorithm is {algorithm!r:.40}, "
            f"and the parameterSet is {fields.get('parameterSet', 'missing')!s:.40}"
        )
    return _LEVELS[label]


def _set_cases(vector_set: VectorSet) -> list[Case]:
    cases: list[Case] = []
    for group in vector_set.fields["testGroups"]:
        for test in group["tests"]:
            fields = collections.ChainMap(test, group, vector_set.fields)
            if not isinstance(test.get("tcId"), int):
                raise KplusError(f"test {len(cases) + 1} of a set has no number as its tcId")
            name = f"{vector_set.name}{',' if vector_set.number else ':'} case {test['tcId']}"
            level = _level(fields)
            cases.append(Case(name, level, fields, _evident_levels(fields, algorithm_of(level))))
    if (stated := vector_set.fields.get("numberOfTests", len(cases))) != len(cases):
        raise KplusError(f"numberOfTests is {stated!r:.40}, but the set holds {len(cases)}")
    of_set = {level for case in cases for level in case.evident_levels}
    return [case._replace(evident_levels=case.evident_levels or of_set) for case in cases]


def _parsed_sets(data: bytes) -> list[Any]:
    # Millions of tiny values would take minutes and gigabytes to parse.
    if sum(map(data.count, b"[{,")) > (most := _VALUES_A_CASE * FILE_CASES):
        raise KplusError(f"holds more than the limit of {most:,} JSON values")
    text = decode(data)
    try:
        return list(_sets(json.loads(text, object_pairs_hook=_without_repeats)))
    except (ValueError, RecursionError) as error:
        for pattern, name in _OTHER_FORMATS.items():
            if re.search(pattern, text[:4096]):
                raise KplusError(f"not Wycheproof's or ACVP's JSON, but {name}") from None
        raise KplusError(f"not JSON: {error}") from None


def _file_sets(path: Path, data: bytes) -> list[VectorSet]:
    sets = _parsed_sets(data)
    counts = [
        sum(len(_objects(group, "tests")) for group in _objects(each, "testGroups"))
        for each in sets
    ]
    if not counts or not all(counts):
        raise KplusError(f"{'a vector set ' if counts else ''}holds no test case")
    for each in sets:
        if each.get("algorithm", "ML-DSA") not in (*ALGORITHMS, *_LEVELS):
            raise KplusError(
                f"not vectors for ML-DSA or ML-KEM: the algorithm is {each['algorithm']!r:.40}"
            )
    if sum(counts) > FILE_CASES:
        raise KplusError(f"holds more than the limit of {FILE_CASES:,} cases")
    return [
        VectorSet(path, number if len(sets) > 1 else None, each)
        for number, each in enumerate(sets, 1)
    ]


def _unpacked(path: Path) -> bytes:
    data = read_whole(path, FILE_MIB)
    for start, decompressor in _DECOMPRESSORS.items():
        if data.startswith(start):
            try:
                unpacked: bytes = decompressor(io.BytesIO(data)).read(FILE_MIB * MIB + 1)
            except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
                raise KplusError(f"{path}: cannot be decompressed: {error}") from None
            if len(unpacked) > FILE_MIB * MIB:
                raise KplusError(f"{path}: decompresses past the limit of {FILE_MIB} MiB")
            return unpacked
    return data


def read_cases(paths: list[Path]) -> list[Case]:
    """Every file is read before any case runs, so that a refusal comes quickly."""
    check_separate(paths)
    contents, total = [], 0
    for path in paths:
        contents.append(_unpacked(path))
        total += len(contents[-1])
        if total > TOTAL_MIB * MIB:
            raise KplusError(f"{path}: takes the files past the limit of {TOTAL_MIB} MiB in all")
    sets, cases = [], []
    for path, data in zip(paths, contents, strict=True):
        with concerning(path):
            sets += _file_sets(path, data)
    for vector_set in paired(sets):
        with concerning(vector_set.name):
            cases += _set_cases(vector_set)
    return cases
