package bugs;

import static bugs.Bugs.check;
import static bugs.Bugs.times;
import static bugs.Bugs.together;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Locks that are taken in the wrong order, or that guard too little. */
public final class Locks {
    private static int balance = 10;

    private Locks() {}

    public static void oppositeOrders(boolean isFixed) throws Exception {
        Object left = new Object();
        Object right = new Object();
        together(() -> nest(left, right), () -> nest(isFixed ? left : right, isFixed ? right : left));
    }

    public static void philosophers(boolean isFixed) throws Exception {
        Lock[] forks = new Lock[5];
        Bugs.Work[] diners = new Bugs.Work[forks.length];
        for (int seat = 0; seat < forks.length; seat++) {
            forks[seat] = new ReentrantLock();
            int next = (seat + 1) % forks.length;
            int one = isFixed ? Math.min(seat, next) : seat;
            int other = seat + next - one;
            diners[seat] = () -> holding(forks[one], () -> holding(forks[other], () -> {}));
        }
        together(diners);
    }

    public static void releasedBetween(boolean isFixed) throws Exception {
        Lock lock = new ReentrantLock();
        Bugs.Work withdraw = () -> {
            boolean[] hasEnough = new boolean[1];
            holding(lock, () -> hasEnough[0] = balance >= 10);
            if (hasEnough[0]) holding(lock, () -> balance -= 10);
        };
        times(2, isFixed ? () -> holding(lock, withdraw) : withdraw);
        check(balance == 0);
    }

    public static void writeUnderReadLock(boolean isFixed) throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        times(2, () -> holding(isFixed ? lock.writeLock() : lock.readLock(), () -> balance++));
        check(balance == 12);
    }

    public static void lockIsReplaced(boolean isFixed) throws Exception {
        Object[] lock = {new Object()};
        times(2, () -> {
            synchronized (lock[0]) {
                if (!isFixed) lock[0] = new Object();
                balance++;
            }
        });
        check(balance == 12);
    }

    private static void nest(Object outer, Object inner) {
        synchronized (outer) {
            synchronized (inner) {
                balance++;
            }
        }
    }

    private static void holding(Lock lock, Bugs.Work work) throws Exception {
        lock.lock();
        try {
            work.run();
        } finally {
            lock.unlock();
        }
    }
}
