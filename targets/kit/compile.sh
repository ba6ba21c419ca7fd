# Usage: CC=cc sh compile.sh GOAL SOURCE OBJECT FLAG...
# Compiles one file, optimised as build/GOAL.flags says. GCC 2.95's optimiser gives up on some correct code, and may run
# out of memory on a small machine, so a failure is tried again with less. The level is replaced rather than overridden,
# because Apple's driver obeys the highest one. Plain Bourne syntax, as in probe.sh.

level=`cat "build/$1.flags"`
file=$2
object=$3
shift; shift; shift

echo "$file"
eval "$CC $level"' "$@" -c "$file" -o "$object"' && exit 0
for level in -O -O0; do
  if eval "$CC $level"' "$@" -c "$file" -o "$object"' > /dev/null 2>&1; then
    echo "The compiler failed on $file, but then compiled it with $level." >&2
    exit 0
  fi
done
exit 1
