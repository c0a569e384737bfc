package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where `make bench` has put things. */
final class Places {
    static final Path BUILD = Path.of(System.getProperty("build")).toAbsolutePath();
    static final Path CLASSES = BUILD.resolve("tests/bench");
    static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
    static final String JDK_25 = System.getProperty("jdk25");

    private Places() {}

    static Path scratch() throws IOException {
        return Files.createDirectories(CLASSES.resolve("scratch"));
    }

    /** The arguments that run one of the workloads in tests/bench. */
    static List<String> workload(String... words) {
        return Vm.joined(List.of("-cp", CLASSES.toString()), List.of(words));
    }

    /** The arguments that run one of tests/applications. */
    static List<String> application(String name) throws IOException {
        return List.of(Files.readAllLines(CLASSES.resolve(name + ".arguments")).get(0).split(" "));
    }
}
