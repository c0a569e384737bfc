// skip: exact
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;
import sun.misc.Signal;

/** Shutdown hooks, signals and thread dumps, as seen from outside a child VM. */
public class Signals {
    static void start(String name, Outcome.Action body) {
        Thread thread = new Thread(() -> Outcome.attempt(name, body), name);
        thread.setDaemon(true);
        thread.start();
    }

    /** Between a monitor and a java.util.concurrent lock. */
    static void deadlock() throws InterruptedException {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch bothHold = new CountDownLatch(2);
        start("left", () -> {
            synchronized (monitor) {
                bothHold.countDown();
                bothHold.await();
                lock.lock();
            }
        });
        start("right", () -> {
            lock.lock();
            bothHold.countDown();
            bothHold.await();
            // On one line, since HotSpot shows a blocked thread at the bytecode after its own.
            synchronized (monitor) { lock.unlock(); }
        });
        while (!lock.hasQueuedThreads() || Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getState() == Thread.State.BLOCKED)) {
            Thread.sleep(1);
        }
    }

    static void beChild(String behaviour) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        if (behaviour.equals("deadlock")) deadlock();
        System.out.println("ready");
        switch (behaviour) {
            case "exit" -> System.exit(3);
            case "halt" -> Runtime.getRuntime().halt(4);
            case "throw" -> throw new IllegalStateException();
            case "spin" -> {
                while (true) {}
            }
            default -> System.in.read();
        }
    }

    /** A shell that starts a job in the background has it ignore some signals. */
    static Process launch(String behaviour) throws IOException {
        ProcessBuilder builder = OwnVm.with("Signals", behaviour);
        builder.command().addAll(0, List.of("env", "--default-signal"));
        Process child = builder.start();
        child.inputReader().readLine();
        return child;
    }

    static void send(String signal, Process child) throws Exception {
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + child.pid()).start().waitFor();
    }

    static void showEnd(String label, Process child) throws InterruptedException {
        System.out.println(label + ": " + child.inputReader().lines().toList() + child.waitFor());
    }

    static void dumpThreads() throws Exception {
        Process child = launch("deadlock");
        send("QUIT", child);
        BufferedReader dump = child.inputReader();
        dump.lines().dropWhile(line -> !line.startsWith("Found one Java-level deadlock"))
                .takeWhile(line -> !line.startsWith("Found 1 deadlock"))
                .map(line -> line.replaceAll("0x\\p{XDigit}+|(?<=Lambda\\$)\\d+", "N"))
                .forEach(System.out::println);
        child.getOutputStream().close();
        System.out.println("goes on: " + dump.lines().anyMatch("hook"::equals) + child.waitFor());
    }

    static void handleOwn() throws InterruptedException, IOException {
        Semaphore received = new Semaphore(0);
        Signal signal = new Signal("USR1");
        Signal.handle(signal, each -> {
            System.out.println(each + " in " + Thread.currentThread().getName());
            received.release();
        });
        Signal.raise(signal);
        received.acquire();
        Signal brokenPipe = new Signal("PIPE");
        Signal.handle(brokenPipe, Signal.handle(brokenPipe, each -> {}));
        Pipe pipe = Pipe.open();
        pipe.source().close();
        Outcome.show("after its handler is back", () -> pipe.sink().write(ByteBuffer.allocate(1)));
        Outcome.show("the VM's own", () -> Signal.handle(new Signal("QUIT"), each -> {}));
        Outcome.show("not to be caught", () -> Signal.handle(new Signal("KILL"), each -> {}));
        Outcome.show("unknown", () -> new Signal("NOTHING"));
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            beChild(arguments[0]);
            return;
        }
        for (String behaviour : List.of("exit", "halt", "throw")) {
            showEnd(behaviour, launch(behaviour));
        }
        for (String signal : List.of("INT", "TERM", "HUP")) {
            Process child = launch(signal.equals("INT") ? "spin" : "read");
            send(signal, child);
            showEnd(signal, child);
        }
        ProcessBuilder unplugged = OwnVm.with("Signals", "exit");
        unplugged.command().addAll(0, List.of("sh", "-c", "exec \"$@\" <&- >&- 2>&-", "sh"));
        showEnd("without standard streams", unplugged.start());
        dumpThreads();
        handleOwn();
    }
}
