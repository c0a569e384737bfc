package harness;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The programs that `make test` has installed from conda-forge. */
public final class Conda {
    private static final String MARK = ".installed";

    private Conda() {}

    /** The folder of a package, whose name and version match a glob such as "openjdk-17*". */
    public static Path prefix(String glob) throws IOException, Skipped {
        Path tools = Path.of(System.getenv("VITRO_TOOLS"));
        if (Files.isDirectory(tools)) {
            try (DirectoryStream<Path> marks = Files.newDirectoryStream(tools, glob + MARK)) {
                for (Path mark : marks) {
                    return tools.resolve(mark.getFileName().toString().replace(MARK, ""));
                }
            }
        }
        throw new Skipped("conda-forge's " + glob + " is not installed");
    }
}
