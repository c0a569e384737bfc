package bugs;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Small programs with a bug of concurrency. Each is a public method of one of the families, and has
 * a correct twin, which its argument selects. With no argument this lists them; with NAME it runs
 * one, and with NAME fixed its twin.
 */
public final class Bugs {
    private static final List<Class<?>> FAMILIES =
            List.of(Updates.class, Ordering.class, Locks.class, Signals.class, Tasks.class);

    interface Work {
        void run() throws Exception;
    }

    private Bugs() {}

    public static void main(String[] arguments) throws Throwable {
        if (arguments.length == 0) {
            names().forEach(System.out::println);
            return;
        }
        String[] parts = arguments[0].split("\\.");
        Method program = Class.forName("bugs." + parts[0]).getMethod(parts[1], boolean.class);
        try {
            program.invoke(null, arguments.length > 1);
        } catch (InvocationTargetException failure) {
            throw failure.getCause();
        }
    }

    public static List<String> names() {
        List<String> names = new ArrayList<>();
        for (Class<?> family : FAMILIES) {
            for (Method method : family.getDeclaredMethods()) {
                boolean canRun = !method.getName().startsWith("virtual")
                        || Runtime.version().feature() >= 21;
                if (Modifier.isPublic(method.getModifiers()) && canRun) {
                    names.add(family.getSimpleName() + "." + method.getName());
                }
            }
        }
        names.sort(null);
        return names;
    }

    static Thread start(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (Exception failure) {
                throw new IllegalStateException(failure);
            }
        });
        thread.start();
        return thread;
    }

    static void together(Work... works) throws InterruptedException {
        Thread[] threads = new Thread[works.length];
        for (int index = 0; index < works.length; index++) threads[index] = start(works[index]);
        for (Thread thread : threads) thread.join();
    }

    static void times(int count, Work work) throws InterruptedException {
        Work[] works = new Work[count];
        Arrays.fill(works, work);
        together(works);
    }

    /** A twin takes the lock that its buggy sibling forgets. */
    static Work guardedIf(boolean isFixed, Work work) {
        return !isFixed ? work : () -> {
            synchronized (Bugs.class) {
                work.run();
            }
        };
    }

    static void check(boolean holds) {
        if (!holds) throw new AssertionError();
    }
}
