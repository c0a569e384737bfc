package copy5;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A Java program in one file. It may use the classes in the support folder beside it. */
final class ProgramTest extends Test {
    /** The last one lets a test use sun.misc.Unsafe without a warning. */
    private static final List<String> COMPILER_OPTIONS =
            List.of("-g", "-encoding", "UTF-8", "-proc:none", "-Xlint:all,-path,-auxiliaryclass",
                    "-Werror", "-XDignore.symbol.file");

    /** The tests are written for JDK 17 too, so they use what later releases warn against. */
    private static final Map<Integer, String> LATER_WARNINGS_OFF = Map.of(
            21, "-Xlint:-deprecation,-removal,-this-escape,-lossy-conversions",
            25, "-Xlint:-deprecation,-removal,-this-escape,-lossy-conversions,-restricted");

    ProgramTest(Path source) throws IOException {
        super(source);
    }

    private Path support() {
        return source.resolveSibling("support");
    }

    private String classPath() {
        List<String> entries = new ArrayList<>(List.of(classes().toString()));
        entries.addAll(words("classpath"));
        return String.join(":", entries);
    }

    @Override
    void prepare() throws IOException {
        Path stamp = folder.resolve("compiled");
        if (isNewerThanSources(stamp)) return;
        Layout.makeEmpty(folder);
        compile();
        if (!lines("manifest").isEmpty()) makeJar();
        Files.createFile(stamp);
    }

    private boolean isNewerThanSources(Path stamp) throws IOException {
        long made = stamp.toFile().lastModified();
        try (Stream<Path> helpers = Files.exists(support()) ? Files.walk(support()) : Stream.of()) {
            return Stream.concat(Stream.of(source), helpers)
                    .allMatch(file -> file.toFile().lastModified() < made);
        }
    }

    private void compile() {
        List<String> arguments = new ArrayList<>(COMPILER_OPTIONS);
        if (LATER_WARNINGS_OFF.containsKey(Layout.RELEASE)) {
            arguments.add(LATER_WARNINGS_OFF.get(Layout.RELEASE));
        }
        arguments.addAll(List.of("-d", classes().toString(), "-cp", classPath()));
        arguments.addAll(List.of("-sourcepath", support().toString()));
        arguments.addAll(words("javac"));
        arguments.add(source.toString());
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, messages, messages, arguments.toArray(String[]::new));
        if (status != 0) throw new Failure("it does not compile\n" + messages);
    }

    private void makeJar() throws IOException {
        Path manifest = Files.write(folder.resolve("manifest"), lines("manifest"));
        int status = java.util.spi.ToolProvider.findFirst("jar").orElseThrow()
                .run(System.out, System.err, "--create", "--file=" + jar(),
                        "--manifest=" + manifest, "-C", classes().toString(), ".");
        if (status != 0) throw new Failure("its jar could not be made");
    }

    @Override
    boolean runsIn(Mode mode) {
        // An application runs long enough to be compiled in the usual way.
        boolean hurries = mode == Mode.COMPILED || mode == Mode.DISCARDING;
        if (hurries && source.getParent().endsWith("applications")) return false;
        if (mode == Mode.UPGRADE || mode == Mode.DISCARDING) return runsIn(Mode.REPLAY);
        if (words("skip").contains(mode.toString())) return false;
        return mode != Mode.STRESS || words("also").contains(mode.toString());
    }

    @Override
    boolean isSkip(Outcome outcome) {
        return false;
    }

    @Override
    ProcessBuilder command(Path vm, List<String> modeOptions, Run run) {
        List<String> command = new ArrayList<>(words("wrapper"));
        command.add(vm.toString());
        command.addAll(modeOptions);
        if (group().equals("programs")) {
            command.add("-Djava.library.path=" + Layout.NATIVE_LIBRARIES);
        }
        command.addAll(run.options());
        command.addAll(List.of("-cp", classPath(), name));
        command.addAll(run.arguments());
        return new ProcessBuilder(command);
    }
}
