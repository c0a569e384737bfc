import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Calls of the JDK that look as if they could not wait, and do. Each wait here is ended by another
 * Java thread, so the program hangs if one stops them all.
 */
public class SurpriseWaits {
    static native int lease(String path);
    static native void giveUp(int fd);
    static native void limitUnsentBytes();

    static void openLeased(Outcome.Action opening) throws Exception {
        Files.writeString(Path.of("leased"), "text");
        int lease = lease("leased");
        Thread opener = Blocked.in("open", opening);
        System.gc();
        System.out.println("the opener is " + opener.getState());
        giveUp(lease);
        opener.join();
    }

    static void slowReader() throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
                Socket out = new Socket(loopback, server.getLocalPort());
                Socket in = server.accept()) {
            limitUnsentBytes();
            byte[] piece = new byte[128 << 10];
            Thread writer = Blocked.in("write", () -> {
                for (int i = 0; i < 128; i++) out.getOutputStream().write(piece);
            });
            in.getInputStream().skipNBytes(128L * piece.length);
            writer.join();
        }
    }

    /** Each registration writes a byte to a socket that only the service's own thread reads. */
    static void watchers(int count) throws IOException, InterruptedException {
        Path folder = Path.of(".");
        try (WatchService service = folder.getFileSystem().newWatchService()) {
            Semaphore gate = new Semaphore(0);
            List<Thread> threads = new ArrayList<>();
            Runnable register = () -> {
                gate.acquireUninterruptibly();
                try {
                    folder.register(service, StandardWatchEventKinds.ENTRY_CREATE);
                } catch (IOException failure) {
                    throw new AssertionError(failure);
                }
            };
            folder.register(service, StandardWatchEventKinds.ENTRY_CREATE);
            while (threads.size() < count) threads.add(new Thread(register));
            threads.forEach(Thread::start);
            while (gate.getQueueLength() < count) Thread.yield();
            gate.release(count);
            for (Thread thread : threads) thread.join();
        }
        System.out.println(count + " have registered");
    }

    public static void main(String[] arguments) throws Exception {
        System.loadLibrary("surprises");
        openLeased(() -> new FileInputStream("leased").close());
        openLeased(() -> new RandomAccessFile("leased", "rw").close());
        openLeased(() -> System.out.println(Files.readString(Path.of("leased"))));
        slowReader();
        watchers(400);
        // The program can end while a daemon is still stuck.
        lease("leased");
        Blocked.in("open", () -> new FileInputStream("leased").close());
    }
}
