// classpath: /usr/share/java/asm.jar
// skip: exact

import java.nio.charset.StandardCharsets;
import java.util.concurrent.Callable;

/** 50,000 classes, in one loader and in many, and one class with as many members as fit. */
public class ManyClasses {
    private static final int MEMBERS = 10_000;

    private static long defineAll(int count, int classesPerLoader) throws Exception {
        byte[] file = Assembler.assemble("""
                public class C00000 implements java/util/concurrent/Callable
                method public call ()Ljava/lang/Object;, ldc LC00000;, areturn""").get("C00000");
        int digits = new String(file, StandardCharsets.ISO_8859_1).indexOf("C00000") + 1;
        Assembled loader = null;
        long sum = 0;
        for (int i = 0; i < count; i++) {
            if (i % classesPerLoader == 0) {
                loader = new Assembled("");
            }
            for (int place = 4, rest = i; place >= 0; place--, rest /= 10) {
                file[digits + place] = (byte) ('0' + rest % 10);
            }
            Callable<?> instance =
                    (Callable<?>) loader.define(null, file).getConstructor().newInstance();
            sum += ((Class<?>) instance.call()).getName().hashCode();
        }
        return sum;
    }

    private static Object useManyMembers() throws Exception {
        StringBuilder source = new StringBuilder("version 50, public class Wide\n");
        StringBuilder calls = new StringBuilder("method public static run ()I, iconst_0");
        for (int i = 0; i < MEMBERS; i++) {
            source.append("field static final m" + i + " I " + i % 100 + ", method static m" + i
                    + " ()I, getstatic Wide.m" + i + " I, ireturn\n");
            calls.append(", invokestatic Wide.m" + i + " ()I, iadd");
        }
        return new Assembled(source + "" + calls + ", ireturn").call("Wide", "run");
    }

    /** With a count, it only defines that many classes. */
    public static void main(String[] arguments) throws Exception {
        int count = arguments.length == 0 ? 50_000 : Integer.parseInt(arguments[0]);
        System.out.println(defineAll(count / 2, count));
        System.out.println(defineAll(count / 2, 10));
        if (arguments.length == 0) System.out.println(useManyMembers());
    }
}
