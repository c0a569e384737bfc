import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Meets with the troubles that its arguments name. */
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

    static void runChild() throws IOException, InterruptedException {
        String java = System.getProperty("java.home").concat("/bin/java");
        new ProcessBuilder(java, "Troubles", "none").inheritIO().start().waitFor();
    }

    static void meetWith(String trouble) throws IOException, InterruptedException {
        System.out.println("in ".concat(trouble));
        switch (trouble) {
            case "child" -> runChild();
            case "uncaught" -> start("worker", Troubles::fail).join();
            case "deadlock" -> deadlock();
            case "status" -> System.exit(3);
            case "hang" -> Thread.sleep(Long.MAX_VALUE);
            default -> {}
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        for (String trouble : arguments) meetWith(trouble);
    }
}
