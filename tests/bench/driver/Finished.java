package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A command that has run once, in the scratch folder. */
record Finished(double milliseconds, List<String> lines, String errors) {
    static Finished run(List<String> command, int status) throws IOException, InterruptedException {
        Path errors = Places.scratch().resolve("errors");
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .directory(Places.scratch().toFile())
                .redirectError(errors.toFile())
                .start();
        List<String> lines = process.inputReader().lines().toList();
        if (process.waitFor() != status) {
            throw new IllegalStateException(command + " failed:\n" + Files.readString(errors));
        }
        return new Finished((System.nanoTime() - start) / 1e6, lines, Files.readString(errors));
    }
}
