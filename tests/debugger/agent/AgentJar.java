package agent;

import harness.Places;
import harness.Run;
import harness.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Packs the agents for -javaagent. */
public final class AgentJar {
    private AgentJar() {}

    public static Path capturing(Run run) throws IOException {
        Path directory = run.newDirectory();
        write(directory.resolve("storage.jar"), new Manifest(), CaptureStorage.class);
        Manifest manifest = manifestOf(CaptureAgent.class);
        Attributes attributes = manifest.getMainAttributes();
        attributes.putValue("Boot-Class-Path", "storage.jar");
        attributes.putValue("Class-Path", Places.debianJar("asm").toString());
        attributes.putValue("Can-Redefine-Classes", "true");
        attributes.putValue("Can-Retransform-Classes", "true");
        return write(directory.resolve("debugger-agent.jar"), manifest, CaptureAgent.class);
    }

    public static Path monitoring(Run run) throws IOException {
        Path jar = run.newDirectory().resolve("idea_rt.jar");
        return write(jar, manifestOf(MonitorAgent.class), MonitorAgent.class);
    }

    private static Manifest manifestOf(Class<?> agent) {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", agent.getName());
        return manifest;
    }

    private static Path write(Path path, Manifest manifest, Class<?> host) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(path), manifest)) {
            for (Class<?> member : host.getNestMembers()) {
                jar.putNextEntry(new JarEntry(Sources.internalName(member) + ".class"));
                jar.write(Sources.classFile(member));
            }
        }
        return path;
    }
}
