#!/bin/sh
# Each way to name a program, and to name it wrongly.
. "$TESTS/launcher/support/common"
compile_report
mkdir -p lib "dossier d'été" source/demo
tool jar --create --file lib/report.jar --main-class Report Report.class
cp lib/report.jar "dossier d'été/café.jar"
cp Report.class "dossier d'été"
head -c 200 lib/report.jar >damaged.jar
head -c 200 Report.class >Damaged.class
cp Report.class Renamed.class

echo 'module demo {}' >source/module-info.java
cat >source/demo/Main.java <<'END'
package demo;
public class Main {
    public static void main(String[] arguments) {
        System.out.println(Main.class.getModule());
        System.exit(42);
    }
}
END
tool javac -d modules/demo source/module-info.java source/demo/Main.java

try -jar lib/report.jar sun.java.command
try -cp 'lib/*' Report java.class.path
try -p modules -m demo/demo.Main
try -jar "dossier d'été/café.jar" java.class.path
try -cp "dossier d'été" Report java.class.path

try Missing
try Damaged
try Renamed
try java.lang.Object
try -jar missing.jar
try -jar damaged.jar
try -p modules -m missing/demo.Main
try --add-modules missing Report
