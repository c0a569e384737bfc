import java.io.FileOutputStream;
import java.io.IOException;

/** What embedder.c calls. */
final class Guest {
    private Guest() {}

    static void greet() {
        System.out.println("hello from " + Thread.currentThread().toString().replaceAll("#\\d+,", ""));
    }

    static void fail() {
        throw new IllegalStateException("from the guest");
    }

    static void startWorker() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            try (FileOutputStream pipe = new FileOutputStream("pipe")) {
                Thread.sleep(1);
                pipe.write(42);
            } catch (IOException | InterruptedException problem) {
                throw new AssertionError(problem);
            }
        }, "worker").start();
    }
}
