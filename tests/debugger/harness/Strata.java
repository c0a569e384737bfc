package harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Gives a class the source debug extension that Kotlin's compiler or a JSP engine would. */
public final class Strata {
    /** Lines 1 to 200 of the Java source stand for lines 1001 to 1200 of a template. */
    public static final String MAP = """
            SMAP
            Generated.java
            Template
            *S Template
            *F
            + 1 página.tpl
            views/página.tpl
            *L
            1001#1,200:1
            *E
            """;

    private Strata() {}

    /** Launches the target with {@link #MAP} in its class file. */
    public static Launch launch(Run run, Class<?> target) throws IOException {
        return launch(run, target, MAP);
    }

    public static Launch launch(Run run, Class<?> target, String map) throws IOException {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(Sources.classFile(target)).accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public void visitSource(String source, String extension) {
                super.visitSource(source, map);
            }
        }, 0);
        Path classes = run.newDirectory();
        Path file = classes.resolve(Sources.internalName(target) + ".class");
        Files.createDirectories(file.getParent());
        Files.write(file, writer.toByteArray());
        return Launch.of(run, target).classPath(classes + ":" + Places.CLASSES);
    }
}
