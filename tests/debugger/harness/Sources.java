package harness;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** The source and class files of the programs that the scenarios debug. */
public final class Sources {
    private Sources() {}

    /** The number of the line that ends in the comment "// @label". */
    public static int line(Class<?> target, String label) throws IOException {
        List<String> lines = Files.readAllLines(file(target));
        for (int index = 0; index < lines.size(); index++) {
            if (lines.get(index).endsWith("// @" + label)) {
                return index + 1;
            }
        }
        throw new IllegalArgumentException("no line of " + file(target) + " is marked " + label);
    }

    public static byte[] classFile(Class<?> target) throws IOException {
        try (InputStream file = target.getResourceAsStream("/" + internalName(target) + ".class")) {
            return file.readAllBytes();
        }
    }

    /** The class file that results from replacing pieces of the source: old, new, old, new... */
    public static byte[] edited(Run run, Class<?> target, String... edits) throws IOException {
        String text = Files.readString(file(target));
        for (int index = 0; index < edits.length; index += 2) {
            if (!text.contains(edits[index])) {
                throw new IllegalArgumentException(file(target) + " lacks " + edits[index]);
            }
            text = text.replace(edits[index], edits[index + 1]);
        }
        Path source = run.newDirectory().resolve(file(target).getFileName());
        Files.writeString(source, text);
        return Files.readAllBytes(
                compile(run, source, "-g").resolve(internalName(target) + ".class"));
    }

    /** Compiles one file against the suite's class path, and returns the directory of classes. */
    public static Path compile(Run run, Path source, String... options) throws IOException {
        Path classes = run.newDirectory();
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-proc:none", "-d", classes.toString(), source.toString()));
        String[] commandLine = arguments.toArray(String[]::new);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, commandLine) != 0) {
            throw new IllegalArgumentException(source + " does not compile");
        }
        return classes;
    }

    public static Path file(Class<?> target) {
        return Places.SOURCES.resolve(internalName(target.getNestHost()) + ".java");
    }

    public static String internalName(Class<?> target) {
        return target.getName().replace('.', '/');
    }
}
