// options: -Xss256k
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** Thousands of threads at once, and java.util.concurrent. An argument sets how many. */
public class ManyThreads {
    static void crowd(int count) throws InterruptedException {
        CountDownLatch arrived = new CountDownLatch(count);
        CountDownLatch released = new CountDownLatch(1);
        AtomicLong sum = new AtomicLong();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int number = i;
            threads.add(new Thread(() -> {
                int[] own = {number};
                arrived.countDown();
                try {
                    released.await();
                } catch (InterruptedException exception) {
                    throw new AssertionError(exception);
                }
                sum.addAndGet(own[0]);
            }));
        }
        threads.forEach(Thread::start);
        arrived.await();
        System.gc();
        released.countDown();
        for (Thread thread : threads) thread.join();
        System.out.println(sum);
    }

    static void pipeline() throws Exception {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(3);
        Callable<Long> consumer = () -> {
            long sum = 0;
            for (int i = 0; i < 1000; i++) sum += queue.take();
            return sum;
        };
        ExecutorService pool = Executors.newFixedThreadPool(2);
        Future<Long> first = pool.submit(consumer);
        Future<Long> second = pool.submit(consumer);
        for (int i = 0; i < 2000; i++) queue.put(i);
        System.out.println(first.get() + second.get());
        pool.shutdown();
    }

    public static void main(String[] arguments) throws Exception {
        crowd(arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2000);
        pipeline();
        System.out.println(LongStream.range(0, 100_000).parallel().map(n -> n * n).sum());
    }
}
