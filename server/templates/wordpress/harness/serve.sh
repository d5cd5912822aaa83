# Runs a command while the twin's web server is up. The server starts here, so the command's sandbox holds it too.

log=$LINECLEAR_TWIN/log
harness=$(dirname "${BASH_SOURCE[0]}")

# An agent has the engine reset the twin first, and say afterwards what it saw.
engine() {
  [ -z "$LINECLEAR_ENGINE" ] || php -r '$s = stream_socket_client("unix://$argv[1]") or exit(126); stream_set_timeout($s, 3600);
    fwrite($s, $argv[2]); $said = stream_get_contents($s); fwrite(STDERR, substr($said, 1)); exit((int) $said[0]);' -- "$LINECLEAR_ENGINE" "$1"
}
engine begin || exit

: >"$log/server.log"
set -m
{
  # On Linux a sandbox has a loopback of its own, so the engine's browser comes in by a socket.
  [ -z "$LINECLEAR_BRIDGE" ] || socat "UNIX-LISTEN:$LINECLEAR_BRIDGE,fork,unlink-early,backlog=64" "TCP:127.0.0.1:$LINECLEAR_SITE_PORT" >/dev/null 2>&1 &
  PHP_CLI_SERVER_WORKERS=4 exec php -q -S "127.0.0.1:$LINECLEAR_SITE_PORT" -t "$LINECLEAR_SITE_PATH" "$harness/router.php"
} >>"$log/server.log" 2>&1 </dev/null &
server=$!
set +m
disown
trap 'kill -KILL -- "-$server" 2>/dev/null' EXIT
until [[ $(<"$log/server.log") == *started* ]]; do
  kill -0 "$server" 2>/dev/null || { cat "$log/server.log" >&2; exit 126; }
  sleep 0.01
done

case $1 in
*.[pP][hH][pP]) set -- php "$harness/check.php" "$@" ;;
*.sh) set -- bash -eo pipefail "$@" ;;
esac
"$@"
status=$?
engine "$status" || status=1
exit "$status"
