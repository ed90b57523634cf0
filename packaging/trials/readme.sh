#!/usr/bin/env bash
# readme.sh [PYTEST ARGUMENTS]: as root, runs the README's three commands on a clone of the last
# commit, in a minimal Debian 13 that has only Python and git. Then it plays with the .deb that was
# built there. DEBIAN_ROOT names a folder to keep that system in between runs.
set -euo pipefail
# shellcheck source=packaging/trials/debootstrap.sh
. "$(dirname "$0")/debootstrap.sh"

enter_debian trixie
# pip must trust what this computer trusts, in case it reaches PyPI through a mirror.
[ ! -d /usr/local/share/ca-certificates ] || cp -rL /usr/local/share/ca-certificates "$debian/usr/local/share"
install_in_debian python3 git
rm -rf "$debian/srv/clone" && git clone -q "$root" "$debian/srv/clone"
"${in_debian[@]}" git -C /srv/clone log -1 --oneline
launch=(python3 /srv/clone/packaging/launch.py)

echo "== run"
play_in_debian "${launch[@]}"
echo "== test"
"${in_debian[@]}" "${launch[@]}" --test "$@"
echo "== build"
"${in_debian[@]}" "${launch[@]}" --build
rm -rf ./* "$debian/root/.local"
cp "$debian"/srv/clone/dist/pipkeeper_*.deb "$debian/tmp/pipkeeper.deb"
install_in_debian /tmp/pipkeeper.deb
play_in_debian pipkeeper
echo "The README's three commands work on Debian 13."
