// manifest: Premain-Class: AgentRefusals
// manifest: Can-Redefine-Classes: true
// manifest: Can-Retransform-Classes: true
// options: -javaagent:${jar}
// also: stress
import java.io.Serializable;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.List;

/** Each redefinition that java.lang.instrument refuses, and that a refused one changes nothing. */
public final class AgentRefusals {
    private static final int MAJOR_VERSION_OFFSET = 7;
    private static Instrumentation instrumentation;

    static class Subject {
        int first;
        int second;

        static String text() { return "old"; }
    }

    static class Acceptable {
        int first;
        int second;

        static String text() { return "new"; }
    }

    static class AddsField {
        int first;
        int second;
        static int third;

        static String text() { return "new"; }
    }

    static class ReordersFields {
        int second;
        int first;

        static String text() { return "new"; }
    }

    static class ChangesFieldModifiers {
        volatile int first;
        int second;

        static String text() { return "new"; }
    }

    static class AddsMethod {
        int first;
        int second;

        static String text() { return added(); }
        private static String added() { return "new"; }
    }

    static class RemovesMethod {
        int first;
        int second;
    }

    static class ChangesMethodModifiers {
        int first;
        int second;

        static synchronized String text() { return "new"; }
    }

    static class BecomesNative {
        int first;
        int second;

        static native String text();
    }

    static final class BecomesFinal {
        int first;
        int second;

        static String text() { return "new"; }
    }

    static class Extends extends Thread {}

    @SuppressWarnings("serial")
    static class Implements implements Serializable {}

    static class FailsToStart {
        static final int VALUE = Integer.parseInt("none");
    }

    sealed interface Sealed permits Permitted {}

    static final class Permitted implements Sealed {}

    interface Unsealed {}

    record Point(int x) {}

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] arguments) throws Exception {
        changeShapes();
        giveBadFiles();
        nameUnmodifiableClasses();
        passNulls();
        transformBadly();
        System.out.println(Subject.text());
        changeNativeness();
    }

    private static void redefine(String label, ClassDefinition... definitions) {
        Outcome.attempt(label, () -> instrumentation.redefineClasses(definitions));
    }

    private static void changeShapes() {
        for (Class<?> version :
                List.of(AddsField.class, ReordersFields.class, ChangesFieldModifiers.class,
                        AddsMethod.class, RemovesMethod.class, ChangesMethodModifiers.class,
                        BecomesFinal.class, Extends.class, Implements.class)) {
            redefine(version.getSimpleName(), ClassFiles.version(Subject.class, version));
        }
        redefine("unsealed", ClassFiles.version(Sealed.class, Unsealed.class));
        redefine("another nest", edited(Subject.class, "NestHost", "NoHost"));
        redefine("another component", edited(Point.class, "x", "y"));
        redefine("one of two", ClassFiles.version(Subject.class, Acceptable.class),
                ClassFiles.version(Point.class, Acceptable.class));
    }

    private static ClassDefinition edited(Class<?> type, String old, String replacement) {
        return new ClassDefinition(type, ClassFiles.replace(ClassFiles.of(type), old, replacement));
    }

    private static void giveBadFiles() {
        byte[] file = ClassFiles.of(Subject.class);
        redefine("empty", new ClassDefinition(Subject.class, new byte[0]));
        redefine("cut short", new ClassDefinition(Subject.class, Arrays.copyOf(file, 100)));
        redefine("too long", new ClassDefinition(Subject.class, Arrays.copyOf(file, 5000)));
        redefine("another's", new ClassDefinition(Acceptable.class, file));
        redefine("unverifiable", edited(FailsToStart.class, "(Ljava/lang/String;)I", "(J)I"));
        file[MAJOR_VERSION_OFFSET] = 99;
        redefine("newer", new ClassDefinition(Subject.class, file));
        Outcome.show("initialising", () -> FailsToStart.VALUE);
        redefine("erroneous", edited(FailsToStart.class, "none", "1"));
    }

    private static void nameUnmodifiableClasses() {
        Runnable lambda = () -> {};
        for (Class<?> type : List.of(int.class, void.class, int[].class, Subject[].class,
                lambda.getClass())) {
            System.out.println("modifiable: " + instrumentation.isModifiableClass(type));
            redefine("redefined", new ClassDefinition(type, ClassFiles.of(Subject.class)));
            Outcome.attempt("retransformed", () -> instrumentation.retransformClasses(type));
        }
    }

    private static void passNulls() {
        redefine("no definitions");
        redefine("a null definition", (ClassDefinition) null);
        Outcome.attempt("no classes", () -> instrumentation.retransformClasses());
        Outcome.show("null is modifiable", () -> instrumentation.isModifiableClass(null));
        Outcome.show("the size of null", () -> instrumentation.getObjectSize(null));
        Outcome.attempt("a prefix", () -> instrumentation.setNativeMethodPrefix(null, "prefix"));
    }

    private static void transformBadly() {
        for (byte[] result : List.of(new byte[0], new byte[20], ClassFiles.of(Acceptable.class),
                ClassFiles.version(Subject.class, AddsField.class).getDefinitionClassFile())) {
            ClassFileTransformer transformer = new ClassFileTransformer() {
                @Override
                public byte[] transform(ClassLoader loader, String name, Class<?> old,
                        ProtectionDomain domain, byte[] file) {
                    return old == Subject.class ? result : null;
                }
            };
            instrumentation.addTransformer(transformer, true);
            Outcome.attempt("transformed", () -> instrumentation.retransformClasses(Subject.class));
            instrumentation.removeTransformer(transformer);
        }
    }

    /** This is the one modifier that may change. */
    private static void changeNativeness() {
        redefine("to native", ClassFiles.version(Subject.class, BecomesNative.class));
        Outcome.show("native", Subject::text);
        redefine("from native", ClassFiles.version(Subject.class, Acceptable.class));
        Outcome.show("not native", Subject::text);
    }
}
