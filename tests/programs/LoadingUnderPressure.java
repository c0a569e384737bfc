// classpath: /usr/share/java/asm.jar
// options: -Xmx24m -Xss256k
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * Loading, linking and reflection with the stack or the heap nearly full, at each distance from the
 * limit. An attempt may fail with an Error, but must not spoil the next one.
 */
public class LoadingUnderPressure {
    private static final String SOURCE = """
            public interface I, method public m ()Ljava/lang/Object;, ldc 'result, areturn
            public class A implements I, field static final text Ljava/lang/String; 'text
            public class B extends A, method public static run ()Ljava/lang/Object;
            ldc [[LA;, pop, make B, invokeinterface I.m ()Ljava/lang/Object;, areturn""";

    private static final List<Callable<Object>> WORK = List.of(
            () -> new Assembled(SOURCE).call("B", "run"),
            () -> Thread.class.getMethod("getName").invoke(Thread.currentThread()),
            () -> StackWalker.getInstance().walk(frames -> frames.findFirst().get().getClassName()),
            () -> new Throwable().getStackTrace().length >= 0,
            () -> Thread.getAllStackTraces().isEmpty());

    private static Object[] ballast;

    private static Object onTheWayBack(Callable<Object> work) throws Exception {
        try {
            return onTheWayBack(work);
        } catch (VirtualMachineError | InvocationTargetException deeper) {
            return work.call();
        }
    }

    private static void fillHeap() {
        for (int length = 1 << 16; length > 4; length /= 16) {
            try {
                while (true) {
                    Object[] link = new Object[length];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError full) {
                continue;
            }
        }
    }

    private static Object asTheHeapEmpties(Callable<Object> work) throws Exception {
        fillHeap();
        for (int links = 1;; links += 1 + links / 2) {
            try {
                Object result = work.call();
                ballast = null;
                return result;
            } catch (VirtualMachineError | InvocationTargetException full) {
                for (int i = 0; i < links && ballast != null; i++) ballast = (Object[]) ballast[0];
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        for (Callable<Object> work : WORK) {
            // Initialises the classes of the library, which a failure would break for good.
            for (int i = 0; i < 20; i++) work.call();
            System.out.println(
                    work.call() + " " + onTheWayBack(work) + " " + asTheHeapEmpties(work));
        }
    }
}
