package wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static wire.Command.*;
import static wire.Modifiers.SUSPEND_ALL;

import harness.Debuggee;
import harness.Launch;
import harness.ResourceUsage;
import harness.Run;
import harness.Scenario;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.List;
import targets.Echo;
import targets.Spinner;

/** Whatever a client does, the program runs on and the next debugger can attach. */
public final class BadClients {
    private static final int TOLERATED_GROWTH_MEGABYTES = 200;

    private final Run run;
    private final Debuggee debuggee;
    private final int port;

    private BadClients(Run run) throws Exception {
        this.run = run;
        debuggee = Launch.of(run, Echo.class).running();
        port = debuggee.awaitPort();
    }

    @Scenario(compared = false)
    public static void wrongHandshake(Run run) throws Exception {
        BadClients test = new BadClients(run);
        Socket browser = test.connect();
        browser.getOutputStream().write(
                "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII));
        test.expectHungUpOn(browser);
        test.connect().close();
        test.expectHealthy();
    }

    @Scenario(compared = false)
    public static void silent(Run run) throws Exception {
        BadClients test = new BadClients(run);
        test.connect();
        test.connect().getOutputStream().write(Connection.HANDSHAKE, 0, 4);
        test.expectHealthy();
    }

    @Scenario(compared = false)
    public static void halfClosed(Run run) throws Exception {
        BadClients test = new BadClients(run);
        Socket socket = test.greet();
        socket.getOutputStream().write(packet(VM_SUSPEND));
        socket.getOutputStream().write(packet(VM_VERSION), 0, 5);
        socket.shutdownOutput();
        test.expectHungUpOn(socket);
        test.expectHealthy();
    }

    @Scenario(compared = false)
    public static void impossibleLengths(Run run) throws Exception {
        BadClients test = new BadClients(run);
        for (int length : new int[] {Integer.MAX_VALUE, -1, 0, Connection.HEADER_SIZE - 1}) {
            Socket socket = test.greet();
            socket.getOutputStream().write(
                    ByteBuffer.wrap(packet(VM_VERSION)).putInt(length).array());
            test.expectHungUpOn(socket);
        }
        test.expectHealthy();
    }

    @Scenario(compared = false)
    public static void secondClient(Run run) throws Exception {
        BadClients test = new BadClients(run);
        Wire first = test.attach();
        try (Socket second = test.connect()) {
            second.getOutputStream().write(Connection.HANDSHAKE);
            second.getOutputStream().write(packet(VM_EXIT, 1));
            test.expectHungUpOn(second);
        } catch (SocketException refused) {
            run.note("the second client was refused");
        }
        test.debuggee.echo("beside the first");
        first.call(VM_DISPOSE);
        test.debuggee.awaitPort();
        test.expectHealthy();
    }

    /** Its commands' replies would fill gigabytes. */
    @Scenario(compared = false)
    public static void neverReadsReplies(Run run) throws Exception {
        BadClients test = new BadClients(run);
        test.debuggee.echo("before");
        ResourceUsage before = ResourceUsage.of(test.debuggee);
        try (SocketChannel channel =
                        SocketChannel.open(new InetSocketAddress(Debuggee.LOOPBACK, test.port))) {
            Connection.shakeHands(channel.socket());
            channel.configureBlocking(false);
            ByteBuffer commands = ByteBuffer.allocate(Connection.HEADER_SIZE * 100_000);
            while (commands.hasRemaining()) {
                commands.put(packet(VM_ALL_CLASSES_WITH_GENERIC));
            }
            channel.write(commands.flip());
            for (int round = 0; round < 100; round++) {
                test.debuggee.echo("meanwhile");
            }
            test.expectBounded(before);
        }
        test.debuggee.awaitPort();
        test.expectHealthy();
    }

    /** The events of the flood would fill gigabytes, so the VM has to give up on this client. */
    @Scenario(compared = false)
    public static void neverReadsEvents(Run run) throws Exception {
        BadClients test = new BadClients(run);
        test.debuggee.echo("before");
        ResourceUsage before = ResourceUsage.of(test.debuggee);
        Socket socket = test.greet();
        for (int request = 0; request < 100; request++) {
            socket.getOutputStream().write(
                    packet(REQUEST_SET, EventKind.METHOD_ENTRY, Modifiers.SUSPEND_NONE, 0));
        }
        for (int round = 0; round < 2000; round++) {
            test.debuggee.echo("flood");
        }
        test.expectBounded(before);
        socket.close();
        test.expectHealthy();
    }

    @Scenario(compared = false)
    public static void diesMidStep(Run run) throws Exception {
        BadClients test = new BadClients(run);
        Wire wire = test.stopInEcho();
        wire.call(THREAD_SUSPEND, wire.thread());
        wire.request(EventKind.SINGLE_STEP, SUSPEND_ALL,
                Modifiers.step(wire.thread(), Modifiers.STEP_LINE, Modifiers.STEP_INTO));
        wire.call(VM_HOLD_EVENTS);
        wire.call(VM_RESUME);
        wire.call(THREAD_RESUME, wire.thread());
        test.dieAndExpectHealthy(wire);
    }

    @Scenario(compared = false)
    public static void diesAtBreakpointInsideInvoke(Run run) throws Exception {
        BadClients test = new BadClients(run);
        Wire wire = test.stopInEcho();
        wire.invokeStatic(wire.type(Echo.class), "answer", Value.of(wire.newString("invoked")));
        run.expect("inside the invoke", EventKind.BREAKPOINT, wire.await().first().kind());
        test.dieAndExpectHealthy(wire);
        run.expectContains(
                "the output", "echo invoked\necho stopped\n", test.debuggee.process().output());
    }

    @Scenario(compared = false)
    public static void diesMidInvoke(Run run) throws Exception {
        Wire wire = Wire.startAt(run, Spinner.class, "loop");
        Id type = wire.type(Spinner.class);
        wire.invokeStatic(type, "main", Value.of(Id.NO_OBJECT));
        wire.debuggee().process().await("spinning\nspinning\n");
        wire.connection().abort();
        Wire next = Wire.attach(wire.debuggee());
        next.setStatic(next.type(Spinner.class), "done", Value.of(true));
        run.expectContains("the output", "released\nreleased\n", wire.debuggee().awaitOutput());
        run.expect("exit status", 0, wire.debuggee().process().awaitExit());
    }

    private static byte[] packet(Command command, Object... items) {
        return Connection.packet(1, command.set, command.number, Encoder.encode(items));
    }

    private Socket connect() throws IOException {
        return run.own(new Socket(Debuggee.LOOPBACK, port));
    }

    private Socket greet() throws IOException {
        Socket socket = connect();
        Connection.shakeHands(socket);
        return socket;
    }

    private Wire attach() throws IOException {
        return new Wire(debuggee, Connection.to(run, port));
    }

    private Wire stopInEcho() throws Exception {
        debuggee.echo("before");
        Wire wire = attach();
        wire.breakpoint(wire.location(Echo.class, "answer"));
        debuggee.process().sendLine("stopped");
        wire.await();
        return wire;
    }

    private void dieAndExpectHealthy(Wire wire) throws Exception {
        wire.connection().abort();
        debuggee.process().await("echo stopped\n");
        expectHealthy();
    }

    private void expectHungUpOn(Socket socket) throws IOException {
        try {
            socket.getInputStream().readAllBytes();
        } catch (SocketException reset) {
            // A reset is a way of hanging up too.
        }
        run.note("the VM hung up");
    }

    private void expectBounded(ResourceUsage before) throws IOException {
        long growth = ResourceUsage.of(debuggee).megabytes() - before.megabytes();
        run.check("memory grew by only " + growth + " MB", growth < TOLERATED_GROWTH_MEGABYTES);
    }

    private void expectHealthy() throws Exception {
        debuggee.echo("still running");
        Wire next = attach();
        next.breakpoint(next.location(Echo.class, "answer"));
        debuggee.process().sendLine("for the next debugger");
        run.expect("its first events", List.of(EventKind.BREAKPOINT),
                next.await().events().stream().map(Connection.Event::kind).toList());
        run.expect("suspensions", 1, next.call(THREAD_SUSPEND_COUNT, next.thread()).integer(0));
        next.call(VM_DISPOSE);
        debuggee.process().sendLine("quit");
        run.expect("exit status", 0, debuggee.process().awaitExit());
    }
}
