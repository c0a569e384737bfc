package suite;

import harness.Background;
import harness.Client;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Skipped;
import harness.Vm;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;

/** One scenario with one client. */
record Case(Method method, Client client) {
    static final Path TRANSCRIPTS = Places.OUTPUT.resolve("transcripts");

    private static final int SHOWN_LINES = 40;
    private static final int SHOWN_LAST_NOTES = 3;

    String name() {
        String suffix = client == Client.ECLIPSE ? ".eclipse" : "";
        return method.getDeclaringClass().getSimpleName() + "." + method.getName() + suffix;
    }

    boolean isCompared() {
        return method.getAnnotation(Scenario.class).compared();
    }

    /** Returns what went wrong on the VM under test: nothing if the case passes. */
    List<String> problems(Vm tested, int timeoutSeconds)
            throws IOException, InterruptedException, Skipped {
        Path actual = TRANSCRIPTS.resolve(name() + ".actual");
        List<String> problems = new ArrayList<>(play(tested, actual, timeoutSeconds));
        if (isCompared()) {
            List<String> differences = compareWithHotSpot(actual, timeoutSeconds);
            // HotSpot's agent has races of its own, so it gets a second run. Vitro never does.
            if (!differences.isEmpty() && problems.isEmpty()) {
                differences = compareWithHotSpot(actual, timeoutSeconds);
            }
            problems.addAll(differences);
        }
        return problems;
    }

    private List<String> compareWithHotSpot(Path actual, int timeoutSeconds)
            throws IOException, InterruptedException, Skipped {
        Path expected = TRANSCRIPTS.resolve(name() + ".expected");
        List<String> failures = play(Vm.HOTSPOT, expected, timeoutSeconds);
        if (!failures.isEmpty()) {
            return failures.stream().map(failure -> "on HotSpot: " + failure).toList();
        }
        return Files.mismatch(expected, actual) < 0 ? List.of() : difference(expected, actual);
    }

    private List<String> play(Vm vm, Path transcript, int timeoutSeconds)
            throws IOException, InterruptedException, Skipped {
        Run run = new Run(vm, client);
        Future<Object> result = Background.call(() -> method.invoke(null, run));
        try (run) {
            try {
                result.get(timeoutSeconds, TimeUnit.SECONDS);
            } catch (TimeoutException stuck) {
                run.fail("stuck for " + timeoutSeconds + " s after " + lastNotes(run));
            } catch (ExecutionException thrown) {
                if (thrown.getCause().getCause() instanceof Skipped skipped) {
                    throw skipped;
                }
                run.fail(describe(thrown.getCause()) + "\n  after " + lastNotes(run));
            }
            Files.write(transcript, run.transcript());
        }
        result.cancel(true);
        return run.failures();
    }

    private static List<String> lastNotes(Run run) {
        List<String> notes = run.transcript();
        return notes.subList(Math.max(0, notes.size() - SHOWN_LAST_NOTES), notes.size());
    }

    private static String describe(Throwable thrown) {
        Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
        return Arrays.stream(cause.getStackTrace())
                .filter(frame -> !"java.base".equals(frame.getModuleName()))
                .filter(frame -> !frame.getClassName().equals(Case.class.getName()))
                .map(frame -> "\n  at " + frame)
                .collect(Collectors.joining("", cause.toString(), ""));
    }

    private static List<String> difference(Path expected, Path actual) throws IOException {
        Process diff =
                new ProcessBuilder("diff", "-a", "-U1", expected.toString(), actual.toString())
                        .start();
        List<String> lines = diff.inputReader().lines().toList();
        return lines.subList(0, Math.min(lines.size(), SHOWN_LINES));
    }
}
