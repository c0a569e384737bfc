// manifest: Premain-Class: AgentMethodChanges
// manifest: Can-Redefine-Classes: true
// manifest: Can-Retransform-Classes: true
// options: -XX:+AllowRedefinitionToAddDeleteMethods -javaagent:${jar}
// options: -Djdk.reflect.useNativeAccessorOnly=true
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.function.Supplier;

/** Redefinitions that add and remove methods of every kind, which HotSpot refuses. */
public final class AgentMethodChanges {
    private static final int WARM_CALLS = 300;
    private static Instrumentation instrumentation;

    interface Shape {
        default String name() { return "shape"; }
    }

    interface Round extends Shape {}

    interface NamedRound extends Shape {
        @Override
        default String name() { return "round"; }
    }

    interface AbstractRound extends Shape {
        @Override
        String name();
    }

    static class Base implements Round {
        String label() { return "base"; }
    }

    static class Middle extends Base {}

    static class RichMiddle extends Base {
        RichMiddle() {}

        RichMiddle(int unused) {}

        @Override
        String label() { return "middle " + helper(); }

        @Override
        public int hashCode() { return 1; }

        @Override
        public boolean equals(Object other) { return true; }

        private static String helper() { return "helper"; }
    }

    static class Leaf extends Middle {
        String above() { return super.label(); }
    }

    static class Top {
        static String gone() { return "here"; }

        final String last() { return "last"; }
    }

    static class BareTop {
        final String last() { return "last"; }
    }

    static class FinalTop {
        final String last() { return "last"; }

        final String below() { return "final"; }
    }

    static class Bottom extends Top {
        String below() { return "below"; }
    }

    static class OverridesFinal extends Top {
        String below() { return "below"; }

        String lost() { return "lost"; }
    }

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] arguments) throws Throwable {
        overrideAndUndo();
        changeDefaults();
        removeCalledMethod();
    }

    private static void redefine(Class<?> type, Class<?> version) throws Exception {
        instrumentation.redefineClasses(ClassFiles.version(type, version));
    }

    private static void showWarm(String label, Outcome.Query query) {
        Outcome.show(label, () -> {
            for (int call = 0; call < WARM_CALLS; call++) query.get();
            return query.get();
        });
    }

    private static void overrideAndUndo() throws Exception {
        Leaf leaf = new Leaf();
        Base base = leaf;
        Supplier<String> reference = base::label;
        Method reflected = Base.class.getDeclaredMethod("label");
        MethodHandle handle = MethodHandles.lookup()
                .findVirtual(Base.class, "label", MethodType.methodType(String.class));
        for (Class<?> version : List.of(Middle.class, RichMiddle.class, Middle.class)) {
            redefine(Middle.class, version);
            instrumentation.retransformClasses(Middle.class);
            showWarm(version.getSimpleName(), () -> List.of(base.label(), leaf.label(),
                    leaf.above(), reference.get(), reflected.invoke(leaf), handle.invoke(leaf)));
            showWarm("distinct", () -> new HashSet<>(List.of(leaf, new Leaf())).size());
            System.out.println(Middle.class.getDeclaredConstructors().length + " "
                    + Arrays.stream(Middle.class.getDeclaredMethods()).map(Method::getName).sorted()
                            .toList() + " " + Leaf.class.getMethod("hashCode").getDeclaringClass());
        }
    }

    private static void changeDefaults() throws Exception {
        Shape shape = new Leaf();
        for (Class<?> version :
                List.of(NamedRound.class, Round.class, AbstractRound.class, Round.class)) {
            redefine(Round.class, version);
            showWarm(version.getSimpleName(), () -> {
                try {
                    return shape.name();
                } catch (AbstractMethodError error) {
                    return "abstract"; // Its message depends on the release.
                }
            });
        }
    }

    private static void removeCalledMethod() throws Exception {
        Method reflected = Top.class.getDeclaredMethod("gone");
        Top bottom = new Bottom();
        byte[] overriding = ClassFiles.version(Bottom.class, OverridesFinal.class)
                .getDefinitionClassFile();
        Outcome.attempt("overriding a final method", () -> instrumentation.redefineClasses(
                new ClassDefinition(Bottom.class, ClassFiles.replace(overriding, "lost", "last"))));
        Outcome.attempt("adding a final method that is overridden",
                () -> redefine(Top.class, FinalTop.class));
        for (Class<?> version : List.of(Top.class, BareTop.class, Top.class)) {
            redefine(Top.class, version);
            showWarm("called", () -> Top.gone() + " " + bottom.last());
            Outcome.show("reflected", () -> reflected.invoke(null));
        }
    }
}
