package harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The memory and the file descriptors that a process holds. */
public record ResourceUsage(long megabytes, long descriptors) {
    private static final int KILOBYTES_PER_MEGABYTE = 1024;

    @Override
    public String toString() {
        return megabytes + " MB resident, " + descriptors + " descriptors";
    }

    public static ResourceUsage of(Debuggee debuggee) throws IOException {
        Path process = Path.of("/proc", Long.toString(debuggee.process().pid()));
        String resident = Files.readAllLines(process.resolve("status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .findFirst()
                .orElseThrow();
        long kilobytes = Long.parseLong(resident.replaceAll("\\D", ""));
        try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
            return new ResourceUsage(kilobytes / KILOBYTES_PER_MEGABYTE, descriptors.count());
        }
    }
}
