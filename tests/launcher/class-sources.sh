#!/bin/sh
# The options that change where the boot and system loaders find their classes.
. "$TESTS/launcher/support/common"

mkdir -p source/patch/java/util source/extra
cat >source/patch/java/util/Patched.java <<'END'
package java.util;
public class Patched {}
END
cat >source/extra/Appended.java <<'END'
package extra;
public class Appended {}
END
cat >source/Where.java <<'END'
public class Where {
    public static class Loader extends ClassLoader {
        public Loader(ClassLoader parent) {
            super("custom", parent);
        }
    }

    public static void main(String[] names) throws Exception {
        System.out.println(ClassLoader.getSystemClassLoader().getName());
        for (String name : names) {
            Class<?> type = Class.forName(name);
            System.out.println(type + " in " + type.getModule().getName() + ", boot: "
                    + (type.getClassLoader() == null) + ", " + type.getPackage().getImplementationTitle());
        }
    }
}
END
tool javac --patch-module java.base=source/patch -d patch source/patch/java/util/Patched.java
tool javac -d . source/Where.java source/extra/Appended.java
echo 'Implementation-Title: from the manifest' >manifest
tool jar --create --file 'an extra.jar' --manifest manifest extra
tool jar --create --file patch.jar -C patch .
head -c 200 'an extra.jar' >damaged.jar

try --patch-module java.base=patch Where java.util.Patched
try --patch-module java.base=nowhere:damaged.jar:patch.jar Where java.util.Patched
try -Xbootclasspath/a:patch Where java.util.Patched
try '-Xbootclasspath/a:damaged.jar:an extra.jar' Where extra.Appended
try --limit-modules java.base Where java.util.logging.Level
try -Xshare:off "-Djava.system.class.loader=Where\$Loader" Where extra.Appended java.sql.Date
try -Djava.security.manager Where sun.security.util.Debug
try -cp damaged.jar Where
try -jar damaged.jar
try --module-path damaged.jar Where
