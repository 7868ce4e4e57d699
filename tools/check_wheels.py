"""Check that installing needs no compiler, on each supported Python and system.

uv resolves `requirements.txt` once for all systems, and lists each package's wheels. That is
many times quicker than resolving for each in turn.
"""

import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from packaging import tags
from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename

ROOT = Path(__file__).parents[1]


class System(NamedTuple):
    name: str
    sys_platform: str
    platform_system: str
    machine: str
    wheel_platforms: list[str]


def _linux(machine: str) -> list[str]:
    """Return the wheels' platforms that glibc 2.28 can run, which is Debian 10's."""
    numbered = [f"manylinux_2_{minor}_{machine}" for minor in range(5, 29)]
    return [f"manylinux2014_{machine}", *numbered]


SYSTEMS = [
    System("Windows", "win32", "Windows", "AMD64", ["win_amd64"]),
    System("Intel Mac", "darwin", "Darwin", "x86_64", [*tags.mac_platforms((15, 0), "x86_64")]),
    System("Arm Mac", "darwin", "Darwin", "arm64", [*tags.mac_platforms((15, 0), "arm64")]),
    System("Intel Linux", "linux", "Linux", "x86_64", _linux("x86_64")),
    System("Arm Linux", "linux", "Linux", "aarch64", _linux("aarch64")),
]


def supported_pythons() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    allowed = SpecifierSet(project["requires-python"])
    return [f"3.{minor}" for minor in range(100) if f"3.{minor}" in allowed]


def resolve(oldest_python: str) -> list[dict[str, Any]]:
    """Return the packages that any system needs, as a pylock.toml lists them."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "requirements.txt", "--quiet"]
    command += ["--universal", "--only-binary=:all:", "--format=pylock.toml"]
    command += [f"--python-version={oldest_python}"]
    lock = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    packages: list[dict[str, Any]] = tomllib.loads(lock)["packages"]
    return packages


def without_a_wheel(packages: list[dict[str, Any]], python: str, system: System) -> Iterator[str]:
    version = tuple(int(part) for part in python.split("."))
    abi = f"cp{python.replace('.', '')}"
    usable = {
        *tags.cpython_tags(version, [abi], system.wheel_platforms),
        *tags.compatible_tags(version, abi, system.wheel_platforms),
    }
    environment = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
        "sys_platform": system.sys_platform,
        "platform_system": system.platform_system,
        "platform_machine": system.machine,
    }
    for package in packages:
        if "marker" in package and not Marker(package["marker"]).evaluate(environment):
            continue
        if not any(usable & _tags_of(wheel) for wheel in package.get("wheels", [])):
            yield f"{package['name']} {package['version']}"


def _tags_of(wheel: dict[str, Any]) -> frozenset[tags.Tag]:
    file_name = wheel.get("name") or wheel["url"].rpartition("/")[2]
    _name, _version, _build, wheel_tags = parse_wheel_filename(file_name)
    return wheel_tags


def main() -> None:
    pythons = supported_pythons()
    packages = resolve(pythons[0])
    faults = [
        f"{package} has no wheel for Python {python} on {system.name}."
        for python in pythons
        for system in SYSTEMS
        for package in without_a_wheel(packages, python, system)
    ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(packages)} packages have wheels for Python {pythons[0]} to {pythons[-1]}.")


if __name__ == "__main__":
    main()
