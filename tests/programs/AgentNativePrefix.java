// manifest: Premain-Class: AgentNativePrefix
// manifest: Can-Set-Native-Method-Prefix: true
// options: -javaagent:${jar}
// classpath: /usr/share/java/asm.jar /usr/share/java/asm-commons.jar
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM8;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.Adler32;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Two transformers each rename native methods with a prefix, and wrap them. They still bind. */
public final class AgentNativePrefix implements ClassFileTransformer {
    /** Natives that a JNI library has, that may wait, and that the VM itself has. */
    private static final Set<String> WRAPPED = Set.of("java/util/zip/Adler32",
            "sun/nio/ch/FileDispatcherImpl", "sun/management/VMManagementImpl");

    private final String prefix;

    private AgentNativePrefix(String prefix) {
        this.prefix = prefix;
    }

    public static void premain(String options, Instrumentation agent) {
        for (String prefix : new String[] {"inner_", "outer$"}) {
            ClassFileTransformer transformer = new AgentNativePrefix(prefix);
            agent.addTransformer(transformer);
            agent.setNativeMethodPrefix(transformer, prefix);
        }
    }

    public static void main(String[] arguments) throws Exception {
        Adler32 sum = new Adler32();
        sum.update(42);
        System.out.println(sum.getValue() + " " + Arrays.stream(Adler32.class.getDeclaredMethods())
                .map(method -> method.getName()).filter(name -> name.endsWith("update"))
                .sorted().toList());
        System.out.println(ManagementFactory.getRuntimeMXBean().getStartTime() > 0);

        Pipe pipe = Pipe.open();
        Thread main = Thread.currentThread();
        new Thread(() -> Outcome.attempt("writing", () -> {
            while (!main.getStackTrace()[0].getMethodName().endsWith("read0")) Thread.yield();
            pipe.sink().write(ByteBuffer.allocate(3));
            main.join();
        })).start();
        System.out.println("read " + pipe.source().read(ByteBuffer.allocate(8)));
    }

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain,
            byte[] file) {
        if (name == null || !WRAPPED.contains(name)) return null;
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        // ASM refuses a class file that is newer than itself, as the JDK's own may be.
        byte[] older = ByteBuffer.wrap(file.clone()).putShort(6, (short) V17).array();
        new ClassReader(older).accept(new ClassVisitor(ASM8, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String method, String descriptor,
                    String generic, String[] thrown) {
                if ((access & ACC_NATIVE) == 0) {
                    return super.visitMethod(access, method, descriptor, generic, thrown);
                }
                wrap(writer, name, access & ~ACC_NATIVE, method, descriptor);
                super.visitMethod(access, prefix.concat(method), descriptor, generic, thrown);
                return null;
            }
        }, 0);
        return writer.toByteArray();
    }

    private void wrap(
            ClassWriter writer, String owner, int access, String name, String descriptor) {
        MethodVisitor method = writer.visitMethod(access, name, descriptor, null, null);
        GeneratorAdapter code = new GeneratorAdapter(method, access, name, descriptor);
        boolean isStatic = (access & ACC_STATIC) != 0;
        if (!isStatic) code.loadThis();
        code.loadArgs();
        code.visitMethodInsn(isStatic ? INVOKESTATIC : INVOKESPECIAL, owner, prefix.concat(name),
                descriptor, false);
        code.returnValue();
        code.endMethod();
    }
}
