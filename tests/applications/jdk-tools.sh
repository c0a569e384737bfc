#!/bin/sh
# The source launcher, jar and javap, started as users start them.
set -e

cat >Greeting.java <<'END'
import java.util.List;
import java.util.stream.Collectors;

public class Greeting {
    record Guest(String name, int seat) {}

    public static void main(String[] names) {
        System.out.println(List.of(names).stream()
                .map(name -> new Guest(name, 12 / name.length()))
                .collect(Collectors.groupingBy(Guest::seat)));
        System.out.println(names[names.length]);
    }
}
END
"$JAVA" Greeting.java Ada Grace Édith || echo "status $?"

jar() {
    "$JAVA" -m jdk.jartool/sun.tools.jar.Main "$@"
}
cp -R "$BUILD/tests/runner/runner" .
jar --create --file runner.jar --date 2020-01-01T00:00:00Z --main-class runner.Main runner/*.class
jar --update --file runner.jar --date 2020-01-01T00:00:00Z Greeting.java
cksum runner.jar
mv runner original
jar --extract --verbose --file runner.jar
diff -r original runner
"$JAVA" -m jdk.jdeps/com.sun.tools.javap.Main -c -p -cp runner.jar runner.Outcome
