package copy4;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A test's file, and the directives in its comments. docs/testing.md lists them. */
abstract class Test {
    private static final Pattern DIRECTIVE = Pattern.compile("(?://|#) ([a-z]+):(?: (.*))?");
    private static final List<String> DIRECTIVE_NAMES = List.of("options", "run", "status", "input",
            "environment", "preload", "classpath", "javac", "manifest", "wrapper", "also", "skip",
            "timeout", "needs", "jdk");
    private static final int DEFAULT_TIMEOUT_SECONDS = 120;

    final Path source;
    final String name;
    /** Holds all that is made for this test on this JDK. */
    final Path folder;

    private final Map<String, List<String>> directives = new HashMap<>();

    /** The options for the VM and the arguments for the program, in one of a test's runs. */
    record Run(List<String> options, List<String> arguments) {}

    Test(Path source) throws IOException {
        this.source = source;
        name = source.getFileName().toString().replaceFirst("\\.\\w+$", "");
        folder = Layout.BUILD.resolve("tests").resolve(group() + "-" + Layout.RELEASE)
                .resolve(name);
        for (String line : Files.readAllLines(source)) {
            Matcher directive = DIRECTIVE.matcher(line);
            if (!directive.matches()) continue;
            if (!DIRECTIVE_NAMES.contains(directive.group(1))) {
                throw new IOException(source + " has an unknown directive: " + line);
            }
            String value = directive.group(2) == null ? "" : directive.group(2);
            directives.computeIfAbsent(directive.group(1), key -> new ArrayList<>()).add(value);
        }
    }

    abstract void prepare() throws IOException;

    abstract boolean runsIn(Mode mode);

    /** What to start for `run` on the VM at `vm`, which is given `modeOptions` too. */
    abstract ProcessBuilder command(Path vm, List<String> modeOptions, Run run);

    /** Whether this outcome is the test's way of saying that it cannot run here. */
    abstract boolean isSkip(Outcome outcome);

    /** Skips the test unless every path in its `needs` directives exists. */
    final void checkNeeds() {
        for (String path : words("needs")) {
            if (!Files.exists(Path.of(path))) throw new Skip(path + " is not installed");
        }
    }

    final String group() {
        return source.getParent().getFileName().toString();
    }

    final Path classes() {
        return folder.resolve("classes");
    }

    final Path jar() {
        return folder.resolve(name + ".jar");
    }

    private String expand(String text) {
        return text.replace("${classes}", classes().toString())
                .replace("${jar}", jar().toString())
                .replace("${native}", Layout.NATIVE_LIBRARIES.toString())
                .replace("${tools}", Layout.TOOLS.toString())
                .replace("${release}", String.valueOf(Layout.RELEASE))
                .replace("${tests}", Layout.TESTS.toString());
    }

    private List<String> unexpanded(String directive) {
        return directives.getOrDefault(directive, List.of());
    }

    final List<String> lines(String directive) {
        return unexpanded(directive).stream().map(this::expand).toList();
    }

    final List<String> words(String directive) {
        return split(String.join(" ", unexpanded(directive)));
    }

    /** Expands last, so that a path with a space in it stays one word. */
    private List<String> split(String text) {
        if (text.isBlank()) return List.of();
        return Stream.of(text.strip().split("\\s+")).map(this::expand).toList();
    }

    private int number(String directive, int otherwise) {
        return words(directive).stream().findFirst().map(Integer::parseInt).orElse(otherwise);
    }

    /** False for a test of something that the JDK in use does not have. */
    final boolean appliesToThisJdk() {
        return words("jdk").isEmpty() || words("jdk").contains(String.valueOf(Layout.RELEASE));
    }

    final int status() {
        return number("status", 0);
    }

    final int timeoutSeconds() {
        return Layout.SLOWNESS * number("timeout", DEFAULT_TIMEOUT_SECONDS);
    }

    /** If this file exists, it stands in for HotSpot. */
    final Path expectedOutput() {
        return source.resolveSibling(name + ".expected");
    }

    final List<Run> runs() {
        List<Run> runs = new ArrayList<>();
        for (String line : directives.getOrDefault("run", List.of(""))) {
            List<String> words = split(line);
            int separator = words.contains("--") ? words.indexOf("--") : words.size();
            List<String> options = new ArrayList<>(words("options"));
            options.addAll(words.subList(0, separator));
            runs.add(new Run(options, words.stream().skip(separator + 1).toList()));
        }
        return runs;
    }

    final void printArguments() throws IOException {
        prepare();
        for (Run run : runs()) {
            List<String> command = command(Layout.VITRO, List.of(), run).command();
            System.out.println(String.join(" ", command.subList(1, command.size())));
        }
    }
}
