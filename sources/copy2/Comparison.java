package copy2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Runs one test on HotSpot and then on Vitro in each mode. The first difference is a Failure. */
final class Comparison {
    private static final int COMPILED_AFTER = Integer.getInteger("compileAfter", 200);
    /** High enough for the code to follow a profile, which it may then outlive. */
    private static final int PROFILED_AFTER = 600;

    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS", "CLASSPATH");
    /** A recording must hold all that its replay needs, so the replay is given no JDK. */
    private static final Path NO_JDK = Path.of("/nonexistent");

    private final Test test;

    Comparison(Test test) {
        this.test = test;
    }

    void check(Set<Mode> modes) throws IOException, InterruptedException {
        test.checkNeeds();
        test.prepare();
        for (Test.Run run : test.runs()) {
            if (modes.equals(Set.of(Mode.UPGRADE))) {
                checkUpgrade(run);
                continue;
            }
            Outcome expected = expectedOutcome(run);
            if (modes.contains(Mode.HOTSPOT)) System.out.println(expected);
            for (Mode mode : modes) {
                if (test.runsIn(mode)) check(mode, run, expected);
            }
        }
    }

    private Outcome expectedOutcome(Test.Run run) throws IOException, InterruptedException {
        if (Files.exists(test.expectedOutput())) {
            return new Outcome(
                    Files.readString(test.expectedOutput(), ISO_8859_1), "", test.status());
        }
        Outcome outcome = execute(test.command(Layout.HOTSPOT, List.of(), run), "hotspot");
        // Otherwise a test that is broken on both VMs would pass.
        if (outcome.status() != test.status() || (outcome.output() + outcome.errors()).isEmpty()) {
            throw new Failure("on HotSpot it must print something and exit with " + test.status()
                    + " (see the status directive), but gave:\n" + outcome);
        }
        return outcome;
    }

    private void check(Mode mode, Test.Run run, Outcome expected)
            throws IOException, InterruptedException {
        switch (mode) {
            case FAST -> require(expected, onVitro(run), "fast");
            case EXACT -> require(expected, onVitro(run, "-XX:+ExactForm"), "exact");
            case STRESS ->
                    require(expected, onVitro(run, "-XX:+CollectAtEveryAllocation"), "stress");
            case COMPILED -> require(expected, onVitro(run, compilingAfter(COMPILED_AFTER)), "compiled");
            case REPLAY -> checkReplay(run, expected);
            case DISCARDING -> checkCompiledReplay(run, expected);
            case UPGRADE -> checkUpgrade(run);
            case HOTSPOT -> {}
        }
    }

    private void checkReplay(Test.Run run, Outcome expected)
            throws IOException, InterruptedException {
        requireReplay(require(expected, record(run), "record"), "replay", "-XX:+ExactForm");
    }

    private static String compilingAfter(int count) {
        return "-XX:CompileAfter=" + count;
    }

    private void checkCompiledReplay(Test.Run run, Outcome expected)
            throws IOException, InterruptedException {
        requireReplay(require(expected, record(run, "-Xint"), "record"), "discarding",
                compilingAfter(PROFILED_AFTER), "-XX:+DiscardCompiledCode");
    }

    /** HotSpot has no say here: a replay must repeat what the release did, right or wrong. */
    private void checkUpgrade(Test.Run run) throws IOException, InterruptedException {
        requireReplay(execute(record(run), "record"), "upgrade", compilingAfter(PROFILED_AFTER));
    }

    private Path recording() {
        return test.folder.resolve("recording");
    }

    private ProcessBuilder record(Test.Run run, String... more) throws IOException {
        Files.deleteIfExists(recording());
        List<String> options = new ArrayList<>(List.of(more));
        options.addAll(List.of("-XX:Record=" + recording(), "-XX:+PrintTicks"));
        return test.command(Layout.VITRO, options, run);
    }

    private void requireReplay(Outcome recorded, String label, String... options)
            throws IOException, InterruptedException {
        if (recorded.ticks().isEmpty()) {
            throw new Failure("the recorded run did not print its ticks:\n" + recorded);
        }
        ProcessBuilder replay = new ProcessBuilder(
                Layout.REPLAYER.toString(), "-XX:Replay=" + recording(), "-XX:+PrintTicks");
        replay.command().addAll(List.of(options));
        String replayed = require(recorded.withoutTicks(), replay, label).ticks();
        if (!recorded.ticks().equals(replayed)) {
            throw new Failure(
                    "recorded '" + recorded.ticks() + "', but replayed '" + replayed + "'");
        }
        Files.delete(recording());
    }

    private ProcessBuilder onVitro(Test.Run run, String... options) {
        return test.command(Layout.VITRO, List.of(options), run);
    }

    private Outcome require(Outcome expected, ProcessBuilder command, String label)
            throws IOException, InterruptedException {
        Outcome outcome = execute(command, label);
        outcome.withoutTicks().differenceFrom(expected).ifPresent(difference -> {
            String commandLine = String.join(" ", command.command());
            throw new Failure(label + "\n" + difference + "  " + commandLine);
        });
        return outcome;
    }

    /** Every run starts in the same, emptied, folder. Its output is kept under `label`. */
    private Outcome execute(ProcessBuilder command, String label)
            throws IOException, InterruptedException {
        Path scratch = Layout.makeEmpty(test.folder.resolve("scratch"));
        Path input = Files.write(test.folder.resolve("input"), test.lines("input"));
        Path output = test.folder.resolve(label + ".out");
        Path errors = test.folder.resolve(label + ".err");
        setEnvironment(command.environment(), label.equals("replay") ? NO_JDK : Layout.JDK);
        Process process = command.directory(scratch.toFile())
                .redirectInput(input.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start();
        boolean hasEnded = process.waitFor(test.timeoutSeconds(), TimeUnit.SECONDS);
        if (!hasEnded) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().waitFor();
        }
        Outcome outcome = new Outcome(Files.readString(output, ISO_8859_1),
                Files.readString(errors, ISO_8859_1),
                hasEnded ? process.exitValue() : Outcome.TIMED_OUT);
        if (test.isSkip(outcome)) throw new Skip(Outcome.readable(outcome.errors()).strip());
        return outcome;
    }

    private void setEnvironment(Map<String, String> environment, Path jdk) {
        environment.keySet().removeAll(OPTION_VARIABLES);
        environment.put("JAVA_HOME", jdk.toString());
        environment.put("JDK", String.valueOf(Layout.RELEASE));
        environment.put("LC_ALL", "C.UTF-8");
        for (String assignment : test.lines("environment")) {
            String[] nameAndValue = assignment.split("=", 2);
            environment.put(nameAndValue[0], nameAndValue[1]);
        }
        for (String library : test.lines("preload")) {
            environment.put("LD_PRELOAD", library);
            environment.put("LD_LIBRARY_PATH", Layout.PRELOAD_PATH);
        }
    }
}
