# Usage: CC=cc sh probe.sh 'FLAGS|OTHER FLAGS' ...
# Prints, for each argument, the first alternative that the compiler takes without a word. Old compilers only warn
# about a flag that they do not know. Plain Bourne syntax, with eval because 10.0's sh is zsh, which splits no words.

attempt() {
  eval "$CC probe.c $1 -o build/probe" 2>&1 || echo failed
}

plain=`attempt ""`
case "$plain" in
  *failed)
    echo "$plain" >&2
    echo "$CC cannot build a C program. Install the developer tools, or run: make CC=COMPILER" >&2
    exit 1
    ;;
esac

for row in "$@"; do
  echo "$row" | tr '|' '\012' | while read flags; do
    said=`attempt "$flags"`
    if test "x$said" = "x$plain"; then
      echo " $flags"
      break
    fi
  done
done
