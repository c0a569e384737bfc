// preload: libslowlookup.so
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.concurrent.Future;

/**
 * Each call here waits in one thread until the main thread ends the wait: by feeding it, by closing
 * or by an interrupt. A call that blocked the whole VM would hang the test.
 */
@SuppressWarnings("try")
public class BlockingCalls {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);
    /** More than the buffers of a pipe or a socket hold. */
    static final int FLOOD = 16 << 20;

    interface Waker {
        void wake(Thread waiter) throws Exception;
    }

    static void check(String title, String method, Outcome.Action call, Waker waker)
            throws Exception {
        System.out.println(title);
        Thread waiter = Blocked.in(method, call);
        waker.wake(waiter);
        waiter.join();
    }

    static Waker closing(Closeable resource) {
        return waiter -> resource.close();
    }

    static void pipes() throws Exception {
        Pipe pipe = Pipe.open();
        Outcome.Action read = () -> pipe.source().read(ByteBuffer.allocate(1));
        check("pipe, fed", "read", read, waiter -> pipe.sink().write(ByteBuffer.allocate(1)));
        ByteBuffer[] pieces = {ByteBuffer.allocate(50_000), ByteBuffer.allocate(50_000)};
        check("full pipe, drained", "writev", () -> pipe.sink().write(pieces), waiter -> {
            ByteBuffer all = ByteBuffer.allocate(100_000);
            while (all.hasRemaining()) pipe.source().read(all);
        });
        check("pipe, interrupted", "read", read, Thread::interrupt);

        Pipe full = Pipe.open();
        check("full pipe, closed", "write", () -> {
            while (true) full.sink().write(ByteBuffer.allocate(100_000));
        }, closing(full.sink()));
    }

    static void namedPipes() throws Exception {
        new ProcessBuilder("mkfifo", "fifo", "resolver").start().waitFor();
        check("named pipe as a stream", "open", () -> new FileInputStream("fifo").close(),
                waiter -> new FileOutputStream("fifo").close());
        check("named pipe as a channel", "open", () -> Files.writeString(Path.of("fifo"), "text"),
                waiter -> Files.readString(Path.of("fifo")));
        check("name look-up", "lookup", () -> InetAddress.getByName("localhost"),
                waiter -> new FileOutputStream("resolver").close());
        Files.delete(Path.of("resolver"));
    }

    /** Whichever reader comes too late for a byte must not hold the other up. */
    static void twoReaders() throws Exception {
        try (RandomAccessFile fifo = new RandomAccessFile("fifo", "rw")) {
            Thread rival = Blocked.in("read", () -> {
                while (fifo.read() == 0) fifo.write(0);
            });
            for (int round = 0; round < 1000; round++) {
                fifo.write(0);
                fifo.read();
            }
            fifo.write(1);
            rival.join();
        }
    }

    static void sockets() throws Exception {
        ServerSocket server = new ServerSocket(0, 1, LOOPBACK);
        Socket client = new Socket();
        Socket[] accepted = new Socket[1];
        check("accept, connected", "accept", () -> accepted[0] = server.accept(),
                waiter -> client.connect(server.getLocalSocketAddress()));
        check("accept, closed", "accept", server::accept, closing(server));

        Outcome.Action read = () -> client.getInputStream().read();
        check("socket, fed", "read", read, waiter -> accepted[0].getOutputStream().write(1));
        check("full socket, drained", "write",
                () -> client.getOutputStream().write(new byte[FLOOD]),
                waiter -> accepted[0].getInputStream().skipNBytes(FLOOD));
        client.setSoTimeout(1);
        Outcome.attempt("socket, timed out", read);
        client.setSoTimeout(Integer.MAX_VALUE);
        check("socket with a time-out, closed", "poll", read, closing(client));
    }

    /** The buffers hold less than their sizes say, as each small segment is charged extra. */
    static void smallWindows(int sendBuffer, int piece) throws Exception {
        try (ServerSocket server = new ServerSocket(); Socket client = new Socket()) {
            server.setReceiveBufferSize(1024);
            server.bind(ANY_PORT);
            client.setSendBufferSize(sendBuffer);
            client.connect(server.getLocalSocketAddress());
            Socket accepted = server.accept();
            check("small window, closed by the peer", "write", () -> {
                try {
                    while (true) client.getOutputStream().write(new byte[piece]);
                } catch (IOException reset) {
                    // Its message depends on when it came.
                }
            }, closing(accepted));
        }
    }

    static void lingering() throws Exception {
        try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT)) {
            SocketChannel client = SocketChannel.open(server.getLocalAddress());
            SocketChannel accepted = server.accept();
            client.configureBlocking(false);
            while (client.write(ByteBuffer.allocate(1 << 20)) > 0) {}
            client.configureBlocking(true);
            client.socket().setSoLinger(true, 1000);
            check("lingering close", "close", client::close, closing(accepted));
        }
    }

    static void channels(ServerSocketChannel server) throws Exception {
        SocketChannel client = SocketChannel.open(server.getLocalAddress());
        SocketChannel accepted = server.accept();
        check("full channel, interrupted", "write", () -> {
            while (true) client.write(ByteBuffer.allocate(1 << 20));
        }, Thread::interrupt);
        accepted.close();
        SocketChannel reader = SocketChannel.open(server.getLocalAddress());
        try (SocketChannel silent = server.accept()) {
            check("channel, closed", "read", () -> reader.read(ByteBuffer.allocate(1)),
                    closing(reader));
        }
        check("accept, interrupted", "accept", server::accept, Thread::interrupt);
    }

    static void datagrams() throws Exception {
        DatagramSocket socket = new DatagramSocket(ANY_PORT);
        Outcome.Action receive = () -> socket.receive(new DatagramPacket(new byte[1], 1));
        check("datagram, sent", "receive", receive, waiter -> {
            try (DatagramChannel sender = DatagramChannel.open().bind(ANY_PORT)) {
                sender.send(ByteBuffer.allocate(1), socket.getLocalSocketAddress());
            }
        });
        check("datagram, closed", "receive", receive, closing(socket));
    }

    static void selectors() throws Exception {
        Selector selector = Selector.open();
        Outcome.Action select = () -> System.out.println("  " + selector.select() + " ready");
        check("selector, woken", "wait", select, waiter -> selector.wakeup());
        check("selector, interrupted", "wait", select, Thread::interrupt);
        System.out.println("selector, timed out: " + selector.select(1));
        Pipe pipe = Pipe.open();
        pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
        check("selector, fed", "wait", select, waiter -> pipe.sink().write(ByteBuffer.allocate(1)));
        pipe.source().close();
        check("selector, closed", "wait", select, closing(selector));

        try (var server = AsynchronousServerSocketChannel.open().bind(ANY_PORT);
                var client = AsynchronousSocketChannel.open()) {
            Future<AsynchronousSocketChannel> accepted = server.accept();
            client.connect(server.getLocalAddress()).get();
            Future<Integer> read = accepted.get().read(ByteBuffer.allocate(9));
            client.write(ByteBuffer.allocate(3));
            System.out.println("asynchronous channel: " + read.get());
        }
    }

    static void processes() throws Exception {
        Process cat = new ProcessBuilder("cat").start();
        check("child's output", "read", () -> cat.getInputStream().read(), waiter -> {
            cat.getOutputStream().write(1);
            cat.getOutputStream().flush();
        });
        check("child's input", "write", () -> cat.getOutputStream().write(new byte[1 << 20]),
                waiter -> cat.getInputStream().readNBytes(1 << 20));
        Future<Process> exit = cat.onExit();
        cat.getOutputStream().close();
        System.out.println("child's end: " + exit.get().exitValue());
        Process silent = new ProcessBuilder("cat").start();
        check("child destroyed under its reader", "read", () -> silent.getInputStream().read(),
                waiter -> silent.destroy());
        Process victim = new ProcessBuilder("cat").start();
        victim.toHandle().destroyForcibly();
        System.out.println("killed: " + victim.waitFor());
    }

    /** The child is this program again. It holds a lock, and waits for its standard input. */
    static void holdLock() throws Exception {
        try (FileChannel file = FileChannel.open(Path.of("locked"), CREATE, WRITE)) {
            file.lock();
            Thread reader = Blocked.in("read", System.in::read);
            System.out.write('!');
            System.out.flush();
            reader.join();
        }
    }

    static void locks() throws Exception {
        Process holder = OwnVm.with("BlockingCalls", "child").start();
        holder.getInputStream().read();
        FileChannel first = FileChannel.open(Path.of("locked"), WRITE);
        check("file lock, interrupted", "lock", first::lock, Thread::interrupt);
        FileChannel second = FileChannel.open(Path.of("locked"), WRITE);
        check("file lock, released", "lock", second::lock, closing(holder.getOutputStream()));
        System.out.println("standard input");
        holder.getInputStream().transferTo(System.out);
    }

    static void watching() throws IOException, InterruptedException {
        try (WatchService service = FileSystems.getDefault().newWatchService()) {
            Path.of(".").register(service, StandardWatchEventKinds.ENTRY_CREATE);
            Files.createFile(Path.of("new"));
            System.out.println("watched: " + service.take().pollEvents().get(0).context());
        }
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments.length > 0) {
            holdLock();
            return;
        }
        pipes();
        namedPipes();
        twoReaders();
        sockets();
        smallWindows(65_536, 32_000);
        smallWindows(1024, 4096);
        lingering();
        channels(ServerSocketChannel.open().bind(ANY_PORT));
        channels(ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of("socket")));
        datagrams();
        selectors();
        processes();
        locks();
        watching();
    }
}
