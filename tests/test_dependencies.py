"""The package installs from wheels alone, wherever Python runs."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_a_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.15", True),
        ("darwin", "arm64", "3.14", True),
        ("darwin", "x86_64", "3.13", True),
        ("win32", "AMD64", "3.12", True),
        ("win32", "ARM64", "3.12", True),
        ("win32", "ARM64", "3.11", False),
        ("darwin", "x86_64", "3.14", False),
        ("linux", "armv7l", "3.11", False),
        ("linux", "ppc64le", "3.13", False),
        ("freebsd14", "amd64", "3.12", False),
        ("linux", "x86_64", "3.16", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(system, machine, python, has_a_wheel):
    platform = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    asked = [
        requirement
        for requirement in map(Requirement, PROJECT["project"]["dependencies"])
        if requirement.name == "numba" and requirement.marker.evaluate(platform)
    ]
    assert len(asked) == has_a_wheel
