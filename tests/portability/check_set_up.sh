#!/bin/sh
# Runs framework/build/libraries.sh against made-up package managers, with doctest as the missing library.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/tools" "$scratch/include"
for tool in sh mktemp rm tr grep cat awk sort xargs sed echo; do
    ln -s "$(command -v "/usr/bin/$tool" || command -v "/bin/$tool")" "$scratch/tools"
done
compiler="PATH='$PATH' ${CXX:-c++} -std=c++20 -nostdinc -I'$scratch/include'"

# fake NAME SCRIPT: a command for the next case.
fake() {
    mkdir -p "$scratch/fakes"
    printf '#!/bin/sh\nPATH="%s:%s"\n%s\n' "$scratch/fakes" "$PATH" "$2" > "$scratch/fakes/$1"
    chmod +x "$scratch/fakes/$1"
}
installs="echo \"installed by: \${0##*/} \$*\"; mkdir -p '$scratch/include/doctest'; : > '$scratch/include/doctest/doctest.h'"

# expect INSTALL_DEPS STATUS LAST_LINE
expect() {
    status=0
    PATH="$scratch/fakes:$scratch/tools" COMPILER=$compiler INSTALL_DEPS=$1 \
        sh framework/build/libraries.sh tests > "$scratch/log" 2>&1 || status=$?
    if [ "$status" != "$2" ] || [ "$(tail -n 1 "$scratch/log")" != "$3" ]; then
        echo "expected status $2 and '$3', but got status $status and:" >&2
        cat "$scratch/log" >&2
        exit 1
    fi
}
start_again() { rm -rf "$scratch/fakes" "$scratch/include/doctest"; }
apt='apt-get install -y --no-install-recommends doctest-dev'

fake id 'echo 0'
fake apt-get "$installs"
expect 0 1 "    apt-get update && $apt"
expect '' 0 "installed by: $apt"
expect '' 0 '' # It is there now, so nothing is installed.

start_again
fake id 'echo 1000'
fake apt-get "$installs"
expect '' 1 "    sudo apt-get update && sudo $apt"
fake sudo 'exit 1'
expect '' 1 "    sudo apt-get update && sudo $apt"
# shellcheck disable=SC2016
fake sudo '[ "$1" = -n ] || "$@"'
expect '' 0 "installed by: $apt"

start_again
fake brew 'exit 1'
expect '' 1 '    brew install doctest'
fake brew 'exit 0'
expect '' 1 'The packages are installed, but the compiler cannot use them.'
fake brew "$installs"
expect '' 0 'installed by: brew install doctest'

start_again
expect '' 1 '    doctest-dev'
echo 'missing libraries are handled as they should be'
