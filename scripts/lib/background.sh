# Runs one command beside the rest of a script. Its output is held back, so that the two do not interleave.

start_in_background() {
  BACKGROUND_LOG=$(mktemp)
  # A process group of its own lets a script that fails stop all that the command has started.
  set -m
  "$@" </dev/null >"$BACKGROUND_LOG" 2>&1 &
  BACKGROUND_PID=$!
  set +m
  trap 'kill -- "-$BACKGROUND_PID" 2>/dev/null || true; rm -f "$BACKGROUND_LOG"' EXIT
}

# Waits for the command, shows its output and returns its status.
finish_background() {
  local status=0
  wait "$BACKGROUND_PID" || status=$?
  trap - EXIT
  cat "$BACKGROUND_LOG"
  rm -f "$BACKGROUND_LOG"
  return "$status"
}
