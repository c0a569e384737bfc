// classpath: /usr/share/java/asm.jar

import java.util.List;

/** What the verifier refuses and what it lets through, by inference and by type checking. */
public class Verification {
    static final String NEIGHBOURS = "public class p/Base, field protected shielded I,"
            + " method protected guard ()V, return, public class Other, public interface Face,"
            + " method public abstract act ()V\n";

    /** Each is the code of the instance method `int run(long, Object)` of a subclass of p/Base. */
    static final List<String> STRAIGHT = List.of(
            "fconst_1, ireturn",
            "aload 3, iconst_1, iadd, ireturn",
            "iconst_1, iadd, ireturn",
            "lload 1, lreturn",
            "fconst_0, freturn",
            "return",
            "aload 3, areturn",
            "iconst_1",
            "iload 3, ireturn",
            "iload 1, ireturn",
            "iload 2, ireturn",
            "iconst_0, istore 2, lload 1, l2i, ireturn",
            "lload 1, pop, ireturn",
            "lload 1, dup, ireturn",
            "iconst_1, lload 1, swap, ireturn",
            "iconst_1, iconst_1, l2i, ireturn",
            "lconst_0, lstore 2, aload 3, pop, iconst_0, ireturn",
            "new Other, invokevirtual java/lang/Object.hashCode ()I, ireturn",
            "new Other, athrow",
            "new Other, dup, invokespecial java/lang/Object.<init> ()V, iconst_0, ireturn",
            "make Other, invokespecial Other.<init> ()V, iconst_0, ireturn",
            "new Other, astore 3, aload 3, invokespecial Other.<init> ()V, aload 3,"
                    + " invokevirtual Other.hashCode ()I, ireturn",
            "aload 3, athrow",
            "aload 3, invokevirtual java/lang/String.length ()I, ireturn",
            "aload 3, invokeinterface Face.act ()V, iconst_0, ireturn",
            "make Other, putstatic T.missing LMissing;, iconst_0, ireturn",
            "aconst_null, putstatic T.missing LMissing;, iconst_0, ireturn",
            "aload 3, arraylength, ireturn",
            "iconst_1, newarray float, iconst_0, iaload, ireturn",
            "iconst_1, newarray boolean, iconst_0, baload, ireturn",
            "iconst_1, anewarray java/lang/String, putstatic T.all [Ljava/lang/Object;, iconst_0, ireturn",
            "iconst_1, newarray int, putstatic T.all [Ljava/lang/Object;, iconst_0, ireturn",
            "make p/Base, getfield p/Base.shielded I, ireturn",
            "make p/Base, invokevirtual p/Base.guard ()V, iconst_0, ireturn",
            "aload 0, getfield p/Base.shielded I, ireturn",
            "aload 3, invokevirtual java/lang/Object.clone ()Ljava/lang/Object;, pop, iconst_0, ireturn",
            "aload 0, invokespecial Other.hashCode ()I, ireturn",
            "aload 0, invokevirtual T.<init> ()V, iconst_0, ireturn",
            "iconst_1, multianewarray [I 2, arraylength, ireturn",
            "iconst_0, ifeq end, nop, end:, iconst_0, ireturn",
            "jsr sub, iconst_0, ireturn, sub:, astore 4, ret 4");

    static final List<String> CONSTRUCTORS = List.of(
            "return",
            "aload 0, invokespecial java/lang/Object.<init> ()V, return",
            "aload 0, invokevirtual T.hashCode ()I, pop, return",
            "aload 0, iconst_1, putfield T.own I, aload 0, invokespecial p/Base.<init> ()V, return",
            "aload 0, iconst_1, putfield p/Base.shielded I, aload 0, invokespecial p/Base.<init> ()V, return",
            "aload 0, getfield T.own I, pop, aload 0, invokespecial p/Base.<init> ()V, return",
            "aload 0, dup, invokespecial p/Base.<init> ()V, invokespecial p/Base.<init> ()V, return");

    /** Only inference can verify these, since they have no StackMapTable. */
    static final List<String> BRANCHING = List.of(
            "iconst_0, ifeq end, iconst_1, end:, iconst_0, ireturn",
            "iconst_0, ifeq other, iconst_1, goto end, other:, fconst_1, end:, ireturn",
            "iconst_0, ifeq end, iconst_1, istore 4, end:, iload 4, ireturn",
            "iconst_0, ifeq other, make T, goto end, other:, make p/Base, end:,"
                    + " putstatic T.base Lp/Base;, iconst_0, ireturn",
            "iconst_0, ifeq other, make T, goto end, other:, make Other, end:,"
                    + " putstatic T.base Lp/Base;, iconst_0, ireturn",
            "again:, iconst_0, goto again",
            "iconst_0, newarray int, invokestatic java/util/concurrent/Executors.callable"
                    + " (Ljava/lang/Runnable;)Ljava/util/concurrent/Callable;, pop, iconst_0, ireturn",
            "iconst_0, ireturn, fconst_0, iadd, areturn",
            "catch from to to java/lang/String, from:, iconst_0, ireturn, to:, iconst_0, ireturn",
            "catch from to to any, from:, iconst_0, istore 4, iconst_0, ireturn, to:, iload 4, ireturn",
            "sub:, jsr sub, iconst_0, ireturn",
            "jsr sub, iconst_0, ireturn, sub:, astore 4, jsr sub, ret 4",
            "jsr sub, ret 4, sub:, astore 4, ret 4",
            "jsr sub, aload 3, pop, iconst_0, ireturn, sub:, astore 4, iconst_0, istore 3, ret 4");

    public static void main(String[] args) {
        for (int version : new int[] {49, 61}) {
            STRAIGHT.forEach(code -> verify(version, "run (JLjava/lang/Object;)I", code));
            CONSTRUCTORS.forEach(code -> verify(version, "<init> ()V", code));
        }
        verify(50, "run ()V", "jsr sub, return, sub:, astore 4, ret 4");
        BRANCHING.forEach(code -> verify(49, "run (JLjava/lang/Object;)I", code));
        for (int offset : new int[] {-1, 2, 6, 300}) {
            branchTo(offset);
        }
    }

    static Assembled assemble(String method, String code) {
        return new Assembled("version 49, " + NEIGHBOURS
                + "public class T extends p/Base, field own I, method public " + method + ", " + code);
    }

    static void verify(int version, String method, String code) {
        Assembled loader = assemble(method, code);
        loader.files.get("T")[7] = (byte) version;
        link(version + " " + code, loader);
    }

    /** Changes a goto to lead out of the code, or into the middle of an instruction. */
    static void branchTo(int offset) {
        Assembled loader = assemble("run ()I", "goto end, end:, bipush 85, ireturn");
        byte[] file = loader.files.get("T");
        int at = file.length - 1;
        while (file[at] != 85) {
            at--;
        }
        file[at - 3] = (byte) (offset >> 8);
        file[at - 2] = (byte) offset;
        link("goto " + offset, loader);
    }

    static void link(String title, Assembled loader) {
        String outcome = Assembled.outcome(() -> Class.forName("T", true, loader));
        System.out.println(title + ": " + outcome.lines().findFirst().orElseThrow());
    }
}
