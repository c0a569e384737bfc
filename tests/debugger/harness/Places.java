package harness;

import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Where the sources, the build and the tools are. The run script sets the two properties. */
public final class Places {
    public static final Path ROOT = Path.of(System.getProperty("vitro.root"));
    public static final Path BUILD = Path.of(System.getProperty("vitro.build"));
    public static final Path SOURCES = ROOT.resolve("tests/debugger");
    public static final Path OUTPUT = BUILD.resolve("tests/debugger");
    public static final Path CLASSES = OUTPUT.resolve("classes");
    public static final Path EXAMPLE_SOURCES = ROOT.resolve("examples");
    public static final Path EXAMPLE_CLASSES = OUTPUT.resolve("examples");

    private Places() {}

    public static String jdkTool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    public static Path debianJar(String name) {
        return Path.of("/usr/share/java", name + ".jar");
    }

    /** A class path of the suite's own classes and these jars of Debian's. */
    public static String classPathWith(String... jars) {
        return Arrays.stream(jars)
                .map(jar -> File.pathSeparator + debianJar(jar))
                .collect(Collectors.joining("", CLASSES.toString(), ""));
    }
}
