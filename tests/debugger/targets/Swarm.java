package targets;

import java.util.ArrayList;
import java.util.List;

/** Several threads that pass one place at the same time. */
public final class Swarm {
    public static final int THREADS = 6;
    public static final int ROUNDS = 25;

    private static int total;

    private Swarm() {}

    public static void main(String[] arguments) throws InterruptedException {
        List<Thread> threads = new ArrayList<>(); // @start
        for (int number = 0; number < THREADS; number++) {
            threads.add(new Thread(Swarm::work, "worker " + number));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        System.out.println(total); // @end
    }

    static void work() {
        for (int round = 0; round < ROUNDS; round++) {
            int share = 1;
            Thread.yield(); // @hit
            add(share);
        }
    }

    static synchronized void add(int share) {
        total += share;
    }

    static String whoAmI() {
        Thread.yield();
        return Thread.currentThread().getName();
    }
}
