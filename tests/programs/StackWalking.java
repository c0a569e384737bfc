// also: stress
import java.lang.StackWalker.Option;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Stack traces, StackWalker, and the other ways of asking who called. */
@SuppressWarnings("removal")
public class StackWalking {
    static class Context extends SecurityManager {
        List<Class<?>> classes() {
            return Arrays.stream(getClassContext()).filter(type -> !type.isHidden()).toList();
        }
    }

    static class Refilled extends Exception {
        private static final long serialVersionUID = 1;

        @Override
        public synchronized Throwable fillInStackTrace() {
            return super.fillInStackTrace();
        }
    }

    static class Callee {
        static Class<?> caller() {
            return StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE).getCallerClass();
        }
    }

    static <T> T nested(int depth, Supplier<T> innermost) {
        return depth == 0 ? innermost.get() : nested(depth - 1, innermost);
    }

    static String describe(StackWalker.StackFrame frame) {
        return frame + " " + frame.getDescriptor() + " " + frame.getByteCodeIndex();
    }

    static void walk() {
        StackWalker.getInstance(Option.RETAIN_CLASS_REFERENCE)
                .forEach(frame -> System.out.println(describe(frame)));
        StackWalker.getInstance(Set.of(Option.SHOW_REFLECT_FRAMES, Option.RETAIN_CLASS_REFERENCE))
                .forEach(frame
                        -> System.out.println(frame.getDeclaringClass() + " "
                                + frame.getMethodType() + " " + frame.isNativeMethod()));
        System.out.println(new Context().classes());
        System.out.println(Arrays.toString(Thread.currentThread().getStackTrace()));
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        StackWalking.class.getDeclaredMethod("walk").invoke(null);
        System.out.println(Callee.caller());
        long frames = nested(500, () -> StackWalker.getInstance().walk(stream -> stream.count()));
        System.out.println(frames);
        System.out.println(nested(2000, Throwable::new).getStackTrace().length);
        nested(1, Refilled::new).printStackTrace(System.out);
        PrivilegedAction<Object> action = () -> AccessController.getContext().getDomainCombiner();
        System.out.println(AccessController.doPrivileged(action));
        Outcome.attempt("permission",
                () -> AccessController.checkPermission(new RuntimePermission("walk")));
        Outcome.attempt(
                "granted", () -> AccessController.checkPermission(new RuntimePermission("exitVM")));
        System.out.println(new Thread().getStackTrace().length);
    }
}
