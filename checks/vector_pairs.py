"""ACVP's vector sets that come in two parts: a prompt, and its expected results."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kplus.gen.errors import KplusError

Object = dict[str, Any]

# By ACVP's mode, the fields that only the expected results have.
_RESULTS = {
    "keyGen": {"pk", "ek"},
    "sigGen": {"signature"},
    "sigVer": {"testPassed"},
    "encapDecap": {"k", "testPassed"},
}
_IDENTIFYING = {"vsId", "algorithm", "mode", "revision"}


@dataclass(frozen=True, eq=False)
class VectorSet:
    path: Path
    number: int | None  # If its file has several.
    fields: Object  # With a list of testGroups, each with a list of tests.

    @property
    def name(self) -> str:
        return f"{self.path}: set {self.number}" if self.number else str(self.path)

    @functools.cached_property
    def tests(self) -> dict[str, tuple[Object, Object]]:
        """Each with its group, by the numbers of both."""
        return {
            f"group {group.get('tgId')}, case {test.get('tcId')}": (group, test)
            for group in self.fields["testGroups"]
            for test in group["tests"]
        }

    @property
    def size(self) -> int:
        return sum(len(group["tests"]) for group in self.fields["testGroups"])


def _is_prompt(vector_set: VectorSet) -> bool:
    results = _RESULTS.get(str(vector_set.fields.get("mode")), set())
    has_result = any(results & {*group, *test} for group, test in vector_set.tests.values())
    return bool(results) and not has_result


def _is_results(vector_set: VectorSet) -> bool:
    """Their groups say nothing of the parameters."""
    return "parameterSet" not in vector_set.fields and all(
        group.keys() == {"tgId", "tests"} and "parameterSet" not in test
        for group, test in vector_set.tests.values()
    )


def _belong_together(prompt: VectorSet, results: VectorSet) -> bool:
    """NIST gives many sets one vsId, and a module's response may give nothing else."""
    shared = prompt.fields.keys() & results.fields.keys() & _IDENTIFYING
    fields = _RESULTS[prompt.fields["mode"]]
    return (
        all(prompt.fields[name] == results.fields[name] for name in shared)
        and any(fields & test.keys() for _, test in results.tests.values())
        and prompt.tests.keys() == results.tests.keys()
    )


def _joined(prompt: VectorSet, results: VectorSet) -> VectorSet:
    for part in (prompt, results):
        if len(part.tests) != part.size:
            raise KplusError(f"{part.name}: two cases of a group have the same tcId")
    answers = results.tests
    for name, (_, test) in prompt.tests.items():
        for field, value in answers[name][1].items():
            if test.setdefault(field, value) != value:
                raise KplusError(f"{results.name}: {name} has another {field} than {prompt.name}")
    return prompt


def paired(sets: Sequence[VectorSet]) -> list[VectorSet]:
    """The sets with each prompt's results added to it. Those that match alike pair in order."""
    results = list(filter(_is_results, sets))
    whole = []
    for each in (each for each in sets if not _is_results(each)):
        if not _is_prompt(each):
            whole.append(each)
            continue
        partner = next((other for other in results if _belong_together(each, other)), None)
        if partner is None:
            cause = "those given have another vsId, mode or list of cases" if results else ""
            raise KplusError(
                f"{each.name}: is an ACVP prompt without its expected results; "
                f"{cause or 'give their file too'}"
            )
        results.remove(partner)
        whole.append(_joined(each, partner))
    if results:
        raise KplusError(f"{results[0].name}: holds ACVP's expected results without their prompt")
    return whole
