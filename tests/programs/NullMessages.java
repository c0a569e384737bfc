// classpath: /usr/share/java/asm.jar
// run: --
// run: -XX:-ShowCodeDetailsInExceptionMessages --

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Function;

/** What a NullPointerException says has failed, and where it says that the null came from. */
public class NullMessages {
    static NullMessages shared;
    static int position = 1;
    NullMessages next;
    NullMessages[] row;
    long wide;
    String 名字;

    static <T> T nothing() {
        return null;
    }

    static int one(String text, Object[] objects, StringBuilder builder, long[][] grid, List<?> list) {
        return 1;
    }

    public static void main(String[] args) {
        arrays(null, null, null, null, null, null, null, null, null);
        new NullMessages().actions(null);
        new NullMessages().causes(args.length);
        withoutMessage();
        withoutNames();
        dynamicSources();
    }

    static void arrays(int[] i, long[] l, float[] f, double[] d, Object[] o, byte[] b, boolean[] z,
            char[] c, short[] s) {
        List<Outcome.Query> uses = List.of(() -> i[0], () -> l[0], () -> f[0], () -> d[0],
                () -> o[0], () -> b[0], () -> z[0], () -> c[0], () -> s[0], () -> i[0] = 1,
                () -> l[0] = 1, () -> f[0] = 1, () -> d[0] = 1, () -> o[0] = "", () -> b[0] = 1,
                () -> z[0] = true, () -> c[0] = 1, () -> s[0] = 1, () -> i.length, () -> l[1]++,
                () -> i.clone());
        uses.forEach(use -> Outcome.show("array", use));
    }

    private void secret(double first, Object second) {}

    void actions(NullMessages none) {
        Outcome.show("read", () -> none.wide);
        Outcome.show("assign a long", () -> none.wide = 1);
        Outcome.show("assign", () -> none.next = this);
        Outcome.attempt("private", () -> none.secret(1, "two"));
        Outcome.show("interface", () -> NullMessages.<List<String>>nothing().get(0));
        Outcome.show("unbox", () -> NullMessages.<Integer>nothing() + 1);
        Outcome.show("handle", () -> (int) NullMessages.<MethodHandle>nothing().invokeExact(1L, ""));
        Outcome.attempt("throw", () -> {
            throw NullMessages.<Error>nothing();
        });
        Outcome.attempt("lock", () -> {
            synchronized (none) {
                position++;
            }
        });
    }

    void causes(int zero) {
        NullMessages[][] grid = new NullMessages[300][2];
        int[] indexes = {0, 1};
        NullMessages chain = new NullMessages();
        for (int i = 0; i < 6; i++) {
            NullMessages first = new NullMessages();
            first.next = chain;
            chain = first;
        }
        NullMessages head = chain;
        Outcome.show("own field", () -> 名字.length());
        Outcome.show("static", () -> shared.next);
        Outcome.show("constants", () -> grid[100][1].next);
        Outcome.show("short constant", () -> grid[299][zero].next);
        Outcome.show("index from an array", () -> grid[indexes[indexes[1]]][position].next);
        Outcome.show("index from a call", () -> grid[0][one("", null, null, null, null)].next);
        Outcome.show("computed index", () -> grid[zero + 1][0].next);
        Outcome.show("long chain", () -> head.next.next.next.next.next.next.next.next);
        Outcome.show("chain to an element", () -> head.next.next.next.next.next.row[0]);
        Outcome.show("field of a new object", () -> new NullMessages().next.next);
        Outcome.show("element of a new array", () -> (new String[1])[0].length());
        Outcome.show("field of a result", () -> List.of(head).get(0).row.length);
        Outcome.show("either", () -> (zero == 0 ? next : shared).next);
        Outcome.show("literal", () -> ((String) null).length());
        Outcome.show("assigned", () -> (next = shared).next);
    }

    static void withoutMessage() {
        Function<String, Integer> length = String::length;
        Outcome.show("made", () -> new NullPointerException().getMessage());
        Outcome.show("own message", () -> new NullPointerException("own").getMessage());
        Outcome.show("reflected", () -> NullPointerException.class.getConstructor().newInstance());
        Outcome.show("hidden frame", () -> length.apply(null));
        Outcome.attempt("native", () -> System.arraycopy(null, 0, null, 0, 0));
        Outcome.show("filled in again", () -> {
            try {
                return shared.next;
            } catch (NullPointerException thrown) {
                return thrown.fillInStackTrace();
            }
        });
    }

    public static CallSite link(MethodHandles.Lookup lookup, String name, MethodType type) {
        return new ConstantCallSite(MethodHandles.empty(type));
    }

    static void dynamicSources() {
        String parameters = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";
        Assembled.run("constant", "", "()I", "ldc dynamic:[I:invokestatic:"
                + "java/lang/invoke/ConstantBootstraps.nullConstant:" + parameters
                + "Ljava/lang/Class;)Ljava/lang/Object;, arraylength, ireturn");
        Assembled.run("call site", "", "()I", "invokedynamic make ()[I invokestatic:NullMessages.link:"
                + parameters + "Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/CallSite;,"
                + " arraylength, ireturn");
    }

    static void withoutNames() {
        String call = "make A, lconst_0, aconst_null, invokevirtual A.m (J[I)I, ireturn";
        for (String body : List.of(
                "aload 3, arraylength",
                "aconst_null, astore 3, aload 3, arraylength",
                "aconst_null, astore 70, aload 70, arraylength",
                "aload 0, getfield A.f [I, arraylength",
                "aload 0, astore 0, aload 0, getfield A.f [I, arraylength",
                "aload 3, iconst_0, swap, dup_x1, pop, pop, arraylength",
                "aload 3, monitorexit, iconst_0",
                "iconst_0, ifeq use, aconst_null, astore 3, use:, aload 3, arraylength",
                "iconst_1, ifeq use, aconst_null, astore 3, use:, aload 3, arraylength",
                "iconst_0, ifeq skip, aconst_null, astore 3, goto use, skip:, nop, use:, aload 3,"
                        + " arraylength",
                "again:, aload 3, arraylength, pop, aconst_null, astore 3, goto again",
                "aload 3, checkcast [I, arraylength",
                "goto later, use:, arraylength, ireturn, later:, aload 3, goto use",
                "catch try end end any, try:, aconst_null, astore 3, aconst_null, athrow, end:, pop,"
                        + " aload 3, arraylength",
                "jsr sub, aload 3, arraylength, ireturn, sub:, astore 4, ret 4",
                "jsr sub, iconst_0, ireturn, sub:, astore 4, aload 3, arraylength, pop, ret 4")) {
            Assembled.run(body, "version 49, public class A, field f [I, method public m (J[I)I, "
                    + body + ", ireturn", "()I", call);
        }
    }
}
