package copy0;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Finds the tests and runs them, a test on each core. */
public final class Main {
    /** The slow ones come first, so that the cores finish together. */
    private static final List<String> FOLDERS =
            List.of(
            "applications", "hunt", "questions", "compiler", "frames", "launcher", "recordings", "programs");

    private static final String MODE_OPTION = "--mode=";
    /** CI installs all that the tests need, so a skip there means that a check was lost. */
    private static final boolean SKIPS_FAIL = "true".equals(System.getenv("CI"));

    private final Set<Mode> modes = EnumSet.noneOf(Mode.class);
    private final List<Test> tests = new ArrayList<>();
    private final AtomicInteger passed = new AtomicInteger();
    private final AtomicInteger skipped = new AtomicInteger();
    private boolean onlyPrintsArguments;

    private Main(String[] arguments) throws IOException {
        for (String argument : arguments) {
            if (argument.startsWith(MODE_OPTION)) {
                modes.add(Mode.named(argument.substring(MODE_OPTION.length())));
            } else if (argument.equals("--arguments")) {
                onlyPrintsArguments = true;
            } else {
                select(argument);
            }
        }
        if (modes.isEmpty()) modes.addAll(Mode.USUAL);
        if (tests.isEmpty()) {
            for (String folder : FOLDERS) tests.addAll(testsIn(folder));
        }
        tests.removeIf(test -> !test.appliesToThisJdk());
        if (!modes.contains(Mode.HOTSPOT)) {
            tests.removeIf(test -> modes.stream().noneMatch(test::runsIn));
        }
        if (tests.isEmpty()) {
            throw new Failure("None of those tests runs in " + modes + " on JDK " + Layout.RELEASE);
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try {
            System.exit(new Main(arguments).run() ? 0 : 1);
        } catch (Failure failure) {
            System.err.println(failure.getMessage());
            System.exit(1);
        }
    }

    private static List<Test> testsIn(String folder) throws IOException {
        Path path = Layout.TESTS.resolve(folder);
        List<Test> found = new ArrayList<>();
        // An earlier release lacks the folders that were added since.
        if (!Files.exists(path)) return found;
        try (Stream<Path> files = Files.list(path)) {
            for (Path file : files.sorted().toList()) {
                if (file.toString().endsWith(".java")) found.add(new ProgramTest(file));
                if (file.toString().endsWith(".sh")) found.add(new ScriptTest(file));
            }
        }
        return found;
    }

    /** Takes the name of a test or of a folder. */
    private void select(String name) throws IOException {
        int countBefore = tests.size();
        for (String folder : FOLDERS) {
            for (Test test : testsIn(folder)) {
                if (name.equals(folder) || name.equals(test.name)) tests.add(test);
            }
        }
        if (tests.size() == countBefore) throw new Failure("There is no test named " + name);
    }

    private boolean run() throws IOException, InterruptedException {
        if (onlyPrintsArguments) {
            for (Test test : tests) test.printArguments();
            return true;
        }
        ExecutorService pool =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        List<Callable<Object>> jobs =
                tests.stream().map(test -> Executors.callable(() -> report(test))).toList();
        pool.invokeAll(jobs);
        pool.shutdown();
        int failed = tests.size() - passed.get() - skipped.get();
        System.out.println(passed + " passed, " + skipped + " skipped, " + failed + " failed");
        return failed == 0;
    }

    private void report(Test test) {
        long start = System.nanoTime();
        try {
            new Comparison(test).check(modes);
            passed.incrementAndGet();
            System.out.printf("ok   %s (%.1f s)%n", test.name, (System.nanoTime() - start) / 1e9);
        } catch (Skip skip) {
            reportSkip(test, skip.getMessage());
        } catch (Failure failure) {
            System.out.println("FAIL " + test.name + ": " + failure.getMessage());
        } catch (IOException | InterruptedException | RuntimeException exception) {
            System.out.println("FAIL " + test.name + ": " + exception);
        }
    }

    private void reportSkip(Test test, String reason) {
        if (SKIPS_FAIL) {
            System.out.println("FAIL " + test.name + ": CI may skip no test, but " + reason);
        } else {
            skipped.incrementAndGet();
            System.out.println("skip " + test.name + ": " + reason);
        }
    }
}
