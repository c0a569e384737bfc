package targets;

import java.io.FileInputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.Callable;

/** Exceptions that pass through the VM's own code, or that it makes. */
public final class Failures {
    private Failures() {}

    static final class Refusing extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            throw new ClassNotFoundException(name);
        }
    }

    static final class Fatal {
        static int value = raise();
    }

    static final class Unbuilt {
        Unbuilt() {
            raise();
        }
    }

    public static void main(String[] arguments) throws Exception {
        var raise = MethodHandles.lookup().findStatic(
                Failures.class, "raise", MethodType.methodType(int.class));
        Runnable proxy = (Runnable) Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class},
                (self, method, values) -> raise());
        List<Callable<Object>> failures = List.of(
                () -> Class.forName("Absent", false, new Refusing()),
                () -> Class.forName("no.Such", false, null),
                () -> {
                    try (FileInputStream stream = new FileInputStream("/dev/null")) {
                        return stream.read(null);
                    }
                },
                () -> Fatal.value,
                () -> Fatal.value,
                () -> Unbuilt.class.getDeclaredConstructor().newInstance(),
                () -> Array.get(new int[0], 1),
                () -> new long[Integer.MAX_VALUE],
                () -> new int[1][-1],
                () -> {
                    new Object().notify();
                    return null;
                },
                () -> {
                    synchronized (arguments) {
                        return raise();
                    }
                },
                () -> {
                    try {
                        return (int) raise.invokeExact();
                    } catch (Throwable thrown) {
                        throw (Error) thrown;
                    }
                },
                () -> {
                    proxy.run();
                    return null;
                },
                Failures::recurse);
        for (Callable<Object> failure : failures) { // @start
            try {
                failure.call();
            } catch (Exception | Error thrown) {
                System.out.println(thrown.getClass().getName());
            }
        }
        System.out.println("done"); // @end
    }

    static int raise() {
        throw new AssertionError();
    }

    static Object recurse() {
        return recurse();
    }
}
