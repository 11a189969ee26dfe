#!/bin/sh
# Times a baker on a project that holds a folder of assets: bench.sh PERRO-BAKE FOLDER
# Each figure is the best of RUNS bakes. It needs the `date` of GNU coreutils.
set -eu

baker=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PERRO_CACHE_DIR="$work/cache"

mkdir -p "$work/game/res"
cp -R "$2/." "$work/game/res/assets"
chmod -R u+w "$work/game"
printf '[project]\nname = "Bench"\nmain_scene = "res://main.scn"\n' >"$work/game/project.toml"
printf '$root = @A\n[A]\n[Node/]\n[/A]\n' >"$work/game/res/main.scn"

bake() {
    PERRO_SIM=cores=$1 "$baker" "$work/game" --out "$work/out" >"$work/log" 2>&1 ||
        { cat "$work/log" >&2; exit 1; }
}

# Microseconds for a bake on $1 threads, from nothing if $2 is `cold`.
best() {
    for _ in $(seq "${RUNS:-5}"); do
        [ "$2" != cold ] || rm -rf "$work/cache" "$work/out"
        start=$(date +%s%N)
        bake "$1"
        echo $((($(date +%s%N) - start) / 1000))
    done >"$work/times"
    sort -n "$work/times" | head -n 1
}

one=$(best 1 cold)
cp "$work/out/assets.perro" "$work/first.perro"
two=$(best 2 cold)
cmp "$work/first.perro" "$work/out/assets.perro"
same=$(best 2 warm)

texture=$(find "$work/game/res" -name '*.png' | sort | head -n 1)
printf x >>"$texture"
bake 2
edited=$(grep '^Imported' "$work/log")

awk -v one="$one" -v two="$two" -v same="$same" -v edited="$edited" 'BEGIN {
    printf "cold, 1 thread    %8.3f s\n", one / 1e6
    printf "cold, 2 threads   %8.3f s   %.2f times as fast (goal: 1.7 or more)\n", two / 1e6, one / two
    printf "no change         %8.3f s   %.1f%% of the cold bake (goal: under 3)\n", same / 1e6, 100 * same / two
    printf "one texture edited: %s\n", edited
    exit !(one >= 1.7 * two && same < 0.03 * two && edited ~ /^Imported 1 file /)
}'
