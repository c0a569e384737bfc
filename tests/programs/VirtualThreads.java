// Virtual threads: their life, parking, pinning, monitors, stacks and collection.
// jdk: 21 25
// run: --
// run: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.trackAllThreads=false -- alone
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

public class VirtualThreads {
    interface Task {
        void run() throws Exception;
    }

    static Thread start(Task task) {
        return Thread.ofVirtual().name("subject").start(() -> {
            try {
                task.run();
            } catch (Exception exception) {
                System.out.println("threw " + exception);
            }
        });
    }

    static Thread await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
        return thread;
    }

    static List<String> names(StackTraceElement[] frames) {
        return Arrays.stream(frames).map(StackTraceElement::getMethodName).toList();
    }

    static void life() throws Exception {
        ThreadLocal<String> local = ThreadLocal.withInitial(() -> "unset");
        local.set("main's");
        Thread thread = start(() -> {
            Thread self = Thread.currentThread();
            System.out.println(self.isVirtual() + " " + self.isDaemon() + " " + local.get() + " "
                    + self.getThreadGroup().getName() + " " + self.getState());
            local.set("own");
            Thread.sleep(Duration.ofMillis(2));
            Thread.yield();
            System.out.println(local.get() + " " + (self == Thread.currentThread()));
            System.out.println(self.toString().replaceAll("[0-9]+", "N"));
            System.out.println(names(new Throwable().getStackTrace()));
            System.out.println("walked " + StackWalker.getInstance().walk(all -> all.count()));
            System.out.println(Thread.getAllStackTraces().containsKey(self) + " "
                    + ManagementFactory.getThreadMXBean().getThreadInfo(self.threadId()));
        });
        thread.join();
        System.out.println(thread.getState() + " " + thread.getStackTrace().length);
        Thread.ofVirtual()
                .uncaughtExceptionHandler((t, e) -> System.out.println("uncaught " + e))
                .start(() -> { throw new IllegalStateException("lost"); })
                .join();
    }

    static void parking() throws Exception {
        Thread parked = await(start(() -> {
            while (!Thread.interrupted()) LockSupport.park("blocker");
        }), Thread.State.WAITING);
        System.out.println(names(parked.getStackTrace()) + " " + LockSupport.getBlocker(parked));
        parked.interrupt();
        parked.join();
        Thread sleeper = await(start(() -> Thread.sleep(1_000_000)), Thread.State.TIMED_WAITING);
        sleeper.interrupt();
        sleeper.join();
    }

    /** Keeps a value of each kind in every frame, and lets collections move the objects. */
    static long descend(int depth, double half, String text) {
        if (depth == 0) return text.length();
        int[] own = {depth};
        Thread.yield();
        if (depth % 100 == 0) System.gc();
        return (long) (2 * half) + descend(depth - 1, half + 0.5, text + depth % 10) + own[0];
    }

    static int overflow(int depth) {
        try {
            return overflow(depth + 1);
        } catch (StackOverflowError error) {
            return depth;
        }
    }

    static void stacks() throws Exception {
        start(() -> System.out.println(descend(300, 0.5, ""))).join();
        start(() -> System.out.println("deep: " + (overflow(0) > 1000))).join();
        start(() -> {
            try {
                Thread.yield();
                throw new ArithmeticException("after a yield");
            } finally {
                Thread.yield();
            }
        }).join();
    }

    static class Initialized {
        static final CountDownLatch GATE = gate;

        static {
            try {
                GATE.await();
            } catch (InterruptedException exception) {
                System.out.println("interrupted while pinned");
            }
        }
    }

    static CountDownLatch gate = new CountDownLatch(1);

    static void pinning() throws Exception {
        Thread pinned = await(start(() -> new Initialized()), Thread.State.WAITING);
        System.out.println(names(pinned.getStackTrace()));
        System.out.println(pinned.toString().replaceAll("[0-9]+", "N"));
        pinned.interrupt();
        pinned.join();
    }

    static void monitors() throws Exception {
        Object lock = new Object();
        Thread blocked;
        synchronized (lock) {
            blocked = await(start(() -> {
                synchronized (lock) {
                    synchronized (lock) {
                        System.out.println("entered " + Thread.holdsLock(lock));
                        lock.wait(2);
                        lock.wait();
                    }
                    System.out.println("notified " + Thread.holdsLock(lock));
                    lock.wait(1_000_000);
                }
            }), Thread.State.BLOCKED);
            System.out.println(names(blocked.getStackTrace()));
        }
        await(blocked, Thread.State.WAITING);
        System.gc();
        synchronized (lock) {
            lock.notify();
            System.out.println(blocked.getState());
        }
        await(blocked, Thread.State.TIMED_WAITING).interrupt();
        blocked.join();
    }

    static int turn;

    static synchronized void takeTurn(int own) throws InterruptedException {
        while (turn != own) VirtualThreads.class.wait();
        Thread.yield();
        turn++;
        VirtualThreads.class.notifyAll();
    }

    /** More threads wait than a scheduler may have carriers, so this ends only if none is pinned. */
    static void crowdAtMonitor() throws Exception {
        List<Thread> threads = new ArrayList<>();
        for (int i = 300; i-- > 0;) {
            int own = i;
            threads.add(start(() -> takeTurn(own)));
        }
        for (Thread thread : threads) thread.join();
        System.out.println("turns: " + turn);
    }

    static void crowd() throws Exception {
        AtomicInteger sum = new AtomicInteger();
        SynchronousQueue<Integer> queue = new SynchronousQueue<>();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < 40_000; i++) executor.submit(() -> sum.addAndGet(queue.take()));
            System.gc();
            for (int i = 0; i < 40_000; i++) queue.put(i);
        }
        System.out.println(sum);
    }

    static void collection() throws Exception {
        List<WeakReference<Object>> locals = new ArrayList<>();
        Thread thread = await(start(() -> {
            Object local = new Object();
            locals.add(new WeakReference<>(local));
            while (local.hashCode() != -1) LockSupport.park();
        }), Thread.State.WAITING);
        System.gc();
        System.out.println("kept: " + (locals.get(0).get() != null) + " " + thread.getState());
        thread = null;
        while (locals.get(0).get() != null) System.gc();
        System.out.println("collected");
    }

    public static void main(String[] arguments) throws Exception {
        life();
        parking();
        stacks();
        pinning();
        monitors();
        if (Runtime.version().feature() >= 25) crowdAtMonitor();
        if (arguments.length > 0) {
            collection();
        } else {
            crowd();
        }
    }
}
