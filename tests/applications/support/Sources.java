import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Work for a compiler: the test runner's own sources, copied into several packages. */
final class Sources {
    private Sources() {}

    /** `arguments` are the folder of the originals and the number of copies. */
    static List<String> write(String[] arguments) throws IOException {
        List<String> written = new ArrayList<>();
        for (int copy = 0; copy < Integer.parseInt(arguments[1]); copy++) {
            Path folder = Files.createDirectories(Path.of("sources", "copy" + copy));
            for (Path original : filesIn(Path.of(arguments[0]), ".java")) {
                String text = Files.readString(original)
                        .replace("package runner;", "package copy" + copy + ";");
                written.add(
                        Files.writeString(folder.resolve(original.getFileName()), text).toString());
            }
        }
        return written;
    }

    static void printDigests(String folder) throws IOException, NoSuchAlgorithmException {
        for (Path file : filesIn(Path.of(folder), ".class")) {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest(Files.readAllBytes(file));
            System.out.println(HexFormat.of().formatHex(digest) + " " + file);
        }
    }

    private static List<Path> filesIn(Path folder, String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
        }
    }
}
