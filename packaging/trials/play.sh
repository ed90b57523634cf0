#!/usr/bin/env bash
# play.sh COMMAND...: checks an installed Pipkeeper, in the current folder and display. It makes a
# campaign, rolls in a real window, opens the manual, imports, exports and prints.
# OPENER, if set, is the command that opens the window instead.
set -euo pipefail

# wait_for COMMAND...: repeats the command until it succeeds, up to 120 times.
wait_for() {
  for _ in $(seq 120); do "$@" && return; sleep 0.5; done
  echo "It never happened: $*" >&2
  return 1
}
# press_in TITLE KEY: presses the key in the window with that title.
press_in() {
  local window
  window=$(xdotool search --onlyvisible --name "$1" | head -n 1) && [ -n "$window" ] || return 1
  xdotool windowfocus "$window" && sleep 0.5 && xdotool key "$2"
}
has_rolled() { press_in "Cinder Ford" ctrl+r && "$@" export trial.pipkeeper | grep -cE '"kind": ?"roll"' >/dev/null; }
has_manual() { press_in "Cinder Ford" F1 && sleep 1 && xdotool search --onlyvisible --name '^Manual' >/dev/null; }
has_quit() { ! xdotool search --onlyvisible --name "Cinder Ford" >/dev/null || { press_in "Cinder Ford" ctrl+q; false; }; }

"$@" --version
"$@" new trial.pipkeeper --game ashes --sample
if [ -n "${OPENER:-}" ]; then $OPENER trial.pipkeeper & else "$@" trial.pipkeeper & fi
app=$!
trap 'kill $app 2>/dev/null || true' EXIT
wait_for has_rolled "$@"
if [ -n "${SCREENSHOT:-}" ]; then sleep 2; import -window root "$SCREENSHOT"; fi
wait_for has_manual
wait_for has_quit
wait $app

printf '# Ada\n\nA <u>poet</u> +1.\n' > ada.md
"$@" new pool.pipkeeper --game pool
"$@" import pool.pipkeeper ada.md
"$@" export pool.pipkeeper --format docx -o ada.docx
"$@" import pool.pipkeeper ada.docx --update | grep -c "Ada is unchanged" >/dev/null
cp "$(dirname "$0")/../../tests/exchange/kinds/document.odt" orla.odt
"$@" import pool.pipkeeper orla.odt | grep -c "Added Orla" >/dev/null
# In Windows-1251, which is known only by the decoder's models, and with front matter.
printf -- '---\ntitle: Bo\n---\n\316\355\340 \345\345 \353\376\341\350\362 \350 \346\344\345\362.\n' > bo.md
"$@" import pool.pipkeeper bo.md
"$@" export pool.pipkeeper --format markdown --character Bo | grep -c "любит" >/dev/null
"$@" print trial.pipkeeper -o trial.pdf
pdftotext trial.pdf - | grep -c "Junia Hale" >/dev/null
pdffonts trial.pdf | grep -c SourceSerif4 >/dev/null
echo "It made a campaign, rolled in a window, opened the manual, imported, exported and printed."
