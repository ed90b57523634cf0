"""Tests how the launcher installs packages, with fake apt-get and sudo programs."""

import io
import os
import sys
import time
import venv
from contextlib import nullcontext

import pytest

import launch
import linux_packages
import system

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="system packages are for Linux")


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Return a function that puts only these fake programs on the PATH. They log each call."""

    def provide(*names):
        for name in names:
            (tmp_path / name).write_text(f'#!/bin/sh\necho {name} "$@" >> "{tmp_path}/log"\n')
            (tmp_path / name).chmod(0o755)
        (tmp_path / "env").symlink_to("/usr/bin/env")
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.delenv("CI", raising=False)
        return tmp_path / "log"

    return provide


@pytest.mark.parametrize(
    ("library", "package"),
    [
        ("libxcb-icccm.so.4", "libxcb-icccm4"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
        ("libEGL.so.1", "libegl1"),
        ("libdbus-1.so.3", "libdbus-1-3"),
        ("libglib-2.0.so.0", "libglib2.0-0"),
    ],
)
def test_each_library_maps_to_its_debian_package(library, package):
    assert system.package_for(library) == package


def test_a_build_installs_pythons_shared_library_only_if_it_is_missing(
    programs, monkeypatch, tmp_path
):
    log = programs("apt-get")
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    settings = {"LIBDIR": str(tmp_path), "INSTSONAME": "libpython.so.1.0"}
    monkeypatch.setattr("sysconfig.get_config_var", settings.get)
    (tmp_path / "libpython.so.1.0").touch()
    system.provide_shared_python()
    assert not log.exists()
    (tmp_path / "libpython.so.1.0").unlink()
    system.provide_shared_python()
    assert log.read_text().endswith(f" libpython3.{sys.version_info.minor}\n")


def test_root_installs_without_asking(programs, monkeypatch):
    log = programs("apt-get")
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    system.install_packages(["libegl1"], "Qt needs libEGL.so.1.")
    assert "apt-get install -y --no-install-recommends libegl1" in log.read_text()


@pytest.mark.parametrize(
    ("answer", "installs"), [("\n", True), ("y\n", True), ("n\n", False), ("", False)]
)
def test_others_are_asked_before_sudo(programs, monkeypatch, answer, installs):
    log = programs("apt-get", "sudo")
    terminal = io.StringIO(answer)
    terminal.isatty = lambda: True
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(sys, "stdin", terminal)
    if installs:
        system.install_packages(["libegl1"], "")
        assert log.read_text().startswith("sudo env")
    else:
        with pytest.raises(system.SetupError, match="apt-get install libegl1"):
            system.install_packages(["libegl1"], "")
        assert not log.exists()


def test_a_build_server_is_not_asked(programs, monkeypatch):
    log = programs("apt-get", "sudo")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setenv("CI", "true")
    system.install_packages(["libegl1"], "")
    assert log.read_text().startswith("sudo --non-interactive env")


def test_it_says_that_apt_is_busy_and_waits_for_each_lock(programs, monkeypatch, capfd):
    log = programs("apt-get")
    apt = log.with_name("apt-get")
    # Each command finds its lock held the first time, and free the second.
    apt.write_text(
        f'#!/bin/sh\nif [ -e "{log}.$1" ]; then echo "$1" >> "{log}"; exit 0; fi\n'
        f': > "{log}.$1"; echo "E: Could not get lock /var/lib/apt/lists/lock." >&2; exit 100\n'
    )
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    system.install_packages(["libegl1"], "")
    assert log.read_text().split() == ["update", "install"]
    assert "Another program is using apt" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("error", "message"),
    [("Could not get lock", "kept apt locked"), ("Unable to locate", "could not install libegl1")],
)
def test_it_gives_up_on_apt_with_the_cause(programs, monkeypatch, error, message):
    programs("apt-get").with_name("apt-get").write_text(f"#!/bin/sh\necho {error} >&2; exit 100\n")
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    with pytest.raises(system.SetupError, match=message):
        system.install_packages(["libegl1"], "")


@pytest.mark.parametrize("other_fault", ["", "W: app:3: tag-empty", "E: app:~: xml-markup-invalid"])
def test_the_build_forgives_only_the_missing_homepage(programs, other_fault):
    validator = programs("appstreamcli").with_name("appstreamcli")
    validator.write_text(
        f"#!/bin/sh\necho 'W: app:~: url-homepage-missing'; echo '{other_fault}'; exit 3\n"
    )
    with pytest.raises(SystemExit, match=other_fault) if other_fault else nullcontext():
        linux_packages.validate_metainfo(validator)


def test_without_apt_the_libraries_are_named(programs):
    programs()
    with pytest.raises(system.SetupError, match=r"libEGL\.so\.1.*package manager"):
        system.install_packages(["libegl1"], "Qt needs libEGL.so.1.")


def test_the_environment_is_made_again_when_its_python_has_changed(tmp_path, monkeypatch):
    python, made = tmp_path / "python", []

    def write_fake_python(version):
        python.write_text(f"#!/bin/sh\necho {version}\n")
        python.chmod(0o755)

    monkeypatch.setattr(launch, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(launch, "PYTHON", python)
    monkeypatch.setattr(
        venv, "create", lambda *_, **__: made.append(write_fake_python("cpython-313"))
    )
    for change, times in (
        (lambda: None, 1),
        (lambda: None, 1),
        (lambda: write_fake_python("cpython-314"), 2),
        (python.unlink, 3),
    ):
        change()
        launch.make_environment()
        assert len(made) == times
