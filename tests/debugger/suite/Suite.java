package suite;

import harness.Client;
import harness.Places;
import harness.Scenario;
import harness.Skipped;
import harness.Vm;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Runs the scenarios whose names begin with one of its arguments, or all of them. */
public final class Suite {
    private static final int CASES_AT_ONCE = 2;
    private static final int RELEASE = Runtime.version().feature();
    private static final String TIMEOUT_OPTION = "--timeout=";
    private static final String COMPILING_OPTION = "--compile-after=";
    private static final boolean SKIPS_FAIL = "true".equals(System.getenv("CI"));

    private final List<String> prefixes = new ArrayList<>();
    private Vm tested = Vm.VITRO;
    private int timeoutSeconds = 180;
    private int passed;
    private int failed;
    private int skipped;

    private Suite(String[] arguments) {
        for (String argument : arguments) {
            if (argument.equals("--hotspot")) {
                tested = Vm.HOTSPOT;
            } else if (argument.startsWith(TIMEOUT_OPTION)) {
                timeoutSeconds = Integer.parseInt(argument.substring(TIMEOUT_OPTION.length()));
            } else if (argument.startsWith(COMPILING_OPTION)) {
                Vm.VITRO.addOption("-XX:CompileAfter=" + argument.substring(COMPILING_OPTION.length()));
            } else {
                prefixes.add(argument);
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        Suite suite = new Suite(arguments);
        suite.run();
        System.out.println(suite.passed + " passed, " + suite.skipped + " skipped, "
                + suite.failed + " failed");
        System.exit(suite.failed == 0 && suite.passed + suite.skipped > 0 ? 0 : 1);
    }

    private void run() throws Exception {
        Files.createDirectories(Case.TRANSCRIPTS);
        List<Callable<Void>> work = new ArrayList<>();
        for (Case test : allCases()) {
            if (isChosen(test)) {
                work.add(() -> {
                    runCase(test);
                    return null;
                });
            }
        }
        ExecutorService pool = Executors.newFixedThreadPool(CASES_AT_ONCE);
        List<Future<Void>> results = pool.invokeAll(work);
        pool.shutdown();
        for (Future<Void> result : results) {
            result.get();
        }
    }

    private boolean isChosen(Case test) {
        boolean isNamed = prefixes.isEmpty() || prefixes.stream().anyMatch(test.name()::startsWith);
        return isNamed && (tested == Vm.VITRO || test.isCompared());
    }

    private void runCase(Case test) throws IOException, InterruptedException {
        try {
            report(test.name(), test.problems(tested, timeoutSeconds));
        } catch (Skipped skip) {
            reportSkip(test.name(), skip.getMessage());
        }
    }

    private synchronized void reportSkip(String name, String reason) {
        if (SKIPS_FAIL) {
            report(name, List.of("CI may skip nothing, but " + reason));
        } else {
            skipped++;
            System.out.println("skip  " + name + ": " + reason);
        }
    }

    private synchronized void report(String name, List<String> problems) {
        if (problems.isEmpty()) {
            passed++;
            System.out.println("ok    " + name);
        } else {
            failed++;
            System.out.println("FAIL  " + name);
            problems.forEach(problem -> System.out.print(problem.indent(6)));
        }
    }

    private static List<Case> allCases() throws Exception {
        List<Case> cases = new ArrayList<>();
        for (Class<?> group : scenarioClasses()) {
            for (Method method : group.getMethods()) {
                Scenario scenario = method.getAnnotation(Scenario.class);
                if (scenario == null || RELEASE < scenario.since() || RELEASE > scenario.until()) {
                    continue;
                }
                cases.add(new Case(method, Client.JDK));
                if (scenario.eclipse()) {
                    cases.add(new Case(method, Client.ECLIPSE));
                }
            }
        }
        cases.sort(Comparator.comparing(Case::name));
        return cases;
    }

    /** Found by reading the sources, so that no list of them can fall out of date. */
    private static List<Class<?>> scenarioClasses() throws Exception {
        List<Class<?>> classes = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Places.SOURCES)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
                if (Files.readString(file).contains("\n    @Scenario")) {
                    String name = Places.SOURCES.relativize(file).toString();
                    classes.add(Class.forName(name.replace(".java", "").replace('/', '.')));
                }
            }
        }
        return classes;
    }
}
