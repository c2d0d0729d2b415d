"""What a call on the system simulation has spent: its cycles by kind of work, and its memory."""

import collections
import re
from collections.abc import Mapping

from kplus.simulators.target import EarlGrey


def cycles_by_part(ibex: EarlGrey, patterns: Mapping[str, str]) -> collections.Counter[str]:
    """Since the last profile. A function counts toward the first pattern that its name matches."""
    parts = collections.Counter(dict.fromkeys(patterns, 0))
    for function, cycles in ibex.profile().items():
        part = next(part for part, pattern in patterns.items() if re.search(pattern, function))
        parts[part] += cycles
    return parts


def memory_amounts(ibex: EarlGrey, stack: int, workspace: int) -> dict[str, int]:
    return {
        "stack bytes": stack,
        "workspace bytes": workspace,
        "RAM bytes": stack + workspace,
        "flash bytes": ibex.program.flash_bytes,
    }
