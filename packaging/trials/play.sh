#!/usr/bin/env bash
# play.sh COMMAND...: checks an installed Pipkeeper, in the current folder and display. It makes a
# campaign, rolls in a real window, opens the manual, changes to German, imports, exports and prints.
# OPENER, if set, is the command that opens the window instead. NATIVE_DIALOGS, if set, says that
# the dialog for opening a file is the system's and not Qt's.
set -euo pipefail

# wait_for COMMAND...: repeats the command until it succeeds, for up to three minutes.
wait_for() {
  local deadline=$((SECONDS + 180))
  while ((SECONDS < deadline)); do "$@" && return; sleep 0.5; done
  echo "It never happened: $*" >&2
  return 1
}
# press_in TITLE KEY...: presses the keys in the window with that title.
# The search fails if any window closes meanwhile, so always call it through wait_for.
press_in() {
  local window
  window=$(xdotool search --onlyvisible --name "$1" | head -n 1) && [ -n "$window" ] || return 1
  xdotool windowfocus "$window" && sleep 0.5 && xdotool key --delay 300 "${@:2}"
}
has_rolled() { press_in "Cinder Ford" ctrl+r && "$@" export trial.pipkeeper | grep -cE '"kind": ?"roll"' >/dev/null; }
has_manual() { press_in "Cinder Ford" F1 && sleep 1 && xdotool search --onlyvisible --name "^$1" >/dev/null; }
# shows TEXT: reads the screen, and succeeds if the text is on it.
shows() {
  import -window root -colorspace gray -resize 200% -depth 8 pgm:- |
    OMP_THREAD_LIMIT=1 tesseract - - --psm 11 2>/dev/null | grep -cF "$1" >/dev/null
}
has_german_text_menu() { press_in '^Handbuch' Menu && sleep 1 && shows "Alles ausw"; }
has_quit() { ! kill -0 "$app" 2>/dev/null || { press_in "Cinder Ford" ctrl+q; false; }; }

"$@" --version
"$@" new trial.pipkeeper --game ashes --sample
if [ -n "${OPENER:-}" ]; then $OPENER trial.pipkeeper & else "$@" trial.pipkeeper & fi
app=$!
trap 'kill $app 2>/dev/null || true' EXIT
wait_for has_rolled "$@"
if [ -n "${SCREENSHOT:-}" ]; then sleep 2; import -window root "$SCREENSHOT"; fi
wait_for has_manual Manual
wait_for press_in '^Manual' Escape
# View > Language > Deutsch, which follows the system's language and English.
wait_for press_in "Cinder Ford" alt+v g Down Down Return
wait_for has_manual Handbuch
# The words of a text's own menu, and of the dialog's buttons, come from Qt's translations.
wait_for has_german_text_menu
xdotool key --delay 300 Escape Escape
if [ -z "${NATIVE_DIALOGS:-}" ]; then
  wait_for press_in "Cinder Ford" ctrl+o
  wait_for shows Abbrechen
  xdotool key Escape
fi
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
printf '<style>p > span { text-decoration: underline }</style><h1>Cy</h1><p>A <span>smith</span> +1.' > cy.html
"$@" import pool.pipkeeper cy.html
"$@" export pool.pipkeeper --format markdown --character Cy | grep -c "<u>smith</u>" >/dev/null
mkdir notes && printf 'The *wheel* turns at midnight.\n' > notes/Mill.md
"$@" import pool.pipkeeper notes --as pages
"$@" export pool.pipkeeper | grep -c "turns at midnight" >/dev/null
"$@" new probe.pipkeeper --game ashes --sample --language de
"$@" export probe.pipkeeper | grep -c Aschenfurt >/dev/null
"$@" print trial.pipkeeper -o trial.pdf
pdftotext trial.pdf - | grep -c "Junia Hale" >/dev/null
pdffonts trial.pdf | grep -c SourceSerif4 >/dev/null
echo "It made a campaign, rolled in a window, opened the manual, spoke German, imported, exported and printed."
