package targets;

import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Threads in every state. Each waits for the other's state, so the order of events is fixed. */
public final class Crowd {
    static final Lock OUTER = new Lock();
    static final Lock INNER = new Lock();
    static final Lock SIGNAL = new Lock();
    static final ThreadGroup GROUP = new ThreadGroup("crowd");
    static volatile boolean released;

    private Crowd() {}

    public static final class Lock {}

    /** What a thread does. It reports what ends it early. */
    public interface Job {
        void run() throws InterruptedException;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Thread unborn = new Thread(GROUP, "unborn"); // @start
        Thread ended = start("ended", Crowd::visit, Thread.State.TERMINATED);
        List<Thread> others = gather(unborn, ended);
        for (Thread other : others) {
            other.join();
        }
        synchronized (SIGNAL) {
            SIGNAL.wait(1);
        }
        System.out.println("dispersed"); // @end
    }

    static List<Thread> gather(Thread unborn, Thread ended) throws InterruptedException {
        Thread waiter = start("waiter", Crowd::awaitSignal, Thread.State.WAITING);
        Thread sleeper = start("sleeper", Crowd::sleep, Thread.State.TIMED_WAITING);
        Thread parker = start("parker", Crowd::park, Thread.State.WAITING);
        Thread blocked;
        synchronized (OUTER) {
            blocked = start("blocked", Crowd::enter, Thread.State.BLOCKED);
            holdInner(unborn, ended);
            released = true;
            synchronized (SIGNAL) {
                SIGNAL.notifyAll();
            }
            waiter.join();
        }
        blocked.join();
        sleeper.interrupt();
        sleeper.join();
        LockSupport.unpark(parker);
        return List.of(waiter, sleeper, parker, blocked);
    }

    static void holdInner(Thread unborn, Thread ended) {
        synchronized (INNER) {
            synchronized (INNER) {
                visit(); // @gathered
            }
        }
    }

    static void visit() {
        Thread.yield(); // @visit
    }

    static void awaitSignal() throws InterruptedException {
        synchronized (SIGNAL) {
            SIGNAL.wait();
        }
    }

    static void sleep() throws InterruptedException {
        Thread.sleep(Long.MAX_VALUE);
    }

    static void park() {
        while (!released) {
            LockSupport.park();
        }
    }

    static void enter() {
        synchronized (OUTER) {
            visit();
        }
    }

    static Thread start(String name, Job job, Thread.State awaited) {
        Thread thread = new Thread(GROUP, () -> perform(job), name);
        thread.start();
        while (thread.getState() != awaited) {
            Thread.yield();
        }
        return thread;
    }

    static void perform(Job job) {
        try {
            job.run();
        } catch (InterruptedException | RuntimeException early) {
            System.out.println(Thread.currentThread().getName() + ": " + early); // @early
        }
    }
}
