#!/bin/sh
# What the build says and does about missing packages. Stand-ins play the system's tools.
require=$TESTS/../.make/require-packages
unset CC

mkdir tools
for name in cc grep ls paste sed sort env; do
    ln -s "$(command -v $name)" tools
done

stand_in() {
    printf '#!/bin/sh\n%s\n' "$2" >"tools/$1"
    chmod +x "tools/$1"
}

check() {
    echo "== $1"
    shift
    PATH=$PWD/tools "$require" "$@" 2>&1
    echo "status $?"
}

check "Another system" gcc libuv1-dev libabsent2-dev sed absent-tool libabsent-java
check "Another system that has everything" gcc libc6-dev libffi-dev

stand_in dpkg-query 'echo "present installed"; echo "removed config-files"; exit 1'
stand_in apt-get "echo \"apt-get \$*\" >>'$PWD/calls'"
stand_in id 'echo 1000'
check "Debian with everything" present
check "Debian without sudo" present removed unknown
stand_in sudo 'exec "$@"'
check "Debian" unknown present removed unknown
sed 's/ -[^ ]*//g; s/ [^ ]*=[^ ]*//g' calls
