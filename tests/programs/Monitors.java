// also: stress
/** Entering monitors, waiting on them, and the states and exceptions on the way. */
public class Monitors {
    interface Action {
        void run() throws Exception;
    }

    static final Object lock = new Object();
    static int counter;

    static void attempt(String what, Action action) {
        try {
            action.run();
            System.out.println(what.concat(": done"));
        } catch (Exception exception) {
            System.out.println(what.concat(": ").concat(exception.toString()));
        }
    }

    static Thread startUntil(Thread.State state, Runnable body) {
        Thread thread = new Thread(body);
        thread.start();
        while (thread.getState() != state) Thread.yield();
        return thread;
    }

    static void waitFor(long milliseconds) throws InterruptedException {
        synchronized (lock) {
            synchronized (Monitors.class) {
                counter++;
            }
            synchronized (lock) {
                lock.wait(milliseconds);
            }
            if (!Thread.holdsLock(lock)) throw new AssertionError("lost the outer entry");
        }
    }

    static void misuse() {
        attempt("wait unowned", () -> lock.wait());
        attempt("notify unowned", () -> lock.notify());
        attempt("notifyAll unowned", () -> lock.notifyAll());
        attempt("negative wait", () -> waitFor(-1));
        attempt("time-out", () -> waitFor(1));
        Thread.currentThread().interrupt();
        attempt("interrupted before", () -> waitFor(0));
        System.out.println(Thread.interrupted());
    }

    static void notification() throws InterruptedException {
        Thread first = startUntil(Thread.State.WAITING, () -> attempt("first", () -> waitFor(0)));
        Thread second = startUntil(Thread.State.TIMED_WAITING,
                () -> attempt("second", () -> waitFor(Long.MAX_VALUE)));
        synchronized (lock) {
            lock.notify();
            System.out.println(first.getState());
            System.out.println(second.getState());
        }
        first.join();
        synchronized (lock) {
            second.interrupt();
            while (second.getState() != Thread.State.BLOCKED) Thread.yield();
        }
        second.join();
    }

    static void addSlowly() {
        for (int i = 0; i < 300; i++) {
            synchronized (lock) {
                int before = counter;
                if (i % 7 == 0) Thread.yield();
                counter = before + 1;
            }
        }
    }

    static void contention() throws InterruptedException {
        Thread[] threads = new Thread[8];
        synchronized (lock) {
            for (int i = 0; i < threads.length; i++) {
                threads[i] = startUntil(Thread.State.BLOCKED, Monitors::addSlowly);
            }
            threads[0].interrupt();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(counter);
    }

    public static void main(String[] arguments) throws InterruptedException {
        misuse();
        notification();
        contention();
    }
}
