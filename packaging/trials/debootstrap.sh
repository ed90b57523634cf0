# shellcheck shell=bash
# Defines what the trials that run in a minimal Debian of their own share. Source it first: it starts
# the script again with a private display, and in a mount namespace, so that nothing stays mounted.
root=$(cd "$(dirname "$0")/../.." && pwd)
if [ -z "${INSIDE:-}" ]; then
  (cd "$root/packaging" && python3 -c 'import system; system.provide_programs(system.TRIAL_PROGRAMS | {"debootstrap": "debootstrap"})')
  if [ -z "${DEBIAN_ROOT:-}" ]; then
    DEBIAN_ROOT=$(mktemp -d)
    trap 'rm -rf --one-file-system "$DEBIAN_ROOT"' EXIT
  fi
  INSIDE=1 DEBIAN_ROOT=$DEBIAN_ROOT unshare --mount xvfb-run -a -s "-screen 0 1280x720x24 -ac" bash "$0" "$@"
  exit
fi
debian=$DEBIAN_ROOT
# Goes before a command to run it there, in /root/trial.
in_debian=(chroot "$debian" env -i -C /root/trial HOME=/root PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "DISPLAY=$DISPLAY")

# enter_debian RELEASE: makes the system unless it is there, and goes into an empty /root/trial.
enter_debian() {
  [ -x "$debian/usr/bin/apt-get" ] || debootstrap --variant=minbase "$1" "$debian" >/dev/null
  grep -qx "VERSION_CODENAME=$1" "$debian/usr/lib/os-release" || { echo "$debian is not $1." >&2; return 1; }
  chmod 755 "$debian"
  mount -t proc proc "$debian/proc" && mount -t devpts devpts "$debian/dev/pts"
  rm -rf "$debian/root/trial" "$debian/root/.local" && mkdir "$debian/root/trial" && cd "$debian/root/trial" || return
  "${in_debian[@]}" apt-get update -qq
}

install_in_debian() { "${in_debian[@]}" apt-get install -qq --no-install-recommends "$@" >/dev/null; }

# play_in_debian COMMAND...: plays with that Pipkeeper, and fails if it logs an error.
play_in_debian() {
  bash "$root/packaging/trials/play.sh" "${in_debian[@]}" "$@"
  ! find "$debian/root/.local" -name errors.log -exec cat {} + | grep .
}
