#!/bin/sh
# Renders each example with another build or processor, and compares it with this machine's own picture.
# The paths hold a space and letters outside ASCII.
#
# Usage: same_pictures.sh OWN_PROGRAM OTHER_COMMAND...
set -eu
own=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folder="$scratch/größe 球"
cp -R scd/examples "$folder"

compared=0
for scene in "$folder"/*.scd; do
    "$own" "$scene" "$folder/own.bmp" --size 32 --samples 4
    if ! "$@" "$scene" "$folder/öther.bmp" --size 32 --samples 4 2> "$scratch/log"; then
        grep -q 'MINIMAL=1' "$scratch/log" && continue # Its textures need a library that this build lacks.
        cat "$scratch/log"
        echo "$*: ${scene##*/} failed"
        exit 1
    fi
    "$own" diff "$folder/own.bmp" "$folder/öther.bmp" --level 1 --share 99.9 > "$scratch/log" ||
        { cat "$scratch/log"; echo "$*: ${scene##*/} differs"; exit 1; }
    compared=$((compared + 1))
done
echo "$*: $compared examples match"
[ "$compared" -gt 0 ]
