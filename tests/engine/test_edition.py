"""An edition as a folder and as a zip."""

import io
import shutil
import zipfile

import pytest

from flashpoint_engine import Edition, InvalidInputError
from flashpoint_engine.core.files.folders import MOST_FILES, zipped
from flashpoint_engine.edition import EXAMPLE

ASH = Edition.load(EXAMPLE)
FILES = ASH.to_files()


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "ash")


def refusal(files):
    with pytest.raises(InvalidInputError) as caught:
        Edition.from_bytes(files if isinstance(files, bytes) else zipped(files))
    return str(caught.value)


def test_the_example_has_something_of_every_kind():
    assert (ASH.title, ASH.games) == ("Ash and Iron 0.1", ("wargame",))
    assert ASH.changes == {"wargame.turns": 5, "wargame.heavy_losses": 0.25}
    assert "lost **a quarter** of its models" in ASH.statement("W27").text
    assert ASH.roster.unit("Dune runners").weapons == ("Long rifle", "Trench knife")
    assert [*ASH.outlines()] == ["salt-pan", "tutorial", "standard", "three-way"]
    assert [p.name for p in ASH.scenario("Salt-Pan").players] == ["Drifters", "Phoenar"]


def test_every_form_holds_the_same_edition():
    assert Edition.from_bytes(ASH.to_zip()) == ASH
    assert Edition.from_bytes(ASH.to_toml().encode()) == ASH
    assert Edition.read(ASH.to_json()) == ASH
    assert Edition.load(EXAMPLE / "edition.toml") == ASH


def test_a_zipped_folder_opens_with_a_macs_litter_and_windows_paths():
    files = {f"Ash\\{name}".replace("/", "\\"): data for name, data in FILES.items()}
    files |= {"__MACOSX/Ash/._edition.toml": b"\0", "Ash/scenarios/._salt-pan.toml": b"\0"}
    assert Edition.from_bytes(zipped(files)) == ASH


@pytest.mark.parametrize(
    "path", ["../x.toml", "a/../../x", "/etc/x", "C:\\x", "..\\x", "\\\\pc\\x"]
)
def test_no_path_leaves_a_zips_folder(path):
    assert "leaves the zip's folder" in refusal(FILES | {path: b""})


def test_no_link_leads_out_of_a_folder(folder):
    (folder / "units.csv").rename(folder.parent / "outside.csv")
    (folder / "units.csv").symlink_to(folder.parent / "outside.csv")
    with pytest.raises(InvalidInputError, match=r"units\.csv: is a link to outside the folder"):
        Edition.load(folder)


def test_a_zip_has_limits():
    padding = b"\n#" + b" " * 1_900_000
    scenario = FILES["scenarios/salt-pan.toml"]
    assert "larger than the limit of 2 MB" in refusal(FILES | {"units.csv": bytes(10**7)})
    large = {f"scenarios/{n}.toml": scenario + padding for n in range(5)}
    assert "past the limit of 8 MB in all" in refusal(FILES | large)
    many = {f"scenarios/{n}.toml": scenario for n in range(51)}
    assert "limit of 50 scenarios" in refusal(FILES | many)
    assert "limit of 2000 files" in refusal({str(n): b"" for n in range(MOST_FILES + 1)})


def test_a_zip_that_cannot_be_stopped_at_a_limit_is_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("edition.toml", "name = 'x'")
    assert "packed in an unusual way" in refusal(packed.getvalue())


def test_damage_to_any_byte_of_a_zip_is_refused_or_harmless():
    whole = zipped({"edition.toml": b"name = 'Ash'\n[wargame]\nturns = 5\n"})
    refused = 0
    for place in range(len(whole)):
        try:
            opened = Edition.from_bytes(whole[:place] + b"\xff" + whole[place + 1 :])
        except InvalidInputError:
            refused += 1
        else:
            assert opened.changes == {"wargame.turns": 5}
    assert refused
    assert "damaged or cut short" in refusal(whole[:-30])


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"units.csv": FILES["units.csv"]}, "has no edition.toml"),
        (FILES | {"units.toml": b""}, "keep only one"),
        ({"edition.toml": b"name='x'", "unit.csv": b""}, "to be read, it must be units.csv"),
        ({"edition.toml": b"samples = false"}, "needs its own units"),
        ({"edition.toml": b"games = ['wargames']"}, "wargame"),
        ({"edition.toml": b"[wording]\nW99 = 'x'"}, "no rule has the number"),
        ({"edition.toml": b"[wording]\nW1 = '{turnz}'"}, "turns"),
        ({k: v for k, v in FILES.items() if k != "units.csv"}, "scenarios/salt-pan.toml: "),
    ],
)
def test_a_fault_is_named(files, words):
    assert words in refusal(files)


def test_a_release_written_as_a_number_keeps_its_digits():
    assert Edition.from_bytes(b"release = 0.10").release == "0.10"


def test_a_readers_rules_lie_on_top_of_the_published_edition():
    assert ASH.published().count == 0
    own = Edition.read({"wargame.turns": 8}, ASH)
    assert own.changes == {"wargame.turns": 8}
    assert own.rules.wargame.heavy_losses == 0.25
    assert own.flattened().changes == {"wargame.heavy_losses": 0.25}
    assert Edition.from_bytes(own.to_zip()).scenarios == ASH.scenarios


def test_releases_of_one_name_share_their_readers_work():
    def key(name, release=""):
        return Edition.read({"name": name, "release": release}).storage_id

    assert key("Ash and Iron", "0.1") == key("ash and  iron", "0.2")
    assert len({key("Ash & Iron"), key("Ash + Iron"), key("")}) == 3
