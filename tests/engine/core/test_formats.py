import pytest

from flashpoint_engine.core.errors import InvalidInputError
from flashpoint_engine.core.files.formats import Format

STEPS = (lambda data: data | {"second": True}, lambda data: data | {"third": True})
THINGS = Format("things", 3, upgrades=STEPS, label=("format", "some-things"))
WRITTEN = Format("things", 1, label=None, version_key="format", by_hand=True)


def test_data_goes_through_each_upgrade_after_its_version():
    opened = [THINGS.opened({"format": "some-things", "version": v}) for v in (1, 2, 3)]
    assert opened == [{"second": True, "third": True}, {"third": True}, {}]
    assert THINGS.labelled({"a": 1}) == {"format": "some-things", "version": 3, "a": 1}


@pytest.mark.parametrize("version", [None, 0, True, "1", 1.5, [1]])
def test_the_books_own_files_must_state_a_version(version):
    with pytest.raises(InvalidInputError, match="version is missing or damaged"):
        THINGS.checked(version)


def test_people_may_leave_the_version_out_or_quote_it():
    assert WRITTEN.opened({"a": 1}) == WRITTEN.opened({"a": 1, "format": "1"}) == {"a": 1}
    with pytest.raises(InvalidInputError, match="newer version"):
        WRITTEN.opened({"format": "2"})
    with pytest.raises(InvalidInputError, match="format: must be 1, not 'one'"):
        WRITTEN.opened({"format": "one"})
