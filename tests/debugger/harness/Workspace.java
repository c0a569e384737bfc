package harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The class path of a program whose source is edited and compiled again while it runs. */
public final class Workspace {
    private final Run run;
    private final Class<?> target;
    private final Path classes;

    public Workspace(Run run, Class<?> target) throws IOException {
        this.run = run;
        this.target = target;
        classes = run.newDirectory();
        compile(Files.readString(Sources.file(target)));
    }

    public Launch launch() {
        return Launch.of(run, target).classPath(classes.toString());
    }

    /** Returns the class files that have changed, by the names of their classes. */
    public Map<String, Path> compile(String source) throws IOException {
        Path file = run.newDirectory().resolve(target.getSimpleName() + ".java");
        Path made = Sources.compile(run, Files.writeString(file, source), "-g");
        Map<String, Path> changed = new LinkedHashMap<>();
        try (Stream<Path> files = Files.walk(made)) {
            for (Path fresh : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = made.relativize(fresh).toString();
                Path old = classes.resolve(name);
                if (Files.exists(old) && Files.mismatch(old, fresh) >= 0) {
                    changed.put(name.replace(".class", "").replace('/', '.'), old);
                }
                Files.createDirectories(old.getParent());
                Files.copy(fresh, old, StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return changed;
    }
}
