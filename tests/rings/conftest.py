import pytest

from kplus.api.calls import open_otbn, status_of
from kplus.api.driver import read_residues, ring_buffers


class Call:
    """A ring's product in C on a target, with its buffers kept to be inspected."""

    def __init__(self, target, plan, a, b):
        self.target, self.plan = target, plan
        target.free()
        self.otbn = open_otbn(target)
        self.a, self.b, self.workspace, self.out = ring_buffers(target, plan, a, b)

    @property
    def arguments(self):
        return [self.otbn, self.a, self.b, self.workspace, self.out]

    def status(self, *arguments):
        function = self.plan.description.function
        return status_of(self.target, function, *(arguments or self.arguments))

    def product(self):
        assert self.status() == "Ok"
        assert self.workspace_is_clean()
        return read_residues(self.target, self.plan, self.out)

    def workspace_is_clean(self):
        """Wiped, or else never written."""
        return set(self.target.read(self.workspace)) == {0xA5 if self.plan.is_direct else 0}

    def fails_cleanly(self, status):
        assert self.status() == status
        assert not any(self.target.read(self.out))
        assert self.workspace_is_clean()
        assert status == "Timeout" or not any(self.target.otbn_memory().dmem_valid)
        return True


@pytest.fixture
def call():
    return Call
