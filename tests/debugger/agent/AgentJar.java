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

/** Packs {@link CaptureAgent} for -javaagent. */
public final class AgentJar {
    private AgentJar() {}

    public static Path build(Run run) throws IOException {
        Path directory = run.newDirectory();
        write(directory.resolve("storage.jar"), new Manifest(), CaptureStorage.class);
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.putValue("Premain-Class", CaptureAgent.class.getName());
        attributes.putValue("Boot-Class-Path", "storage.jar");
        attributes.putValue("Class-Path", Places.debianJar("asm").toString());
        attributes.putValue("Can-Redefine-Classes", "true");
        attributes.putValue("Can-Retransform-Classes", "true");
        return write(directory.resolve("debugger-agent.jar"), manifest, CaptureAgent.class);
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
