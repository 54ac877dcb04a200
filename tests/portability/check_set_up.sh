#!/bin/sh
# Runs framework/build/libraries.sh with doctest as the missing library. Homebrew is a mock, and any call of sudo
# fails the check. Unpacking is done by the real apt-get, from an archive that is made here.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
chmod 755 "$scratch"
mkdir "$scratch/tools"
for tool in sh mktemp dirname uname env rm cp mv mkdir ln readlink tr grep cat head tail awk sort xargs sed echo; do
    ln -s "$(command -v "/usr/bin/$tool" || command -v "/bin/$tool")" "$scratch/tools"
done

# The compiler sees no doctest but the one in $system or $private, and <bit> is all that it needs besides.
system=$scratch/system private=$scratch/private
mkdir "$scratch/standard"
echo 'namespace std { template <class To, class From> To bit_cast(From) { return 0; } }' > "$scratch/standard/bit"
compiler="PATH='$PATH' ${CXX:-c++}"
flags="-std=c++20 -nostdinc -isystem '$scratch/standard' -isystem '$system/include'"
new=20409 old=20300

# put_doctest PREFIX VERSION
put_doctest="put_doctest() { mkdir -p \"\$1/include/doctest\"; \
echo \"#define DOCTEST_VERSION \$2\" > \"\$1/include/doctest/doctest.h\"; }"
eval "$put_doctest"

# fake NAME SCRIPT: a command for the next cases.
fake() {
    printf '#!/bin/sh\nPATH="%s:%s"\n%s\n%s\n' "$scratch/fakes" "$PATH" "$put_doctest" "$2" > "$scratch/fakes/$1"
    chmod +x "$scratch/fakes/$1"
}

fail() {
    echo "expected $1, but got status $status and:" >&2
    cat "$scratch/log" >&2
    exit 1
}

# expect INSTALL_DEPS STATUS LINE...: the last of the lines must be the last that is printed.
expect() {
    status=0
    PATH="$scratch/fakes:$scratch/tools" COMPILER=$compiler FLAGS=$flags LINK_FLAGS='' \
        PRIVATE_LIBRARIES=$private INSTALL_DEPS=$1 sh framework/build/libraries.sh "$scratch/flags" tests \
        > "$scratch/log" 2>&1 || status=$?
    [ "$status" = "$2" ] || fail "status $2"
    shift 2
    for line in "$@"; do [ -z "$line" ] || grep -q -x -F "$line" "$scratch/log" || fail "'$line'"; done
    [ "$(tail -n 1 "$scratch/log")" = "$line" ] || fail "'$line' at the end"
    ! grep -q error "$scratch/log" || fail 'no error from the compiler'
}

expect_private_copy() {
    grep -q -x "private_include=-isystem $private/include" "$scratch/flags" || fail 'flags for a private copy'
    grep -q "$new" "$private/include/doctest/doctest.h" || fail 'a private copy that is new enough'
}

start_again() {
    rm -rf "$scratch/fakes" "$system" "$private" "$scratch/flags"
    mkdir "$scratch/fakes"
    fake sudo 'echo "error: sudo was called with $*" >&2'
}

is_missing='doctest is missing: version 2.4.8 or later is needed.'
is_too_old='doctest is too old: version 2.4.8 or later is needed.'
own_copies="To use copies of your own in FOLDER, run: make CPPFLAGS='-isystem FOLDER/include' \
LDFLAGS='-LFOLDER/lib -Wl,-rpath,FOLDER/lib'"

start_again
fake apt-get 'echo "error: apt-get was called with $*" >&2'
expect 0 1 "$is_missing" '    apt-get update && apt-get install --no-install-recommends doctest-dev'
put_doctest "$system" $new
expect '' 0 '' # It is there now, so nothing is fetched.

start_again
fake brew 'exit 1'
expect '' 1 "$is_missing" '    brew install doctest'
fake brew "echo \"brew \$*\"; put_doctest '$system' $new"
expect '' 0 'brew install doctest'
put_doctest "$system" $old
expect '' 0 'brew install doctest'

start_again
expect '' 1 "$is_missing" '    doctest-dev'
put_doctest "$system" $old
expect '' 1 "$is_too_old" "$own_copies"

command -v apt-get > /dev/null || { echo 'libraries are set up as they should be; apt-get was not tried'; exit; }

# publish RELEASE VERSION
publish() {
    package=$scratch/package lists=dists/$1/universe/binary-amd64
    put_doctest "$package/usr" "$2"
    mkdir -p "$package/DEBIAN" "$lists"
    printf 'Package: doctest-dev\nVersion: %s\nArchitecture: all\nMaintainer: -\nDescription: -\n' "$2" |
        tee "$package/DEBIAN/control" > "$lists/Packages"
    dpkg-deb --build "$package" "$1.deb" > /dev/null
    printf 'Filename: %s\nSize: %s\nSHA256: %s\n' "$1.deb" "$(wc -c < "$1.deb")" "$(digest "$1.deb")" \
        >> "$lists/Packages"
    printf 'Label: Ubuntu\nSuite: %s\nComponents: universe\nArchitectures: amd64\nDate: %s\nSHA256:\n %s %s %s\n' "$1" \
        "$(date -R -u)" "$(digest "$lists/Packages")" "$(wc -c < "$lists/Packages")" universe/binary-amd64/Packages \
        > "dists/$1/Release"
}
digest() { sha256sum < "$1" | cut -d ' ' -f 1; }
mkdir -p "$scratch/archive" "$scratch/apt/etc/apt/apt.conf.d" "$scratch/apt/var/lib/apt/lists/partial"
(cd "$scratch/archive" && publish old $old && publish current $new && publish noble $new)

cat > "$scratch/apt.conf" << CONFIGURATION
Dir "$scratch/apt";
Dir::State::Status /dev/null;
APT::Architecture amd64;
APT::Get::AllowUnauthenticated true;
Acquire::AllowInsecureRepositories true;
CONFIGURATION
# start_with_release RELEASE: on a system that has no lists of packages.
start_with_release() {
    start_again
    fake apt-get "APT_CONFIG='$scratch/apt.conf' exec '$(command -v apt-get)' \"\$@\""
    fake dpkg-deb "exec '$(command -v dpkg-deb)' \"\$@\""
    echo "deb copy:$scratch/archive $1 universe" > "$scratch/apt/etc/apt/sources.list"
}

start_with_release current
expect '' 0 "Unpacking into $private: doctest-dev"
expect_private_copy
expect 0 0 ''

start_with_release old
put_doctest "$system" $old
expect '' 0 "Unpacking into $private from Ubuntu 24.04: doctest-dev"
expect_private_copy
echo 'libraries are set up as they should be'
