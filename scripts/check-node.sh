#!/bin/sh
if ! node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null || ! command -v npm >/dev/null; then
  echo "tsc2c needs Node 20 or later, with npm: https://nodejs.org/" >&2
  exit 1
fi
