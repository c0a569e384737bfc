import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Work for machine-limits.sh. */
public class Frugal {
    /** Fills a third of the heap, or the number of megabytes if that is less, and collects. */
    static void fill(long megabytes) {
        long pieces = Math.min(megabytes << 20, Runtime.getRuntime().maxMemory() / 3) >> 12;
        List<byte[]> kept = new ArrayList<>();
        while (kept.size() < pieces) kept.add(new byte[1 << 12]);
        System.gc();
        System.out.println("filled " + (kept.size() == pieces));
    }

    static void crowd(int count) throws InterruptedException {
        Semaphore gate = new Semaphore(0);
        List<Thread> threads = new ArrayList<>();
        while (threads.size() < count) {
            Thread thread = new Thread(gate::acquireUninterruptibly);
            thread.start();
            threads.add(thread);
        }
        gate.release(count);
        for (Thread thread : threads) thread.join();
        System.out.println(count + " threads have ended");
    }

    static void useUpFiles() throws IOException, InterruptedException {
        List<InputStream> open = new ArrayList<>();
        try {
            while (true) open.add(new FileInputStream("/dev/null"));
        } catch (IOException full) {
            System.out.println(full.getMessage());
        }
        Thread.sleep(1);
        System.out.println("has processors " + (Runtime.getRuntime().availableProcessors() > 0));
        for (InputStream each : open) each.close();
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("files")) useUpFiles();
        if (arguments[0].equals("fill")) fill(Long.parseLong(arguments[1]));
        crowd(arguments[0].equals("threads") ? Integer.parseInt(arguments[1]) : 20);
        int mappings = Files.readAllLines(Path.of("/proc/self/maps")).size();
        System.out.println("few mappings " + (mappings < 1000));
        System.out.println("child " + new ProcessBuilder("true").start().waitFor());
    }
}
