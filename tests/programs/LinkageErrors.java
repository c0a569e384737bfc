// classpath: /usr/share/java/asm.jar

/** Each way in which deriving a class or resolving a reference can fail, with its message. */
public class LinkageErrors {
    private static final String BOOTSTRAP = "(Ljava/lang/invoke/MethodHandles$Lookup;"
            + "Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/Object;";

    private static void attempt(String title, String classes, String code) {
        Assembled.run(title, classes, "()V", code + ", return");
    }

    private static void derive(String title, String classes) {
        attempt(title, classes, "ldc LA;, pop");
    }

    private static void supertypes() {
        derive("missing class", "");
        derive("missing superclass", "class A extends Gone");
        derive("missing interface", "class A implements Gone");
        derive("circular classes", "class A extends B, class B extends A");
        derive("own superclass", "class A extends A");
        derive("circular interfaces", "interface A implements B, interface B implements A");
        derive("final superclass", "final class B, class A extends B");
        derive("interface as superclass", "interface B, class A extends B");
        derive("class as interface", "class B, class A implements B");
        derive("hidden superclass", "class p/B, class A extends p/B");
        derive("hidden abstract superclass", "abstract class p/B, class A extends p/B");
        derive("hidden interface", "interface p/B, class A implements p/B");
        derive("unexported superclass", "class A extends sun/nio/ch/IOUtil");
        derive("unexported interface", "class A implements sun/nio/ch/Interruptible");
        derive("magic superclass", "class A extends jdk/internal/reflect/MagicAccessorImpl");
        derive("sealed class", "class B, permits C, class A extends B");
        derive("sealed interface", "interface B, permits C, class A implements B");
        derive("extending a sealed interface", "interface B, permits C, interface A implements B");
        derive("permitted", "class B, permits A, class A extends B");
        derive("permitted from another package",
                "public class p/B, permits A, class A extends p/B");
        derive("sealed before its time", "version 59, class B, permits C, class A extends B");
        String overrider =
                "class A extends p/B, method public m ()V, return, public class p/B, method ";
        derive("final method", overrider + "protected final m ()V, return");
        derive("final method of another package", overrider + "final m ()V, return");
        derive("private final method", overrider + "private final m ()V, return");
    }

    private static void classes() {
        attempt("inaccessible class", "class p/A", "make p/A");
        attempt("inaccessible element", "class p/A", "aconst_null, checkcast [[Lp/A;, ldc [[Lp/A;");
        attempt("missing element", "", "iconst_0, anewarray [LGone;");
        attempt("unexported class", "", "ldc Ljdk/internal/misc/VM;");
        attempt("abstract class", "abstract class A", "new A");
        attempt("interface", "interface A", "new A");
        attempt("null is never resolved", "",
                "aconst_null, instanceof Gone, aconst_null, checkcast Gone");
    }

    private static void fields() {
        String holder = """
                public class p/A, field private static secret I, field static local I
                field protected static shared I, field public static open I, field public own I
                field public static final fixed I, public class p/B extends p/A""";
        attempt("no field", holder, "getstatic p/B.gone I");
        attempt("field of another type", holder, "getstatic p/B.open J");
        attempt("private field", holder, "getstatic p/B.secret I");
        attempt("package field", holder, "getstatic p/B.local I");
        attempt("protected field", holder, "getstatic p/B.shared I");
        attempt("not static", holder, "getstatic p/B.own I");
        attempt("static", holder, "make p/B, getfield p/B.open I");
        attempt("another's final field", holder, "iconst_0, putstatic p/B.fixed I");
        attempt("field of the JDK", "", "ldc 'text, getfield java/lang/String.hash I");
        for (int version : new int[] {52, 53}) {
            String own = "version " + version + """
                    , class A, field static final s I, field final i I
                    method static s ()V, iconst_0, putstatic A.s I, return
                    method i ()V, aload 0, iconst_0, putfield A.i I, return""";
            attempt("own static final field in " + version, own, "invokestatic A.s ()V");
            attempt("own final field in " + version, own, "make A, invokevirtual A.i ()V");
        }
    }

    private static void methods() {
        String holder = """
                public abstract class p/A implements p/I, method private secret ()V, return
                method protected abstract shared ()V, method public static s ()V, return
                method public i ()V, return, method public abstract a ([[IJ)Ljava/lang/String;
                public class p/B extends p/A, public interface p/I, method public abstract m ()V
                method public static t ()V, return, method private own ()V, return""";
        attempt("no method", holder, "aconst_null, invokestatic p/B.gone ([Ljava/util/Map;)[Z");
        attempt("no interface method", holder, "make p/B, invokeinterface p/I.gone ()V");
        attempt("private method", holder, "make p/B, invokevirtual p/B.secret ()V");
        attempt("protected method", holder, "make p/B, invokevirtual p/B.shared ()V");
        attempt("private interface method", holder, "make p/B, invokeinterface p/I.own ()V");
        attempt("static as virtual", holder, "make p/B, invokevirtual p/B.s ()V");
        attempt("static as interface", holder, "make p/B, invokeinterface p/I.t ()V");
        attempt("virtual as static", holder, "invokestatic p/B.i ()V");
        attempt("interface's static, inherited", holder, "invokestatic p/B.t ()V");
        attempt("interface as class", holder, "make p/B, invokevirtual p/I.m ()V");
        attempt("class as interface", holder, "make p/B, invokeinterface p/B.i ()V");
        attempt("static of interface as class", holder, "invokestatic p/I.t ()V");
        attempt("static of class as interface", holder, "invokestatic p/B.s ()V interface");
        attempt("abstract", holder,
                "make p/B, aconst_null, lconst_0, invokevirtual p/B.a ([[IJ)Ljava/lang/String;");
        attempt("unimplemented", holder, "make p/B, invokeinterface p/I.m ()V");
        attempt("unimplemented, by its class", holder, "make p/B, invokevirtual p/A.m ()V");
        attempt("not an implementer", holder, "ldc 'text, invokeinterface p/I.m ()V");
        attempt("Object's, through an interface", holder,
                "make p/B, invokeinterface p/I.hashCode ()I");
        attempt("clone, through an interface", holder,
                "make p/B, invokeinterface p/I.clone ()Ljava/lang/Object;");
        attempt("native", "class A, method static native m (I)V",
                "iconst_0, invokestatic A.m (I)V");
    }

