package harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of a scenario on one VM: its transcript, the expectations that it missed, and all that it
 * opened. Closing it, from any thread, ends its processes and so wakes whatever waits on them.
 */
public final class Run implements AutoCloseable {
    /** The VM chooses a hidden class's suffix, and lambdas' numbers vary with its start-up. */
    private static final Pattern HIDDEN_SUFFIX = Pattern.compile("(\\$\\d+)?[/.]0x\\p{XDigit}{8,}");

    private final Vm vm;
    private final Client client;
    private final List<String> transcript = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private final Deque<AutoCloseable> owned = new ArrayDeque<>();

    public Run(Vm vm, Client client) {
        this.vm = vm;
        this.client = client;
    }

    public Vm vm() {
        return vm;
    }

    public Client client() {
        return client;
    }

    public synchronized void note(String text) {
        transcript.addAll(HIDDEN_SUFFIX.matcher(text).replaceAll("/HIDDEN").lines().toList());
    }

    public void note(String what, Object value) {
        note(what + ": " + value);
    }

    /** Notes the value. If it is not the expected one the run fails, but goes on to show more. */
    public void expect(String what, Object expected, Object actual) {
        note(what, actual);
        if (!Objects.equals(expected, actual)) {
            fail(what + ": expected " + expected + ", got " + actual);
        }
    }

    public void expectContains(String what, String part, String text) {
        note(what + " contains", part);
        if (!text.contains(part)) {
            fail(what + ": expected to find \"" + part + "\" in: " + text);
        }
    }

    public void check(String claim, boolean holds) {
        expect(claim, true, holds);
    }

    public synchronized void fail(String reason) {
        failures.add(reason);
    }

    public synchronized List<String> transcript() {
        return List.copyOf(transcript);
    }

    public synchronized List<String> failures() {
        return List.copyOf(failures);
    }

    public synchronized <T extends AutoCloseable> T own(T resource) {
        owned.push(resource);
        return resource;
    }

    /** A new, empty directory that lasts as long as the run. */
    public Path newDirectory() throws IOException {
        Path directory = Files.createTempDirectory(Places.OUTPUT, "scratch");
        own(() -> deleteTree(directory));
        return directory;
    }

    @Override
    public synchronized void close() {
        while (!owned.isEmpty()) {
            try {
                owned.pop().close();
            } catch (Exception problem) {
                fail("while closing: " + problem);
            }
        }
    }

    private static void deleteTree(Path directory) throws IOException {
        try (Stream<Path> tree = Files.walk(directory)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
