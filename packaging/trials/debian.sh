#!/usr/bin/env bash
# As root, after `launch.py --build`: installs the .deb in a minimal Debian 12 with no Python,
# plays, upgrades and removes it. DEBIAN_ROOT names a folder to keep that system in between runs.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
if [ -z "${INSIDE:-}" ]; then
  (cd "$root/packaging" && python3 -c 'import system; system.provide_programs(system.TRIAL_PROGRAMS | {"debootstrap": "debootstrap"})')
  # Run again in a mount namespace of its own, so that nothing stays mounted.
  INSIDE=1 exec unshare --mount xvfb-run -a -s "-screen 0 1280x720x24 -ac" bash "$0"
fi
debian=${DEBIAN_ROOT:-$(mktemp -d)}
[ -x "$debian/usr/bin/apt-get" ] || debootstrap --variant=minbase bookworm "$debian"
mount -t proc proc "$debian/proc"
in_debian=(chroot "$debian" env -i -C /root/trial HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "DISPLAY=$DISPLAY")

rm -rf "$debian/root/trial" "$debian/root/.local" && mkdir "$debian/root/trial" && cd "$debian/root/trial"
cp "$root"/dist/pipkeeper_*.deb "$debian/tmp/pipkeeper.deb"
"${in_debian[@]}" apt-get update -qq
"${in_debian[@]}" apt-get install -qq --no-install-recommends /tmp/pipkeeper.deb >/dev/null
if "${in_debian[@]}" sh -c 'command -v python3'; then echo "Python is installed." >&2; exit 1; fi
bash "$root/packaging/trials/play.sh" "${in_debian[@]}" pipkeeper

"${in_debian[@]}" apt-get install -qq --no-install-recommends shared-mime-info desktop-file-utils >/dev/null
grep 'application/x-pipkeeper:\*.pipkeeper' "$debian/usr/share/mime/globs2"
grep 'application/x-pipkeeper=pipkeeper.desktop' "$debian/usr/share/applications/mimeinfo.cache"

campaign_checksums() { find "$debian/root" -name '*.pipkeeper' -exec sha256sum {} + | sort; }
before=$(campaign_checksums)
"${in_debian[@]}" dpkg -i /tmp/pipkeeper.deb >/dev/null
"${in_debian[@]}" apt-get purge -qq --autoremove pipkeeper shared-mime-info desktop-file-utils >/dev/null
[ -z "$(find "$debian/usr" -iname '*pipkeeper*')" ]
[ "$(campaign_checksums)" = "$before" ]
echo "Reinstalled and removed: nothing of the app is left, and the campaigns are untouched."
