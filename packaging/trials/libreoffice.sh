#!/usr/bin/env bash
# libreoffice.sh [COMMAND...]: exports a sheet of each game, has a real LibreOffice edit it and
# save it in each format, and imports it again. COMMAND runs Pipkeeper, by default this clone.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
[ $# -gt 0 ] || set -- python3 "$root/packaging/launch.py"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
(cd "$root/packaging" && python3 -c 'import system; system.provide_programs(system.OFFICE_PROGRAMS)')
cd "$scratch"
export PIPKEEPER_HOME="$scratch/home"

# Only the system's own Python has LibreOffice's bindings.
/usr/bin/python3 "$root/packaging/trials/libreoffice.py" "$@"
