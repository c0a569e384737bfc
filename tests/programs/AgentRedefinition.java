// manifest: Premain-Class: AgentRedefinition
// manifest: Can-Redefine-Classes: true
// options: -javaagent:${jar}
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Exchanger;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** What a redefinition reaches, and what it leaves: callers, frames, annotations and traces. */
public final class AgentRedefinition {
    /** Enough for reflection and method handles to generate code, and for any cache to fill. */
    private static final int WARM_CALLS = 300;
    private static Instrumentation instrumentation;

    interface Named {
        default String name() { return "old default"; }
    }

    interface NewNamed {
        default String name() { return "new default"; }
    }

    static class Called implements Named {
        static int starts = 1;
        int left = 1;
        int right = 2;

        int getter() { return left; }
        void empty() {}
        static int sum(int a, int b) { return a + b; }
        Supplier<String> lambda() { return () -> "old lambda " + left; }
    }

    static class NewCalled implements Named {
        static int starts = 100;
        int left = 10;
        int right = 20;

        int getter() { return right; }
        void empty() { starts++; }
        static int sum(int a, int b) { return a * b * 100; }
        Supplier<String> lambda() { return () -> "new lambda " + right; }
    }

    static class Running {
        static String run(int depth, Exchanger<String> meeting) throws InterruptedException {
            if (depth > 0) return "old(" + run(depth - 1, meeting) + ")";
            try {
                meeting.exchange("ready");
                meeting.exchange("redefined");
                throw new IllegalStateException();
            } catch (IllegalStateException thrown) {
                System.gc();
                return thrown.getStackTrace()[0].getMethodName() + " " + callee();
            }
        }

        static String callee() { return "old callee"; }
    }

