#!/usr/bin/env bash
# On Debian, after `launch.py --build`: builds the Windows installer under Wine, tries it, and runs
# the tests there. It needs micromamba. Name steps to run only those: setup build try tests.
# WINE_TRIAL names a folder to keep Wine and its Python in between runs.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=${WINE_TRIAL:=$(mktemp -d)}
export WINE_TRIAL
if [ -z "${INSIDE:-}" ]; then
  (cd "$root/packaging" && python3 -c 'import system; system.provide_programs(system.TRIAL_PROGRAMS | {"wine": "wine wine64 fonts-wine"})')
  INSIDE=1 exec xvfb-run -a -s "-screen 0 1280x720x24" bash "$0" "$@"
fi
export WINEPREFIX=$work/prefix WINEDEBUG=-all LANG=C.UTF-8
export WINEDLLOVERRIDES="mscoree,mshtml=;winedbg.exe=d;winemenubuilder.exe=d"
python=$work/python
linux_python=$root/.venv/bin/python
# PySide 6.10 needs a DLL that Wine lacks.
pyside=PySide6-Essentials==6.9.3

# Python under Wine fails unless its streams are pipes, and an error dialog would hang for ever.
run_in_wine() { : | timeout "${LIMIT:-600}" wine "$@" 2>&1 | cat; }
export -f run_in_wine
# Without Library\bin on the path, PyInstaller leaves SQLite out and says nothing.
windows_python() { WINEPATH="Z:$python/Library/bin" run_in_wine "$python/python.exe" "$@"; }

# Ruff, mypy and import-linter have parts in Rust, which needs one function that Wine 8 lacks.
# This makes a DLL that only forwards it to the same function under its older name.
provide_random_bytes() {
  local dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/forward.def"
  [ -e "$dll" ] || ld -m i386pep --dll --entry 0 "$work/forward.def" -o "$dll"
}

setup() {
  mkdir -p "$work"
  run_in_wine wineboot --init && run_in_wine winecfg -v win10
  provide_random_bytes
  # Python 3.12 crashes under Wine 8.
  micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.11
  rm -rf "${python:?}/lib" "${python:?}/bin"
  "$linux_python" -m pip install -q --no-warn-conflicts --platform win_amd64 --python-version 3.11 --only-binary=:all: \
    --target "$python/Lib/site-packages" "$root"/dist/pipkeeper-*.whl "$pyside" \
    pyinstaller pillow colorama pefile pywin32-ctypes
}

build() {
  "$linux_python" "$root/packaging/build.py" wheel >/dev/null
  rm -rf "$python/Lib/site-packages/pipkeeper" && cp -r "$root/build/wheel/pipkeeper" "$python/Lib/site-packages"
  windows_python "$root/packaging/build.py" freeze
  "$linux_python" "$root/packaging/build.py" wrap
}

try() {
  local user installed before
  user=$WINEPREFIX/drive_c/users/$(id -un)
  installed=$user/AppData/Local/Programs/Pipkeeper
  rm -rf "$user/AppData/Local/Pipkeeper" "$work/Zoë 剑" && mkdir "$work/Zoë 剑" && cd "$work/Zoë 剑"
  run_in_wine "$root"/dist/Pipkeeper-*-setup.exe /S
  find "$user" -name Pipkeeper.lnk | grep "Start Menu"
  objdump -p "$installed/Pipkeeper.exe" | grep "Windows GUI"
  # `start` opens the campaign by its file type, as a double click does. Windows merges a user's
  # file types into HKCR by itself; Wine does not.
  for key in .pipkeeper Pipkeeper.Campaign; do run_in_wine reg copy "HKCU\\Software\\Classes\\$key" "HKCR\\$key" /s /f; done
  NATIVE_DIALOGS=1 OPENER="run_in_wine start /wait" bash "$root/packaging/trials/play.sh" run_in_wine "$installed/pipkeeper.com"
  [ ! -e "$user/AppData/Local/Pipkeeper/errors.log" ]

  cp trial.pipkeeper "$installed"
  campaign_checksums() { find "$user" -name '*.pipkeeper' -exec sha256sum {} + | sort; }
  before=$(campaign_checksums)
  run_in_wine "$root"/dist/Pipkeeper-*-setup.exe /S
  run_in_wine "$installed/Uninstall.exe" /S && wineserver --wait
  [ "$(campaign_checksums)" = "$before" ]
  [ "$(ls "$installed")" = trial.pipkeeper ] && rm -r "$installed"
  [ -z "$(find "$user" -name Pipkeeper.lnk)" ]
  if run_in_wine reg query 'HKCU\Software\Classes\.pipkeeper' >/dev/null; then return 1; fi
  echo "Upgraded and uninstalled: nothing of the app is left, and the campaigns are untouched."
}

# The README's test command, in a clone of the last commit, because `.venv` here is Linux's.
tests() {
  local arguments
  read -ra arguments <<<"${PYTEST_ARGUMENTS:-}"
  [ -d "$work/clone" ] || git init -q "$work/clone"
  cd "$work/clone" && git fetch -q "$root" HEAD && git checkout -qf --detach FETCH_HEAD
  git log -1 --oneline
  echo "$pyside" >"$work/constraints.txt"
  (cd packaging && PIP_CONSTRAINT=Z:$work/constraints.txt windows_python -c 'import launch; launch.install("test")')
  # The old PySide's type stubs are incomplete, so mypy gets those that Windows itself would have.
  cp "$root"/.venv/lib/python3*/site-packages/PySide6/*.pyi .venv/Lib/site-packages/PySide6
  LIMIT=14400 windows_python packaging/launch.py --test -rfEs "${arguments[@]}"
}

[ $# -gt 0 ] || set -- setup build try tests
for step; do echo "== $step"; "$step"; done
