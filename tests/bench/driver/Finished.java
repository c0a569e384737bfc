package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A command that has run once. */
record Finished(double milliseconds, List<String> lines, String errors) {
    static Finished run(List<String> command, int status) throws IOException, InterruptedException {
        return runIn(Places.scratch(), command, status);
    }

    static Finished runIn(Path folder, List<String> command, int status)
            throws IOException, InterruptedException {
        // The output goes to a file, because a pipe would hold the command to the driver's pace.
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        if (process.waitFor() != status) {
            throw new IllegalStateException(command + " failed:\n" + Files.readString(errors));
        }
        double milliseconds = (System.nanoTime() - start) / 1e6;
        List<String> lines = Files.readAllLines(output);
        Files.delete(output);
        return new Finished(milliseconds, lines, Files.readString(errors));
    }
}
