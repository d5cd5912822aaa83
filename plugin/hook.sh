#!/bin/sh
# Finds Lineclear, and gives it the event on standard input. It always exits with 0, since 2 would send the agent back.
# Codex asks the user to trust the hooks again whenever this plugin changes, so all that may change is in the program.

[ -z "$LINECLEAR_STAGE" ] || exit 0

let_go() {
  printf '{"systemMessage":"Lineclear could not check this, and lets the agent go on. %s"}\n' "$1"
  exit 0
}

run() {
  "$@" hook || let_go 'Its program failed, or is too old for this plugin.'
  exit 0
}

# `lineclear init --plugin` notes there which program it was. The note calls `run` if that program is still in place.
if [ -n "$LINECLEAR_HOME" ]; then
  set -- "$LINECLEAR_HOME"
else
  set -- "${XDG_STATE_HOME:-$HOME/.local/state}/lineclear" "$HOME/Library/Application Support/lineclear" \
    ${LOCALAPPDATA:+"$LOCALAPPDATA/lineclear/Data"}
fi
for state in "$@"; do
  [ ! -f "$state/hook-program.sh" ] || . "$state/hook-program.sh"
done

# A relative folder on PATH would lie in the project.
program=$(command -v lineclear)
case $program in /*) run "$program" ;; esac
[ ! -f "${0%/*}/../dist/lineclear.js" ] || run node "${0%/*}/../dist/lineclear.js"
let_go 'The lineclear command is not installed. Install it, and run `lineclear init --plugin`.'
