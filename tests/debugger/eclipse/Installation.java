package eclipse;

import harness.Places;
import harness.Run;
import harness.Skipped;
import harness.Vm;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;

/** An Eclipse without a window: the Java debugger's plug-ins out of jdtls, and the console. */
final class Installation {
    private static final Path SOURCES = Places.SOURCES.resolve("eclipse");
    private static final List<String> STARTED_PLUGINS = List.of(
            "org.apache.felix.scr", "org.eclipse.equinox.common", "org.eclipse.core.runtime");
    private static final List<String> OTHER_PLUGINS = List.of(
            "com.sun.jna", "com.sun.jna.platform",
            "org.eclipse.compare.core", "org.eclipse.core.commands", "org.eclipse.core.contenttype",
            "org.eclipse.core.expressions", "org.eclipse.core.filesystem", "org.eclipse.core.jobs",
            "org.eclipse.core.resources", "org.eclipse.core.variables", "org.eclipse.debug.core",
            "org.eclipse.equinox.app", "org.eclipse.equinox.preferences",
            "org.eclipse.equinox.registry", "org.eclipse.jdt.core",
            "org.eclipse.jdt.core.compiler.batch", "org.eclipse.jdt.debug",
            "org.eclipse.jdt.launching", "org.eclipse.text", "org.osgi.service.component",
            "org.osgi.service.prefs", "org.osgi.util.function", "org.osgi.util.promise");

    private final Path plugins;
    private final Path home;

    /** Compiles the console in a folder that lasts as long as the run. */
    Installation(Run run) throws IOException, Skipped {
        String name = Files.readString(SOURCES.resolve("conda-package")).strip();
        Path prefix = Path.of(System.getenv("VITRO_TOOLS"), name.replace('=', '-'));
        if (!Files.exists(Path.of(prefix + ".installed"))) {
            throw new Skipped("conda-forge's " + name + " is not installed");
        }
        plugins = prefix.resolve("libexec/jdtls/plugins");
        home = run.newDirectory();
        buildConsole();
    }

    List<String> command() throws IOException {
        List<String> bundles = new ArrayList<>();
        for (String name : STARTED_PLUGINS) {
            bundles.add("reference:file:" + plugin(name) + "@start");
        }
        for (String name : OTHER_PLUGINS) {
            bundles.add("reference:file:" + plugin(name));
        }
        bundles.add("reference:file:" + home.resolve("console"));
        // Eclipse waits 3 s for a reply, which is too little for a VM that stops to compile everything.
        boolean isPatient = Vm.VITRO.command().stream().anyMatch(word -> word.contains("CompileAfter"));
        return List.of(Places.jdkTool("java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
                "-Dpatient=" + isPatient,
                "-Duser.home=" + home, "-Dosgi.bundles=" + String.join(",", bundles),
                "-Declipse.application=console.application",
                "-jar", plugin("org.eclipse.osgi").toString(), "-consoleLog",
                "-configuration", home.resolve("configuration").toString(),
                "-data", home.resolve("workspace").toString(),
                Places.CLASSES.toString(), Places.SOURCES.toString(),
                Places.EXAMPLE_CLASSES.toString(), Places.EXAMPLE_SOURCES.toString());
    }

    private void buildConsole() throws IOException {
        Path sources = SOURCES.resolve("bundle");
        Path bundle = home.resolve("console");
        Files.createDirectories(bundle.resolve("META-INF"));
        for (String file : List.of("plugin.xml", "META-INF/MANIFEST.MF")) {
            Files.copy(sources.resolve(file), bundle.resolve(file));
        }
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null,
                "-proc:none", "-Xlint:all,-path,-classfile", "-Werror", "-cp", classPath(),
                "-sourcepath", sources.toString(), "-d", bundle.toString(),
                sources.resolve("console/Console.java").toString());
        if (status != 0) {
            throw new IllegalStateException(sources + " does not compile");
        }
    }

    private String classPath() throws IOException {
        // The debug model's classes are in a jar inside its plug-in, where javac does not look.
        Path model = home.resolve("jdimodel.jar");
        try (FileSystem jar = FileSystems.newFileSystem(plugin("org.eclipse.jdt.debug"))) {
            Files.copy(jar.getPath("jdimodel.jar"), model);
        }
        List<Path> jars = new ArrayList<>(List.of(model, plugin("org.eclipse.osgi")));
        for (List<String> names : List.of(STARTED_PLUGINS, OTHER_PLUGINS)) {
            for (String name : names) {
                jars.add(plugin(name));
            }
        }
        return jars.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private Path plugin(String name) throws IOException {
        try (var versions = Files.newDirectoryStream(plugins, name + "_*.jar")) {
            return versions.iterator().next();
        }
    }
}
