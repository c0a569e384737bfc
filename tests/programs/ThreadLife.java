import java.util.concurrent.locks.LockSupport;

/** Threads start, sleep, park, are interrupted, stopped and suspended, and end. */
@SuppressWarnings({"deprecation", "removal"})
public class ThreadLife {
    static volatile long spins;

    static Thread startUntil(Thread.State state, Runnable body) {
        Thread thread = new Thread(body);
        thread.setUncaughtExceptionHandler((t, thrown) -> System.out.println("uncaught " + thrown));
        thread.start();
        while (thread.getState() != state) Thread.yield();
        return thread;
    }

    static void sleep(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException | IllegalArgumentException exception) {
            System.out.println(exception + " " + Thread.interrupted());
        }
    }

    static void spin() {
        while (true) spins++;
    }

    static void sleeping() throws InterruptedException {
        sleep(-1);
        Thread.currentThread().interrupt();
        sleep(0);
        long start = System.nanoTime();
        sleep(3);
        System.out.println(System.nanoTime() - start >= 3_000_000);
        Thread sleeper = startUntil(Thread.State.TIMED_WAITING, () -> sleep(Long.MAX_VALUE));
        LockSupport.unpark(sleeper);
        sleeper.interrupt();
        sleeper.join();
        System.out.println(sleeper.getState() + " " + sleeper.isAlive() + " "
                + sleeper.getThreadGroup());
    }

    static void parking() throws InterruptedException {
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        LockSupport.parkNanos(1000);
        LockSupport.parkUntil(1);
        Thread parker = startUntil(Thread.State.WAITING, () -> {
            while (!Thread.currentThread().isInterrupted()) LockSupport.park();
            LockSupport.park();
            System.out.println("an interrupted thread does not park");
        });
        parker.interrupt();
        parker.join();
    }

    static void stopping() throws InterruptedException {
        Thread spinner = startUntil(Thread.State.RUNNABLE, ThreadLife::spin);
        while (spins == 0) Thread.onSpinWait();
        spinner.suspend();
        long before = spins;
        sleep(5);
        System.out.println("suspended: " + (spins == before));
        spinner.resume();
        while (spins == before) Thread.yield();
        spinner.stop();
        spinner.join();
        Thread sleeper = startUntil(Thread.State.TIMED_WAITING, () -> sleep(Long.MAX_VALUE));
        sleeper.stop();
        sleeper.join();
    }

    static void failing() throws InterruptedException {
        Thread thread = new Thread(() -> Integer.parseInt(""), "failing");
        thread.setUncaughtExceptionHandler((t, thrown) -> {
            throw new IllegalStateException();
        });
        thread.start();
        thread.join();
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread main = Thread.currentThread();
        System.out.println(main + " in " + main.getThreadGroup().getParent());
        sleeping();
        parking();
        stopping();
        failing();
        Thread daemon = new Thread(ThreadLife::spin);
        daemon.setDaemon(true);
        daemon.start();
        new Thread(() -> {
            while (main.isAlive()) sleep(1);
            System.out.println("the VM waits for this thread, and not for the daemon");
        }).start();
    }
}
