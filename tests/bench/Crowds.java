import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;

/** Keeps a number of one kind of thing alive. Usage: Crowds KIND COUNT. */
public class Crowds {
    record Link(Link next, long payload) {}

    /** Defined again and again, as a hidden class. */
    static class Template implements Runnable {
        @Override
        public void run() {}
    }

    public static void main(String[] args) throws Exception {
        int count = Integer.parseInt(args[1]);
        List<?> kept = switch (args[0]) {
            case "live-megabytes" -> chains(count);
            case "threads" -> threads(count, Thread::new);
            case "virtual-threads" -> threads(count, virtualThreads());
            case "classes" -> classes(count);
            default -> throw new IllegalArgumentException(args[0]);
        };
        System.gc();
        System.out.println(kept.size());
    }

    static List<Link> chains(int megabytes) {
        final int linksPerMegabyte = (1 << 20) / 32;
        List<Link> chains = new ArrayList<>();
        for (int i = 0; i < megabytes; i++) {
            Link chain = null;
            for (int link = 0; link < linksPerMegabyte; link++) chain = new Link(chain, link);
            chains.add(chain);
        }
        return chains;
    }

    /** By reflection, since this file is compiled for Java 17. */
    static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory")
                .invoke(builder);
    }

    static List<Thread> threads(int count, ThreadFactory factory) throws InterruptedException {
        CountDownLatch allStarted = new CountDownLatch(count);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) threads.add(factory.newThread(() -> meet(allStarted)));
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        return threads;
    }

    static void meet(CountDownLatch latch) {
        latch.countDown();
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static List<Runnable> classes(int count) throws Exception {
        byte[] bytes;
        try (InputStream file = Crowds.class.getResourceAsStream("Crowds$Template.class")) {
            bytes = file.readAllBytes();
        }
        List<Runnable> instances = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Class<?> copy = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            instances.add((Runnable) copy.getDeclaredConstructor().newInstance());
        }
        instances.forEach(Runnable::run);
        return instances;
    }
}
