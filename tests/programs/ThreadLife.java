// options: -XX:+IgnoreUnrecognizedVMOptions -XX:SliceTicks=50
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Threads start, sleep, park, are interrupted, and end. */
public class ThreadLife extends ThreadSteps {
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

    static void interruptsArriveOnce() throws InterruptedException {
        int sent = 3000;
        AtomicInteger seen = new AtomicInteger();
        Thread poller = startUntil(Thread.State.RUNNABLE, () -> {
            while (seen.get() < sent) {
                if (Thread.interrupted()) seen.incrementAndGet();
            }
        });
        int surplus = 0;
        for (int count = 1; count <= sent; count++) {
            // The delay moves the end of the slice across the call.
            for (int delay = 0; delay < count % 97; delay++) spins++;
            poller.interrupt();
            while (seen.get() < count) Thread.yield();
            Thread.yield();
            surplus = seen.get() - count;
            if (surplus > 0) break;
        }
        seen.set(sent);
        poller.join();
        System.out.println("interrupts seen twice: " + surplus);
    }

    static void framesOfAnother() throws InterruptedException {
        Thread parker = startUntil(Thread.State.WAITING, () -> LockSupport.park());
        for (StackTraceElement frame : parker.getStackTrace()) {
            System.out.println(frame.getClassName().replaceAll("Lambda.*", "Lambda") + " "
                    + frame.getMethodName());
        }
        LockSupport.unpark(parker);
        parker.join();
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
        System.out.println(main.getName() + " in " + main.getThreadGroup().getParent());
        sleeping();
        parking();
        failing();
        interruptsArriveOnce();
        framesOfAnother();
        Thread daemon = new Thread(ThreadSteps::spin);
        daemon.setDaemon(true);
        daemon.start();
        new Thread(() -> {
            while (main.isAlive()) sleep(1);
            System.out.println("the VM waits for this thread, and not for the daemon");
        }).start();
    }
}
