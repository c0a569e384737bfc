package driver;

import java.util.List;
import java.util.stream.Stream;

/** The machines that are compared. */
enum Vm {
    VITRO(Places.BUILD.resolve("bin/vitro").toString()),
    INTERPRETER(Places.BUILD.resolve("bin/vitro").toString(), "-Xint"),
    RECORDING(Places.BUILD.resolve("bin/vitro").toString(), "-XX:Record=run.vitro"),
    REWINDABLE(Places.BUILD.resolve("bin/vitro").toString(), "-XX:+Rewind"),
    JIT(Places.JAVA.toString()),
    XINT(Places.JAVA.toString(), "-Xint"),
    VITRO_ON_25("env", "JAVA_HOME=" + Places.JDK_25, Places.BUILD.resolve("bin/vitro").toString()),
    JIT_25(Places.JDK_25 + "/bin/java"),
    XINT_25(Places.JDK_25 + "/bin/java", "-Xint");

    final List<String> command;

    Vm(String... command) {
        this.command = List.of(command);
    }

    List<String> running(List<String> arguments) {
        return joined(command, arguments);
    }

    static List<String> joined(List<String> first, List<String> rest) {
        return Stream.concat(first.stream(), rest.stream()).toList();
    }
}
