import java.util.Arrays;

/** Starts a thread that is going to wait in a native method. */
final class Blocked {
    /** A thread passes through a native method now and then without waiting there. */
    private static final int SIGHTINGS = 3;

    private Blocked() {}

    /** Returns once the thread stands in a native method whose name starts like that. */
    static Thread in(String method, Outcome.Action action) throws InterruptedException {
        Thread thread = new Thread(() -> Outcome.attempt("  " + method, action));
        thread.setDaemon(true);
        thread.start();
        for (int seen = 0; seen < SIGHTINGS; seen = standsIn(thread, method) ? seen + 1 : 0) {
            thread.join(1);
            if (!thread.isAlive()) throw new AssertionError("it never waited in " + method);
        }
        found(thread);
        return thread;
    }

    /** A place for a debugger to stop. */
    private static void found(Thread waiter) {}

    private static boolean standsIn(Thread thread, String method) {
        return Arrays.stream(thread.getStackTrace()).limit(1)
                .anyMatch(top -> top.isNativeMethod() && top.getMethodName().startsWith(method));
    }
}
