// status: 1
// also: stress
// run: -- chain
// run: -- reflective
// run: -- initializer
// run: -- thread
// run: -Dfile.encoding=ISO-8859-1 -- chain
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** An uncaught exception prints HotSpot's trace, byte for byte. */
public class UncaughtTrace {
    static class Broken {
        static final int VALUE = Integer.parseInt("forty-two");
    }

    static class Resource implements AutoCloseable {
        void use() throws IOException {
            throw new IOException("栈帧 déjà vu \uD83D\uDC1B");
        }

        @Override
        public void close() {
            System.arraycopy(new int[1], 0, new long[1], 0, 1);
        }
    }

    public static void chain() {
        try (Resource resource = new Resource()) {
            resource.use();
        } catch (IOException cause) {
            throw new UncheckedIOException("方法C抛出了异常", cause);
        }
    }

    static void failInTwoThreads() throws InterruptedException {
        Thread worker = new Thread(() -> List.of(0).forEach(zero -> System.exit(1 / zero)), "工人");
        worker.start();
        worker.join();
        worker.start();
    }

    public static void main(String[] arguments) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        switch (arguments[0]) {
            case "chain" -> chain();
            case "reflective" -> UncaughtTrace.class.getMethod("chain").invoke(null);
            case "initializer" -> System.out.println(Broken.VALUE);
            default -> failInTwoThreads();
        }
    }
}
