package targets;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;

/** Threads that race, and use clocks, timers, a file, sockets, JNI, new classes and much memory. */
public final class Workshop {
    public static final int ROUNDS = 8;

    static final long[] LATEST = new long[3];
    static long racy;
    static Object churn;

    private Workshop() {}

    /** One round of a worker's work, whose result depends on the outside. */
    interface Job {
        long perform(int round) throws IOException, InterruptedException;
    }

    public static void main(String[] arguments) throws InterruptedException {
        Path log = Path.of(arguments[0]); // @start
        List<Job> jobs = List.of(round -> write(log, round), Workshop::talk, Workshop::compress);
        List<Thread> workers = new ArrayList<>();
        for (Job job : jobs) {
            int number = workers.size();
            workers.add(new Thread(() -> work(number, job), "worker-" + number));
        }
        workers.forEach(Thread::start);
        for (Thread worker : workers) {
            worker.join();
        }
        System.out.println("finished"); // @end
    }

    static void work(int number, Job job) {
        try {
            for (int round = 0; round < ROUNDS; round++) {
                long result = job.perform(round) + System.nanoTime() + new Object().hashCode();
                for (int spin = 0; spin < 20_000; spin++) {
                    racy = racy * 31 + number;
                }
                churn = new byte[1 << 20];
                LATEST[number] = result; // @mark
            }
        } catch (IOException | InterruptedException problem) {
            throw new IllegalStateException(problem);
        }
    }

    static long write(Path log, int round) throws IOException, InterruptedException {
        Files.writeString(log, round + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        System.out.println("round " + round);
        Thread.sleep(1);
        return Files.size(log);
    }

    static long talk(int round) throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
                Socket near = new Socket(loopback, server.getLocalPort());
                Socket far = server.accept()) {
            near.getOutputStream().write(round);
            return far.getInputStream().read() + far.getPort();
        }
    }

    static long compress(int round) {
        if (round == ROUNDS / 2) {
            System.gc();
        }
        Deflater deflater = new Deflater();
        deflater.setInput(Long.toString(racy).repeat(round + 1).getBytes());
        deflater.finish();
        int size = deflater.deflate(new byte[256]);
        deflater.end();
        return size;
    }
}
