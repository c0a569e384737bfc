// jdk: 17
// options: -XX:+IgnoreUnrecognizedVMOptions -XX:SliceTicks=50

/** Thread.stop, suspend and resume, which later releases do not have. */
@SuppressWarnings({"deprecation", "removal"})
public class ThreadStopping extends ThreadSteps {
    static void stopping() throws InterruptedException {
        Thread spinner = startUntil(Thread.State.RUNNABLE, ThreadSteps::spin);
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

    static void stoppingAnEntrant() throws InterruptedException {
        Object monitor = new Object();
        Thread entrant;
        synchronized (monitor) {
            entrant = startUntil(Thread.State.BLOCKED, () -> {
                try {
                    synchronized (monitor) {
                        spins++;
                    }
                    Thread.sleep(0);
                } catch (ThreadDeath | InterruptedException stop) {
                    System.out.println(stop + ", and holds it: " + Thread.holdsLock(monitor));
                }
            });
            entrant.stop();
        }
        entrant.join();
    }

    public static void main(String[] arguments) throws InterruptedException {
        stopping();
        stoppingAnEntrant();
    }
}
