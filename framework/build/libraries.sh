#!/bin/sh
# Makes sure that the libraries of libraries.txt are there, and writes the flags with which to use them.
#
# Usage: COMPILER=c++ FLAGS=... LINK_FLAGS=... PRIVATE_LIBRARIES=FOLDER [INSTALL_DEPS=0] \
#        libraries.sh FLAGS_FILE GROUP...
#
# A library that the compiler can use is left alone, wherever it came from. One that is missing or too old is unpacked
# from apt's packages into PRIVATE_LIBRARIES, which is searched first, or else installed by Homebrew. Neither way
# needs root.
set -eu
here=$(dirname "$0")
flags_file=$1
shift

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM

has_command() { command -v "$1" > /dev/null; }

stop() {
    printf '%s\n' "$@" >&2
    exit 1
}

# shellcheck source=framework/build/library_probes.sh
. "$here/library_probes.sh"
# shellcheck source=framework/build/library_sources.sh
. "$here/library_sources.sh"

# Ends the script if all that is wanted works. If not, sorts what does not into the rows $missing and $too_old.
finish_if_usable() {
    if links "$wanted" && is_new_enough "$wanted"; then
        printf '%s\n' "private_include=$(private_include_flags)" "private_link=$(private_link_flags)" \
            "openexr_include=$(include_flags "$wanted")" "link=$(link_flags "$wanted")" > "$flags_file.new"
        mv "$flags_file.new" "$flags_file"
        exit
    fi
    cp "$scratch/log" "$scratch/first_log"
    links '' || stop "$(cat "$scratch/log")" '' \
        'The compiler cannot build this C++20. It takes GCC 11, Clang 14 or later; choose one with: make CXX=clang++'
    missing=$(echo "$wanted" | while read -r row; do links "$row" || echo "$row"; done)
    too_old=$(echo "$wanted" | while read -r row; do is_new_enough "$row" || ! links "$row" || echo "$row"; done)
    lacking=$(printf '%s\n' "$missing" "$too_old" | grep .) ||
        stop "$(cat "$scratch/first_log")" 'The libraries do not work together.'
}

# Says of each of the rows in $1 that it is $2.
complain() {
    echo "$1" | awk -v state="$2" 'NF && !seen[$1]++ {
        print $1 " is " state ($7 == "any" ? "." : ": version " $7 " or later is needed.") }' >&2
}

# Without -r, `read` joins the two lines of a row.
# shellcheck disable=SC2162
wanted=$(while read row; do echo "$row"; done < "$here/libraries.txt" | grep -E "^[^# ]+ +($(echo "$*" | tr ' ' '|')) ")

# Only apt has the optional rows, and the build goes on without them.
give_up_optional() { wanted=$(echo "$wanted" | awk '$2 != "optional"'); }
{ has_command apt-get && [ "${INSTALL_DEPS:-1}" != 0 ]; } || give_up_optional

finish_if_usable
if [ "${INSTALL_DEPS:-1}" = 0 ]; then
    steps=
elif has_command apt-get; then
    steps='unpack_from_distribution give_up_optional unpack_from_later_release'
else
    steps=$(! has_command brew || echo install_with_homebrew)
fi
for step in $steps; do
    if "$step"; then finish_if_usable; fi
done

complain "$missing" missing
complain "$too_old" 'too old'
[ "${INSTALL_DEPS:-1}" != 0 ] || echo 'Without INSTALL_DEPS=0, make fetches what it can, and needs no root.' >&2
echo 'To use copies of your own in FOLDER, run:' \
    "make CPPFLAGS='-isystem FOLDER/include' LDFLAGS='-LFOLDER/lib -Wl,-rpath,FOLDER/lib'" >&2
[ -n "$missing" ] || exit 1
if has_command apt-get; then
    stop 'Or run this as root, and then make again:' \
        "    apt-get update && apt-get install --no-install-recommends $(packages apt "$missing")"
elif has_command brew; then
    stop 'Or run this, and then make again:' "    brew install $(packages brew "$missing")"
fi
stop 'Or install what Debian calls:' "    $(packages apt "$missing")"
