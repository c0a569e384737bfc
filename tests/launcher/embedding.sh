#!/bin/sh
# A C program creates, uses and destroys the VM through JNI's invocation interface.
. "$TESTS/launcher/support/common"

case $JAVA in
*/vitro) library=$BUILD/lib/vitro/libjvm.so ;;
*) library=$JAVA_HOME/lib/server/libjvm.so ;;
esac
tool javac -d . "$TESTS/launcher/support/Guest.java"
mkfifo pipe
timeout 60 "$BUILD/tests/embedder" "$library"
