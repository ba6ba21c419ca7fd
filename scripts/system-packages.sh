#!/bin/sh
# Usage: system-packages.sh build|test|soak
# Installs the programs that building or testing needs. Asks first on a terminal; where it cannot, prints the command.
set -eu

# The simulator for another processor needs that processor's C library.
cross_libraries() {
  for processor in "$@"; do
    [ "$processor" = "$(dpkg --print-architecture)" ] || echo "libc6-dev-$processor-cross libgcc-12-dev-$processor-cross"
  done
}

debian_packages() {
  echo clang-19 lld-19 libc6-dev qemu-user xz-utils
  cross_libraries powerpc
  [ "$1" != build ] || return 0
  echo clangd-19 clang-format-19 libclang-rt-19-dev llvm-19 gcc tcc dnsmasq-base file git openssl python3
  cross_libraries i386 amd64 arm64
  [ "$1" = test ] || echo nginx tinyproxy-bin
}

missing_on_debian() {
  for package in $(debian_packages "$1"); do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || printf ' %s' "$package"
  done
}

missing_on_homebrew() {
  for formula in llvm lld; do
    [ -d "/opt/homebrew/opt/$formula" ] || [ -d "/usr/local/opt/$formula" ] || printf ' %s' "$formula"
  done
}

give_up() {
  printf 'Run this, and then make again:\n  %s\n' "$command" >&2
  exit 1
}

if [ "$(uname)" = Darwin ]; then
  [ -z "${TSC2C_LLVM:-}" ] || exit 0
  missing=$(missing_on_homebrew)
  command="brew install$missing"
  installer=brew
elif command -v apt-get >/dev/null; then
  missing=$(missing_on_debian "$1")
  if [ "$(id -u)" = 0 ]; then sudo=""; else sudo="sudo "; fi
  command="${sudo}apt-get update; ${sudo}apt-get install -y --no-install-recommends$missing"
  installer=${sudo:-apt-get}
else
  echo "Set-up installs programs only with apt or Homebrew. \`node bin/tsc2c.js doctor\` shows what is missing." >&2
  exit 0
fi

[ -n "$missing" ] || exit 0
echo "These packages are missing:$missing" >&2
command -v $installer >/dev/null || give_up
if [ -t 0 ]; then
  printf 'Run "%s"? [Y/n] ' "$command" >&2
  read -r answer || give_up
  case "$answer" in "" | [Yy]*) ;; *) give_up ;; esac
else
  [ -z "${sudo:-}" ] || sudo -n true 2>/dev/null || give_up
  echo "Running: $command" >&2
  export DEBIAN_FRONTEND=noninteractive
fi
sh -c "$command" || give_up
