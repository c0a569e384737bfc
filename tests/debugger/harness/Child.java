package harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A process that a run started. Its output and its errors are collected as one text. */
public final class Child implements AutoCloseable {
    private static final int SHOWN_AFTER_FAILURE = 2000;

    private final Process process;
    private final Writer input;
    private final StringBuilder output = new StringBuilder();
    private int consumed;
    private boolean ended;

    private Child(Process process) {
        this.process = process;
        input = process.outputWriter(UTF_8);
    }

    public static Child start(Run run, List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.directory(Places.OUTPUT.toFile());
        builder.environment().put("LC_ALL", "C.UTF-8");
        builder.environment().keySet().removeAll(
                List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"));
        Child child = new Child(builder.start());
        run.own(() -> child.endWith(run));
        Background.start(child::collect);
        return child;
    }

    public long pid() {
        return process.pid();
    }

    public void sendLine(String line) throws IOException {
        input.write(line + "\n");
        input.flush();
    }

    /** Waits for a match in the output not yet read, and reads to the end of it. */
    public synchronized MatchResult await(Pattern pattern) throws InterruptedException {
        while (true) {
            Matcher matcher = pattern.matcher(output.substring(consumed));
            if (matcher.find()) {
                consumed += matcher.end();
                return matcher.toMatchResult();
            }
            if (ended) {
                throw new IllegalStateException("the process ended without printing " + pattern);
            }
            wait();
        }
    }

    public void await(String text) throws InterruptedException {
        await(Pattern.compile(text, Pattern.LITERAL));
    }

    /** As {@link #await(Pattern)}, and returns all that it read. */
    public synchronized String readThrough(Pattern pattern) throws InterruptedException {
        int start = consumed;
        await(pattern);
        return output.substring(start, consumed);
    }

    public synchronized String output() {
        return output.toString();
    }

    /** Waits for the process and its output to end, and returns its exit status. */
    public int awaitExit() throws InterruptedException {
        synchronized (this) {
            while (!ended) {
                wait();
            }
        }
        return process.waitFor();
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    private void endWith(Run run) {
        close();
        if (!run.failures().isEmpty()) {
            String text = output();
            String tail = text.substring(Math.max(0, text.length() - SHOWN_AFTER_FAILURE));
            run.fail("a process ended with status " + process.exitValue() + " after: " + tail);
        }
    }

    private void collect() throws IOException {
        char[] buffer = new char[8192];
        try (Reader reader = process.inputReader(UTF_8)) {
            for (int count; (count = reader.read(buffer)) >= 0; ) {
                synchronized (this) {
                    output.append(buffer, 0, count);
                    notifyAll();
                }
            }
        } finally {
            synchronized (this) {
                ended = true;
                notifyAll();
            }
        }
    }
}
