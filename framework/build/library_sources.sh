# Part of libraries.sh: the ways to get the rows in $lacking. Each succeeds if it may have brought any.
# shellcheck shell=sh disable=SC2086,SC2119,SC2120,SC2154

# Debian's package of this one header depends on 250 MB of OpenCV, so it is downloaded without what it depends on.
UNPACKED_ALONE=cimg-dev

# The names in the package manager $1 of the rows in $2.
packages() {
    case $1 in apt) column=5 ;; brew) column=6 ;; esac
    echo "$2" | awk "{ print \$$column }" | sort -u | xargs
}

# Runs a command, and shows what it printed only if it fails.
quietly() { "$@" < /dev/null > "$scratch/output" 2>&1 || { tail -n 20 "$scratch/output" >&2 && false; }; }

# Homebrew belongs to its user, so it needs no root either. Installing a formula that is too old upgrades it.
install_with_homebrew() {
    names=$(packages brew "$lacking")
    echo "Installing $names" >&2
    brew install $names < /dev/null || true
}

# apt-get with a cache of its own and none of the system's hooks, so that any user may run it. It checks signatures
# as always. Packages land in $scratch/cache/archives.
private_apt() {
    mkdir -p "$scratch/cache/archives/partial"
    cat > "$scratch/apt.conf" << CONFIGURATION
Dir::Cache "$scratch/cache";
Debug::NoLocking true;
Acquire::Languages none;
#clear APT::Update;
#clear Acquire::IndexTargets::deb::CNF;
#clear Acquire::IndexTargets::deb::DEP-11;
#clear Acquire::IndexTargets::deb::DEP-11-icons;
#clear Acquire::IndexTargets::deb::DEP-11-icons-small;
CONFIGURATION
    (cd "$scratch/cache/archives" && apt-get -c "$scratch/apt.conf" "$@")
}

# Downloads the packages of $lacking, and whatever they need that the system has not. The arguments go to apt-get.
download_lacking() {
    names=$(packages apt "$(echo "$lacking" | grep -v "$UNPACKED_ALONE")")
    [ -z "$names" ] || private_apt "$@" install -y --download-only --reinstall --no-install-recommends $names || return
    case $lacking in *"$UNPACKED_ALONE"*) private_apt "$@" download "$UNPACKED_ALONE" ;; esac
}

# Copies what the folder $1 holds, if there is one, into the folder $2 of PRIVATE_LIBRARIES.
keep() { [ ! -d "$1" ] || { mkdir -p "$PRIVATE_LIBRARIES/$2" && cp -RPf "$1/." "$PRIVATE_LIBRARIES/$2"; }; }

unpack_downloads() {
    root=$scratch/unpacked
    for package in "$scratch"/cache/archives/*.deb; do dpkg-deb --extract "$package" "$root" || return; done
    for folder in "$root/usr/include" "$root"/usr/include/*-linux-*; do keep "$folder" include || return; done
    for folder in "$root"/lib/*-linux-* "$root"/usr/lib/*-linux-*; do keep "$folder" lib || return; done

    # A -dev package only links to its shared library, which is now either beside it or was on the system before.
    for link in "$PRIVATE_LIBRARIES"/lib/*.so; do
        target=$(readlink "$link") || continue
        target=${target##*/}
        [ -e "$PRIVATE_LIBRARIES/lib/$target" ] || [ -h "$PRIVATE_LIBRARIES/lib/$target" ] ||
            target=$(compile "-print-file-name=$target")
        ln -sf "$target" "$link"
    done
    rm -rf "$root" "$scratch/cache"
}

unpack_from_distribution() {
    echo "Unpacking into $PRIVATE_LIBRARIES: $(packages apt "$lacking")" >&2
    # The system's lists of packages may be empty or stale, and only root can refresh those.
    if ! download_lacking > /dev/null 2>&1; then
        mkdir -p "$PRIVATE_LIBRARIES/lists/partial"
        set -- -o "Dir::State::Lists=$(cd "$PRIVATE_LIBRARIES/lists" && pwd)"
        quietly private_apt "$@" update || true # One source that is out of reach does not spoil the others.
        quietly download_lacking "$@" || return
    fi
    unpack_downloads
}

# Ubuntu 22.04's xsimd is too old. Headers alone are safe to take from 24.04, on the mirror that the system uses.
unpack_from_later_release() {
    names=$(packages apt "$(echo "$lacking" | awk '$4 == "-"')")
    [ -n "$names" ] || return 1
    set --
    [ ! -d "$PRIVATE_LIBRARIES/lists" ] || set -- -o "Dir::State::Lists=$(cd "$PRIVATE_LIBRARIES/lists" && pwd)"
    # shellcheck disable=SC2016
    private_apt "$@" indextargets --format '$(LABEL) $(REPO_URI) $(RELEASE)' 2> /dev/null | awk '
        $3 ~ /-/ { next } # Not updates or security fixes, which have mirrors of their own.
        $1 == "Ubuntu" { print "deb", $2, "noble universe"; exit }' > "$scratch/later.list"
    [ -s "$scratch/later.list" ] || return 1

    echo "Unpacking into $PRIVATE_LIBRARIES from Ubuntu 24.04: $names" >&2
    mkdir -p "$scratch/later/partial"
    set -- -o "Dir::State::Lists=$scratch/later" -o "Dir::Etc::SourceList=$scratch/later.list" \
        -o Dir::Etc::SourceParts=/dev/null -o Dir::State::Status=/dev/null
    quietly private_apt "$@" update && quietly private_apt "$@" download $names && unpack_downloads
}
