import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Ends in the way that its argument names. */
public class Troubles {
    static final Object monitor = new Object();
    static final Lock lock = new ReentrantLock();
    static final CountDownLatch bothHoldOne = new CountDownLatch(2);

    static void meet() {
        bothHoldOne.countDown();
        while (bothHoldOne.getCount() > 0) Thread.yield();
    }

    static Thread start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void takeMonitorFirst() {
        synchronized (monitor) {
            meet();
            lock.lock();
        }
    }

    static void takeLockFirst() {
        lock.lock();
        meet();
        synchronized (monitor) {
            lock.unlock();
        }
    }

    static void deadlock() {
        Thread left = start("left", Troubles::takeMonitorFirst);
        Thread right = start("right", Troubles::takeLockFirst);
        while (left.getState() != Thread.State.WAITING || right.getState() != Thread.State.BLOCKED) {
            Thread.yield();
        }
    }

    static void fail() {
        throw new IllegalStateException("out of stock");
    }

    public static void main(String[] arguments) throws InterruptedException {
        System.out.println("in ".concat(arguments[0]));
        switch (arguments[0]) {
            case "uncaught" -> start("worker", Troubles::fail).join();
            case "deadlock" -> deadlock();
            case "status" -> System.exit(3);
            case "hang" -> Thread.sleep(Long.MAX_VALUE);
            default -> {}
        }
    }
}
