#!/usr/bin/env bash
# debian.sh [RELEASE]: as root, after `launch.py --build`, installs the .deb in a minimal Debian with
# no Python, plays, upgrades and removes it. RELEASE is bookworm (12) by default, or trixie (13).
# DEBIAN_ROOT names a folder to keep that system in between runs.
set -euo pipefail
# shellcheck source=packaging/trials/debootstrap.sh
. "$(dirname "$0")/debootstrap.sh"

enter_debian "${1:-bookworm}"
cp "$root"/dist/pipkeeper_*.deb "$debian/tmp/pipkeeper.deb"
install_in_debian /tmp/pipkeeper.deb
if "${in_debian[@]}" sh -c 'command -v python3'; then echo "Python is installed." >&2; exit 1; fi
play_in_debian pipkeeper

install_in_debian shared-mime-info desktop-file-utils
grep 'application/x-pipkeeper:\*.pipkeeper' "$debian/usr/share/mime/globs2"
grep 'application/x-pipkeeper=pipkeeper.desktop' "$debian/usr/share/applications/mimeinfo.cache"

campaign_checksums() { find "$debian/root" -name '*.pipkeeper' -exec sha256sum {} + | sort; }
before=$(campaign_checksums)
"${in_debian[@]}" dpkg -i /tmp/pipkeeper.deb >/dev/null
"${in_debian[@]}" apt-get purge -qq --autoremove pipkeeper shared-mime-info desktop-file-utils >/dev/null
[ -z "$(find "$debian/usr" -iname '*pipkeeper*')" ]
[ "$(campaign_checksums)" = "$before" ]
echo "Reinstalled and removed: nothing of the app is left, and the campaigns are untouched."
