import java.util.Arrays;
import java.util.stream.IntStream;

/** Threads and stacks under JNI: see native/jnithreads.c. */
public class JniThreads {
    /** Runs the task on a new OS thread that attaches, and waits for that to end. */
    static native boolean visit(Runnable task, String name, ThreadGroup group, boolean isDaemon);
    static native int detachWithinCall();
    static native int countCall();
    static native void acquire();
    static native void release();
    static native void markEnds(byte[] array);
    static native void callBack(Runnable task);
    static native int descend(int depth);

    static Thread visitor;

    static void describeVisitor() {
        visitor = Thread.currentThread();
        String description = visitor.toString().replaceFirst("#\\d+,", "");
        System.out.println(description + " daemon: " + visitor.isDaemon() + ", loader: "
                + visitor.getContextClassLoader() + ", call " + countCall());
    }

    static void attaching() {
        Runnable task = JniThreads::describeVisitor;
        Outcome.show("detached", () -> visit(task, "café", new ThreadGroup("guests"), true));
        Outcome.show("detached", () -> visit(task, null, null, false));
        synchronized (task) {
            System.out.println("its lock is free, and it is " + visitor.getState());
        }
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, thrown) -> System.out.println(thread.getName() + " left " + thrown));
        visit(() -> Integer.parseInt("x"), "thrower", null, false);
        Outcome.show("within a call", () -> detachWithinCall());
    }

    /** Each Java thread keeps one OS thread, and so its thread-local storage. */
    static void threadLocalStorage() throws InterruptedException {
        int[] counts = new int[20];
        Thread[] threads = IntStream.range(0, counts.length).mapToObj(index -> new Thread(() -> {
            for (int i = 0; i <= index; i++) {
                callBack(() -> counts[index] = countCall());
                Thread.yield();
            }
        })).toArray(Thread[]::new);
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println(Arrays.toString(counts));
    }

    static void waiting() throws InterruptedException {
        Thread waiter = Blocked.in("acquire", JniThreads::acquire);
        System.gc();
        System.out.println("a thread that waits in C is " + waiter.getState());
        release();
        waiter.join();
    }

    /** A big array that is used again and again comes to be pinned, instead of copied. */
    static void critical(int length) throws InterruptedException {
        Object[] neighbours = IntStream.range(0, 100)
                .mapToObj(i -> i % 3 == 0 ? new Object() : "kept " + i).toArray();
        System.gc();
        byte[] array = new byte[length];
        for (int round = 0; round < 5; round++) {
            Thread marker = Blocked.in("markEnds", () -> markEnds(array));
            array[1]++;
            for (int i = round; i < neighbours.length; i += 7) neighbours[i] = null;
            // On HotSpot this would wait for the region to end.
            if (System.getProperty("java.vm.name").equals("Vitro")) System.gc();
            release();
            marker.join();
        }
        System.out.println(array[0] + " " + array[1] + " " + array[length - 1] + " "
                + Arrays.stream(neighbours).filter(String.class::isInstance).toList());
    }

    static void recurse() {
        callBack(JniThreads::recurse);
    }

    static void overflowing() {
        Outcome.attempt("through Java", JniThreads::recurse);
        Outcome.show("through C alone", () -> descend(-1));
        Outcome.show("afterwards", () -> descend(10));
    }

    public static void main(String[] arguments) throws InterruptedException {
        System.loadLibrary("jnithreads");
        attaching();
        threadLocalStorage();
        waiting();
        critical(3);
        critical(100_000);
        overflowing();
        visit(JniThreads::overflowing, "overflower", null, false);
    }
}
