package bugs;

import static bugs.Bugs.check;
import static bugs.Bugs.together;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;

/** Wake-ups that are missed, that reach the wrong thread, or that come for no reason. */
public final class Signals {
    private static final Object LOCK = new Object();
    private static volatile boolean isReady;
    private static int items;

    private Signals() {}

    public static void checkedOutsideTheLock(boolean isFixed) throws Exception {
        together(() -> {
            while (!isReady) {
                synchronized (LOCK) {
                    if (!isFixed || !isReady) LOCK.wait();
                }
            }
        }, Signals::announce);
    }

    public static void ifInPlaceOfWhile(boolean isFixed) throws Exception {
        together(() -> {
            synchronized (LOCK) {
                if (!isReady) LOCK.wait();
                while (isFixed && !isReady) LOCK.wait();
                check(isReady);
            }
        }, Signals::announce);
    }

    /** A producer may wake the other producer, and a consumer the other consumer. */
    public static void notifyInPlaceOfNotifyAll(boolean isFixed) throws Exception {
        Bugs.Work produce = () -> exchange(0, isFixed);
        Bugs.Work consume = () -> exchange(1, isFixed);
        together(produce, produce, consume, consume);
    }

    public static void countedDownTooEarly(boolean isFixed) throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        together(() -> {
            if (!isFixed) done.countDown();
            isReady = true;
            done.countDown();
        }, () -> {
            done.await();
            check(isReady);
        });
    }

    public static void unparkedBeforeTheFlag(boolean isFixed) throws Exception {
        Thread waiter = Bugs.start(() -> {
            while (!isReady) LockSupport.park();
        });
        isReady = isFixed;
        LockSupport.unpark(waiter);
        isReady = true;
    }

    private static void announce() {
        synchronized (LOCK) {
            isReady = true;
            LOCK.notifyAll();
        }
    }

    private static void exchange(int awaited, boolean wakesAll) throws InterruptedException {
        synchronized (LOCK) {
            while (items != awaited) LOCK.wait();
            items = 1 - awaited;
            if (wakesAll) {
                LOCK.notifyAll();
            } else {
                LOCK.notify();
            }
        }
    }
}
