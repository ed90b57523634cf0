#!/usr/bin/env bash
# After `launch.py --build`: tries the wheel, a git URL and the portable archive from outside the
# checkout, each in a network namespace that has no network.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(cd "$root/packaging" && python3 -c 'import system; system.provide_programs(system.TRIAL_PROGRAMS)')
version=$(cd "$root/packaging" && python3 -c 'import layout; print(layout.version())')

# try_install NAME COMMAND: plays with that Pipkeeper in a new folder; fails if it logs errors.
try_install() {
  echo "== $1"
  mkdir "$scratch/$1 é" && cd "$scratch/$1 é"
  PIPKEEPER_HOME="$PWD/home" unshare --net --map-root-user \
    xvfb-run -a -s "-screen 0 1280x720x24" bash "$root/packaging/trials/play.sh" "$2"
  [ ! -e home/errors.log ] || { cat home/errors.log; return 1; }
}

python3 -m venv "$scratch/env"
"$scratch/env/bin/pip" install -q "$root/dist/pipkeeper-$version-py3-none-any.whl"
try_install wheel "$scratch/env/bin/pipkeeper"
"$scratch/env/bin/pip" uninstall -q -y pipkeeper
"$scratch/env/bin/pip" install -q "git+file://$root"
try_install git "$scratch/env/bin/pipkeeper"
tar -xf "$root/dist/pipkeeper-$version"-linux-*.tar.xz -C "$scratch"
try_install archive "$scratch/pipkeeper/pipkeeper"