    static class NewRunning {
        static String run(int depth, Exchanger<String> meeting) { return "new"; }
        static String callee() { return "new callee"; }
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.METHOD, ElementType.FIELD, ElementType.PARAMETER})
    @interface Note {
        String value() default "old default";
        long[] numbers() default {};
        Class<?> type() default Object.class;
        Thread.State state() default Thread.State.NEW;
        Deprecated nested() default @Deprecated;
    }

    @Note("old class")
    static class Annotated {
        @Note("old field") int field;

        @Note(value = "old method", numbers = {1, 2})
        int method(@Note("old parameter") int parameter) { return 0; }
    }

    @Note(value = "new class", nested = @Deprecated(since = "now", forRemoval = true))
    static class NewAnnotated {
        @Note(value = "new field", state = Thread.State.BLOCKED) int field;

        @Note(value = "new method", numbers = {1L << 40}, type = String[].class)
        int method(@Note("new parameter") int parameter) { return List.of(2.5, "shift").size(); }
    }

    static class Failing {
        static void fail(Object first, Object second) {
            first.hashCode();
            second.hashCode();
        }
    }

    static class NewFailing {
        static void fail(Object first, Object second) {
            second.toString();
            first.toString();
        }
    }

    static class Unstarted {
        static final String TEXT = "old".trim();
    }

    static class NewUnstarted {
        static final String TEXT = "new".trim();
    }

    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    public static void main(String[] arguments) throws Throwable {
        reachEveryCaller();
        leaveRunningFrames();
        keepOldAnnotations();
        keepOldTraces();
        redefine(Unstarted.class, NewUnstarted.class);
        System.out.println(Unstarted.TEXT);
        changeTheLibrary();
    }

    private static void redefine(Class<?> type, Class<?> version) throws Exception {
        instrumentation.redefineClasses(ClassFiles.version(type, version));
    }

    private static void reachEveryCaller() throws Throwable {
        Called called = new Called() {};
        Supplier<String> lambda = called.lambda();
        Method reflected = Called.class.getDeclaredMethod("sum", int.class, int.class);
        MethodHandle handle = MethodHandles.lookup().unreflect(reflected);
        for (int round = 0; round < 3; round++) {
            List<Object> results = null;
            for (int call = 0; call < WARM_CALLS; call++) {
                called.empty();
                results = List.of(called.getter(), Called.sum(2, 3), called.name(), lambda.get(),
                        reflected.invoke(null, 2, 3), (int) handle.invokeExact(2, 3),
                        new Called().left, Called.starts);
            }
            System.out.println(results);
            instrumentation.redefineClasses(
                    ClassFiles.version(Called.class, round == 0 ? NewCalled.class : Called.class),
                    ClassFiles.version(Named.class, round == 0 ? NewNamed.class : Named.class));
        }
    }

    private static void leaveRunningFrames() throws Exception {
        Exchanger<String> meeting = new Exchanger<>();
        FutureTask<String> task = new FutureTask<>(() -> Running.run(2, meeting));
        new Thread(task).start();
        meeting.exchange("ready");
        redefine(Running.class, NewRunning.class);
        redefine(Running.class, Running.class);
        redefine(Running.class, NewRunning.class);
        meeting.exchange("redefined");
        System.out.println(task.get() + " " + Running.run(2, meeting));
    }

    /** Reflection's objects parse their annotations late, by indexes into the constant pool. */
    private static void keepOldAnnotations() throws Exception {
        for (Class<?> version : List.of(NewAnnotated.class, Annotated.class, NewAnnotated.class)) {
            Method method = Annotated.class.getDeclaredMethod("method", int.class);
            Field field = Annotated.class.getDeclaredField("field");
            redefine(Annotated.class, version);
            showAnnotations(method, field);
            showAnnotations(Annotated.class.getDeclaredMethod("method", int.class),
                    Annotated.class.getDeclaredField("field"));
        }
    }

    private static void showAnnotations(Method method, Field field) {
        for (Note note : List.of(Annotated.class.getAnnotation(Note.class),
                method.getAnnotation(Note.class), (Note) method.getParameterAnnotations()[0][0],
                field.getAnnotation(Note.class), field.getAnnotatedType().getAnnotation(Note.class),
                method.getAnnotatedReturnType().getAnnotation(Note.class))) {
            System.out.println(List.of(note.value(), Arrays.toString(note.numbers()), note.type(),
                    note.state(), note.nested().since(), note.nested().forRemoval()));
        }
    }

    /** A trace finds its lines late. HotSpot may lose an old body's, but shows no wrong one. */
    private static void keepOldTraces() throws Exception {
        NullPointerException early = failure();
        NullPointerException late = failure();
        int line = early.getStackTrace()[0].getLineNumber();
        String message = early.getMessage();
        redefine(Failing.class, NewFailing.class);
        int lateLine = late.getStackTrace()[0].getLineNumber();
        System.out.println("right line: " + (lateLine == line || lateLine < 0));
        System.out.println("right message: "
                + (late.getMessage() == null || late.getMessage().equals(message)));
        System.out.println(failure().getStackTrace()[0]);
    }

    private static NullPointerException failure() {
        try {
            Failing.fail("", null);
            throw new AssertionError();
        } catch (NullPointerException expected) {
            return expected;
        }
    }

    private static void changeTheLibrary() throws Exception {
        for (Class<?> type : List.of(Object.class, String.class, Class.class, Thread.class,
                System.class, Math.class, ClassLoader.class, MethodHandle.class, Throwable.class)) {
            // Until JDK 21 HotSpot does not verify these, so agents may leave their stack maps out.
            String maps = Runtime.version().feature() <= 21 ? "Ignored" : "StackMapTable";
            byte[] file = ClassFiles.replace(ClassFiles.of(type), "StackMapTable", maps);
            instrumentation.redefineClasses(new ClassDefinition(type, file));
        }
        byte[] file = ClassFiles.replace(ClassFiles.of(Object.class), "@", " at ");
        instrumentation.redefineClasses(new ClassDefinition(Object.class, file));
        System.out.println(new Object() {
            @Override
            public int hashCode() { return Math.max(255, "".length()); }

            @Override
            public boolean equals(Object other) { return false; }
        });
    }
}
