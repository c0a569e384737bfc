package copy0;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Where things are. The runner starts at the top of the tree, on HotSpot. */
final class Layout {
    static final Path TESTS = Path.of(System.getProperty("tests", "tests")).toAbsolutePath();
    static final Path BUILD = Path.of(System.getProperty("build", "build")).toAbsolutePath();
    static final Path JDK = Path.of(System.getProperty("jdk", System.getProperty("java.home")));
    /** Time-outs are so many times as long, as under an emulator. */
    static final int SLOWNESS = Integer.getInteger("slowness", 1);
    static final Path HOTSPOT = JDK.resolve("bin/java");
    static final Path VITRO = BUILD.resolve("bin/vitro");
    /** The VM that replays. It is not VITRO when TESTS and BUILD are an earlier release's. */
    static final Path REPLAYER =
            Path.of(System.getProperty("replayer", VITRO.toString())).toAbsolutePath();
    static final Path NATIVE_LIBRARIES = BUILD.resolve("tests/native");
    /** Under an emulator, the scripts that start the VM need the host's build of a preloaded library. */
    static final String PRELOAD_PATH =
            NATIVE_LIBRARIES + ":" + Path.of(System.getProperty("hostBuild", BUILD.toString()))
                    .toAbsolutePath().resolve("tests/native");
    static final int RELEASE = Runtime.version().feature();
    /** Holds the programs from conda-forge. The Makefile sets the variable. */
    static final Path TOOLS = Path.of(System.getenv("VITRO_TOOLS"));

    private Layout() {}

    static Path makeEmpty(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
        return Files.createDirectories(folder);
    }
}
