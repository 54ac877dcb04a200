# Part of libraries.sh: the flags for rows of libraries.txt, and whether the compiler can use them.
# shellcheck shell=sh disable=SC2016,SC2154

compile() { eval "$COMPILER $(private_include_flags) $FLAGS $*"; }

private_include_flags() { [ ! -d "$PRIVATE_LIBRARIES/include" ] || echo "-isystem $PRIVATE_LIBRARIES/include"; }

# A program finds private copies from the build's folders, after the project has moved, and after `make install`.
private_link_flags() {
    folder=$PRIVATE_LIBRARIES/lib
    [ -d "$folder" ] || return 0
    case $folder in
        /*) absolute=$folder ;;
        *) absolute='"$PWD"'/$folder ;;
    esac
    case $(uname) in
        Darwin) origin=@loader_path ;;
        *) origin="'\$ORIGIN'" && printf '%s ' -Wl,--disable-new-dtags ;; # The libraries need the path too.
    esac
    printf '%s ' "-L$folder"
    printf -- '-Xlinker -rpath -Xlinker %s ' "$origin/../lib/raytracer" "$origin/$folder" "$absolute"
}

# OpenEXR's headers need their own folders on the path, and its libraries changed their names in version 3.
# pkg-config knows both, but it may not be installed, and it does not know a private copy.
pkg_config_has_openexr() { [ ! -d "$PRIVATE_LIBRARIES/include/OpenEXR" ] && pkg-config --exists OpenEXR 2> /dev/null; }

openexr_folder() {
    echo '#include <OpenEXR/OpenEXRConfig.h>' | compile -w -x c++ -E - 2> /dev/null |
        sed -n 's|^# 1 "\(.*\)/OpenEXRConfig.h".*|\1|p' | head -n 1
}

openexr_include_flags() {
    if pkg_config_has_openexr; then
        pkg-config --cflags-only-I OpenEXR | sed 's/^-I/-isystem /; s/ -I/ -isystem /g'
    else
        folder=$(openexr_folder)
        [ -z "$folder" ] || echo "-isystem '$folder' -isystem '${folder%/*}/Imath'"
    fi
}

openexr_link_flags() {
    if pkg_config_has_openexr; then
        pkg-config --libs OpenEXR
    elif grep -q -s 'OPENEXR_VERSION_MAJOR 2' "$(openexr_folder)/OpenEXRConfig.h"; then
        echo -lIlmImf -lIex -lImath -lHalf
    else
        echo -lOpenEXR -lIex -lImath
    fi
}

include_flags() { case $1 in *OpenEXR*) openexr_include_flags ;; esac }

link_flags() {
    for flag in $(echo "$1" | awk '$4 != "-" { print $4 }'); do
        [ "$flag" != OpenEXR ] || flag=$(openexr_link_flags)
        printf '%s ' "$flag"
    done
}

# Succeeds if the headers of the rows in $1 are found, and a program links against them all. GCC 11 and libc++ 14 are
# the first with std::bit_cast.
links() {
    {
        echo "$1" | awk 'NF { print "#if !__has_include(<" $3 ">)\n#error " $3 " is missing\n#endif" }'
        printf '#include <bit>\nint main() { return std::bit_cast<int>(0U); }\n'
    } > "$scratch/probe.cpp"
    compile "$(include_flags "$1") $(private_link_flags) $LINK_FLAGS" '"$scratch/probe.cpp" -o "$scratch/probe"' \
        "$(link_flags "$1")" > "$scratch/log" 2>&1
}

# Succeeds if the rows in $1 all pass their tests of the version. The headers are only preprocessed, for speed.
is_new_enough() {
    echo "$1" | while read -r name _ header _ _ _ oldest condition; do
        [ "$oldest" = any ] || printf '#include <%s>\n#if !(%s)\n#error %s\n#endif\n' "$header" "$condition" "$name"
    done > "$scratch/probe.cpp"
    compile "$(include_flags "$1")" -w -Dcimg_display=0 -E '"$scratch/probe.cpp"' > /dev/null 2> "$scratch/log"
}
