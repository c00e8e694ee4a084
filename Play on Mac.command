#!/bin/bash
# Double-click this to play. Arguments go to voicegame.
bash "$(dirname "$0")/scripts/play" "$@"
status=$?
if [ $status != 0 ] && [ -t 0 ]; then
  read -r -p "Press Return to close this window. "
fi
exit $status
