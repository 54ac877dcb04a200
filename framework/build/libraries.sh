#!/bin/sh
# Makes sure that libraries are there, and installs the packages of those that are not.
#
# Usage: COMPILER='c++ FLAGS' [INSTALL_DEPS=0] libraries.sh GROUP...
#
# A library is there if the compiler finds its header and links against it, wherever it came from and whatever its
# version, so nothing is ever installed over another copy.
set -eu

# group  header                         linked as    apt                 Homebrew
TABLE='
headers  boost/spirit/home/x3.hpp       -            libboost-dev        boost
headers  eigen3/Eigen/Geometry          -            libeigen3-dev       eigen
headers  xsimd/xsimd.hpp                -            libxsimd-dev        xsimd
headers  CLI/CLI.hpp                    -            libcli11-dev        cli11
headers  fmt/format.h                   -            libfmt-dev          fmt
headers  fast_float/fast_float.h        -            libfast-float-dev   fast_float
headers  nlohmann/json.hpp              -            nlohmann-json3-dev  nlohmann-json
headers  CImg.h                         -            cimg-dev            cimg
linked   fmt/format.h                   -lfmt        libfmt-dev          fmt
linked   png.h                          -lpng        libpng-dev          libpng
linked   jpeglib.h                      -ljpeg       libjpeg-dev         jpeg-turbo
linked   gif_lib.h                      -lgif        libgif-dev          giflib
linked   pugixml.hpp                    -lpugixml    libpugixml-dev      pugixml
linked   X11/Xlib.h                     -lX11        libx11-dev          libx11
linked   ImfHeader.h                    OpenEXR      libopenexr-dev      openexr
tests    doctest/doctest.h              -            doctest-dev         doctest
'

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
groups=$(echo "$*" | tr ' ' '|')
wanted=$(echo "$TABLE" | grep -E "^($groups) ")

has_command() { command -v "$1" > /dev/null; }

stop() {
    printf '%s\n' "$@" >&2
    exit 1
}

# Succeeds if the rows of the table in $1 can all be used in one program. Headers are found but not read, for speed.
usable() {
    flags=
    echo 'consteval int zero() { return 0; } int main() { return zero(); }' > "$scratch/probe.cpp"
    while read -r _ header link _; do
        [ -n "$header" ] || continue
        printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$header" >> "$scratch/probe.cpp"
        case $link in
            -) ;;
            -l*) flags="$flags $link" ;;
            *) flags="$flags $(pkg-config --cflags --libs "$link" 2> /dev/null)" || return 1 ;;
        esac
    done <<ROWS
$1
ROWS
    eval "$COMPILER \"\$scratch/probe.cpp\" -o \"\$scratch/probe\" $flags" > "$scratch/log" 2>&1
}

# Prints the names, from column $1 of the table, of the packages that are missing.
missing_packages() {
    echo "$wanted" | while read -r row; do
        if [ "${row#*OpenEXR}" != "$row" ] && ! has_command pkg-config; then echo pkg-config; fi
        usable "$row" || echo "$row" | awk "{ print \$$1 }"
    done | sort -u | xargs
}

usable "$wanted" && exit
usable '' || stop "$(cat "$scratch/log")" '' \
    'The compiler cannot build a C++20 program. It takes GCC 12, Clang 14 or later; choose one with: make CXX=clang++'

if has_command apt-get; then
    packages=$(missing_packages 4)
    as_root=
    [ "$(id -u)" = 0 ] || as_root='sudo '
    install="${as_root}apt-get update && ${as_root}apt-get install -y --no-install-recommends $packages"
elif has_command brew; then
    packages=$(missing_packages 5)
    as_root=
    install="brew install $packages"
else
    stop "Libraries are missing, and there is no apt-get or brew to install them. Debian calls them:" \
        "    $(missing_packages 4)"
fi
[ -n "$packages" ] || { usable "$wanted" || stop "$(cat "$scratch/log")" 'The libraries do not link together.'; exit; }

may_install() {
    [ "${INSTALL_DEPS:-1}" != 0 ] || return 1
    [ -n "$as_root" ] || return 0
    has_command sudo && { sudo -n true 2> /dev/null || { [ -t 2 ] && sudo -v; }; }
}

[ "${INSTALL_DEPS:-1}" = 0 ] || echo "Libraries are missing. About to install: $packages" >&2
may_install || stop 'Run this to install the missing libraries, then run make again:' "    $install"
DEBIAN_FRONTEND=noninteractive sh -c "$(echo "$install" | sed 's/ && /; /')" < /dev/null ||
    stop 'The installation failed. Once this command works, run make again:' "    $install"
usable "$wanted" || stop "$(cat "$scratch/log")" 'The packages are installed, but the compiler cannot use them.'
