"""The check that `make check-wheels` runs."""

from tests.site import ROOT
from tools.check_wheels import SYSTEMS, supported_pythons, without_a_wheel


def lacking(python, *wheel_tags, **more):
    wheels = [{"name": f"fast-1.0-{tag}.whl"} for tag in wheel_tags]
    packages = [{"name": "fast", "version": "1.0", "wheels": wheels, **more}]
    return [system.name for system in SYSTEMS if any(without_a_wheel(packages, python, system))]


def test_a_system_that_would_need_a_compiler_is_named():
    built = ("cp313-cp313-win_amd64", "cp311-abi3-macosx_11_0_universal2")
    assert lacking("3.13", *built) == ["Intel Linux", "Arm Linux"]
    assert lacking("3.14", *built) == ["Windows", "Intel Linux", "Arm Linux"]
    assert lacking("3.14", "py3-none-any") == []
    assert lacking("3.14", marker="sys_platform == 'win32'") == ["Windows"]


def test_the_readme_names_the_pythons_that_are_checked():
    oldest, *_, newest = supported_pythons()
    assert f"Python {oldest} to {newest}" in (ROOT / "README.md").read_text()