    private static void selection() {
        String base = "interface I, method public abstract m ()V, ";
        attempt("implementation is not public", base + "class A implements I, method m ()V, return",
                "make A, invokeinterface I.m ()V");
        attempt("made abstract again", """
                class A, method m ()V, return, abstract class B extends A, method abstract m ()V
                class C extends B""", "make C, invokevirtual A.m ()V");
        String conflict = """
                interface I, method public m ()V, return, interface p/J, method public m ()V, return
                class A implements I p/J""".replace("interface p/J", "public interface p/J");
        attempt("conflicting defaults", conflict, "make A, invokeinterface I.m ()V");
        attempt("conflicting defaults, by the class", conflict, "make A, invokevirtual A.m ()V");
        attempt("inherited constructor", """
                class A, method <init> (I)V
                aload 0, invokespecial java/lang/Object.<init> ()V, return
                class B extends A""", "new B, iconst_0, invokespecial B.<init> (I)V");
        String caller =
                ", class B extends A, method call ()V, aload 0, invokespecial A.m ()V, return";
        String call = "make B, invokevirtual B.call ()V";
        attempt("abstract super method", "abstract class A, method abstract m ()V" + caller, call);
        attempt("static super method", "class A, method static m ()V, return" + caller, call);
    }

    private static void nests() {
        String member = "method private static m ()V, return, class B, nesthost H, "
                + "method static call ()V, invokestatic A.m ()V, return, ";
        String call = "invokestatic B.call ()V";
        attempt("nestmates",
                "class A, nesthost H, " + member + "class H, nestmember A, nestmember B", call);
        attempt("not listed", "class A, nesthost H, " + member + "class H, nestmember A", call);
        attempt("neither listed", "class A, nesthost H, " + member + "class H", call);
        attempt("missing host", "class A, nesthost H, " + member, call);
        attempt("host of another package",
                "class A, nesthost p/H, " + member
                        + "class H, nestmember B, public class p/H, nestmember A",
                call);
        attempt("nests before their time",
                "version 54, class A, nesthost H, " + member
                        + "class H, nestmember A, nestmember B",
                call);
    }

    private static void handles() {
        String holder = "class A, field private static f I, "
                + "method static s ()V, return, method i ()V, return";
        attempt("handle of no method", holder, "ldc invokestatic:A.gone:()V");
        attempt("handle of no field", holder, "ldc getstatic:A.gone:I");
        attempt("handle of no class", holder, "ldc invokestatic:Gone.m:()V");
        attempt("type with a missing class", holder, "ldc (LGone;)V");
        attempt("type with an inaccessible class", "class p/A", "ldc ()Lp/A;");
        String linker = "class A, method static link " + BOOTSTRAP;
        String site = "invokedynamic m ()V invokestatic:A.link:" + BOOTSTRAP;
        attempt("bootstrap throws", linker + ", make java/lang/Exception, athrow", site);
        attempt("bootstrap throws an error", linker + ", make java/lang/Error, athrow", site);
        attempt("bootstrap gives no call site", linker + ", ldc 'text, areturn", site);
        attempt("constant of another type", linker + ", ldc 'text, areturn",
                "ldc dynamic:I:invokestatic:A.link:" + BOOTSTRAP);
    }

    /** Once a reference has failed, it fails in the same way for good. */
    private static void repetition() {
        Assembled loader = new Assembled("""
                public class T, field public static tries I
                method public static load ()V, ldc LLate;, return
                method public static tries ()I, getstatic T.tries I, ireturn
                method public static site ()V, invokedynamic m ()V invokestatic:T.link:%1$s, return
                method public static constant ()V, ldc dynamic:J:invokestatic:T.link:%1$s, return
                method static link %1$s, getstatic T.tries I, iconst_1, iadd, putstatic T.tries I
                make java/lang/Exception, athrow""".formatted(BOOTSTRAP));
        for (int round = 0; round < 2; round++) {
            for (String method : new String[] {"load", "site", "constant", "tries"}) {
                Assembled.report(method + " " + round, () -> loader.call("T", method));
            }
            loader.files.putAll(Assembler.assemble("class Late"));
        }
    }

    public static void main(String[] arguments) {
        supertypes();
        classes();
        fields();
        methods();
        selection();
        nests();
        handles();
        repetition();
    }
}
