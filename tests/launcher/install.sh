#!/bin/sh
# Vitro runs from where `make install` and the Debian package put it, and uninstalls cleanly.
. "$TESTS/launcher/support/common"
compile_report

# The tree is built already, and other tests are running what was built. BUILD is made relative
# because make cannot take a space in it.
run_make() {
    MAKEFLAGS='' make --silent -C "$TESTS/.." --old-file=vitro MAKE="make --old-file=vitro" \
        BUILD="$(realpath --relative-to="$TESTS/.." "$BUILD")" "$@" >/dev/null || exit 1
}

run_make install DESTDIR="$PWD/staged here" PREFIX=/opt
"staged here/opt/bin/vitro" Report vitro
ls "staged here/opt/share/man/man1"
run_make uninstall DESTDIR="$PWD/staged here" PREFIX=/opt
echo "files left: $(find "staged here" -type f | wc -l)"

rm -f "$BUILD"/vitro_*.deb
run_make deb
dpkg-deb --field "$BUILD"/vitro_*.deb Depends | grep -oE 'openjdk-17-jre-headless|libuv|libffi'
dpkg-deb --extract "$BUILD"/vitro_*.deb unpacked
unpacked/usr/bin/vitro Report vitro
