package agent;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Asks of the VM what IntelliJ's debug agent does: it retransforms two boot classes that are
 * loaded, and patches two more as they load. Their constructors then call {@link CaptureStorage}.
 */
public final class CaptureAgent implements ClassFileTransformer {
    public static final List<String> PATCHED = List.of(
            "java/lang/Throwable",
            "java/io/FileOutputStream",
            "java/util/concurrent/FutureTask",
            "java/util/concurrent/CompletableFuture$AsyncSupply");

    private static final int MAJOR_VERSION_LOW_BYTE = 7;

    private static Instrumentation instrumentation;

    private CaptureAgent() {}

    public static void premain(String options, Instrumentation given)
            throws UnmodifiableClassException {
        instrumentation = given;
        instrumentation.addTransformer(new CaptureAgent(), true);
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (PATCHED.contains(loaded.getName().replace('.', '/'))) {
                retransform(loaded);
            }
        }
        System.out.println("agent " + options + ", storage in loader "
                + CaptureStorage.class.getClassLoader());
    }

    public static void retransform(Class<?> type) throws UnmodifiableClassException {
        instrumentation.retransformClasses(type);
    }

    @Override
    public byte[] transform(
            ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
        if (name == null || !PATCHED.contains(name)) {
            return null;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        // ASM refuses a class file that is newer than itself, though it can read this one.
        byte[] older = bytes.clone();
        older[MAJOR_VERSION_LOW_BYTE] = Opcodes.V17;
        new ClassReader(older).accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String method, String type, String generic, String[] thrown) {
                MethodVisitor next = super.visitMethod(access, method, type, generic, thrown);
                return method.equals("<init>") ? new CaptureCall(next, name) : next;
            }
        }, 0);
        return writer.toByteArray();
    }

    private static final class CaptureCall extends MethodVisitor {
        private final String className;

        CaptureCall(MethodVisitor next, String className) {
            super(Opcodes.ASM9, next);
            this.className = className;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitLdcInsn(className);
            visitMethodInsn(Opcodes.INVOKESTATIC, "agent/CaptureStorage", "capture",
                    "(Ljava/lang/String;)V", false);
        }
    }
}
