package wire;

import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import targets.Bank;
import targets.Echo;
import targets.Happenings;

/** The agent's options, and the command lines that IDEs make of them. */
public final class AgentOptions {
    private static final String LISTEN = "server=y,suspend=n,address=127.0.0.1:0";

    private AgentOptions() {}

    @Scenario
    public static void barePortIsLoopback(Run run) throws Exception {
        Debuggee debuggee =
                Launch.of(run, Echo.class).agent("server=y,suspend=n,address=0").start();
        String port = String.format(":%04X ", debuggee.awaitPort());
        String sockets = Files.readString(Path.of("/proc/net/tcp"));
        String loopbackInHex = "0100007F";
        run.check("it listens on 127.0.0.1",
                sockets.contains(loopbackInHex + port + "00000000:0000"));
    }

    @Scenario
    public static void ipv6(Run run) throws Exception {
        Debuggee server = Launch.of(run, Bank.class).agent("server=y,address=[::1]:0").start();
        Wire wire = new Wire(server, new Connection(run, new Socket("::1", server.awaitPort())));
        runThrough(wire);
        Listener listener = Listener.open(run, "::1");
        runThrough(listener.accept(
                Launch.of(run, Bank.class).agent("address=[::1]:" + listener.port()).start()));
    }

    @Scenario
    public static void eclipseCommandLine(Run run) throws Exception {
        Listener listener = Listener.open(run);
        runThrough(listener.accept(Launch.of(run, Bank.class)
                .agent("suspend=y,address=localhost:" + listener.port())
                .options("-XX:+ShowCodeDetailsInExceptionMessages", "-Xmx16m")
                .start()));
    }

    @Scenario
    public static void allow(Run run) throws Exception {
        Debuggee debuggee =
                Launch.of(run, Echo.class).agent(LISTEN + ",allow=127.0.0.2+127.0.1.0/24").start();
        int port = debuggee.awaitPort();
        run.expect("from 127.0.0.1", false, admits(run, port, "127.0.0.1"));
        run.expect("from 127.0.1.9", true, admits(run, port, "127.0.1.9"));
        run.expect("from 127.0.0.2", true, admits(run, debuggee.awaitPort(), "127.0.0.2"));
    }

    @Scenario
    public static void quiet(Run run) throws Exception {
        int port = Listener.freePort(run);
        Debuggee debuggee = Launch.of(run, Echo.class)
                                    .agent("server=y,suspend=n,quiet=y,address=" + port)
                                    .start();
        debuggee.echo("first");
        run.expect("output", "ready\necho first\n", debuggee.process().output());
        // HotSpot starts to listen before the program runs, so the port is open by now.
        run.expect("attaches", true, admits(run, port, Debuggee.LOOPBACK));
    }

    @Scenario
    public static void timeout(Run run) throws Exception {
        Debuggee debuggee =
                Launch.of(run, Bank.class).agent("server=y,address=0,timeout=50").start();
        run.expectContains("the output", "timeout",
                debuggee.awaitOutput().toLowerCase().replace("d out", "out"));
        run.expect("the program ran", false, debuggee.awaitOutput().contains("checking"));
    }

    @Scenario
    public static void terminatedWhileWaiting(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Bank.class).suspended();
        // Only a VM that has started turns a wrong handshake away, and only then has it a handler.
        try (Socket stranger = new Socket(Debuggee.LOOPBACK, debuggee.awaitPort())) {
            stranger.shutdownOutput();
            debuggee.process().await("handshake failed");
        }
        ProcessHandle.of(debuggee.process().pid()).orElseThrow().destroy();
        run.expect("exit status", 143, debuggee.process().awaitExit());
    }

    @Scenario
    public static void onThrow(Run run) throws Exception {
        Debuggee debuggee =
                Launch.of(run, Bank.class)
                        .agent("server=y,address=0,onthrow=java.lang.IllegalStateException,"
                                + "launch=/bin/echo launched")
                        .start();
        noteFirstException(debuggee);
    }

    @Scenario
    public static void onUncaught(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Happenings.class)
                .agent("server=y,address=0,onuncaught=y,launch=/bin/echo launched")
                .start();
        noteFirstException(debuggee);
    }

    @Scenario
    public static void help(Run run) throws Exception {
        Debuggee debuggee = Launch.of(run, Bank.class).options("-agentlib:jdwp=help").start();
        for (String option : List.of("transport", "server", "suspend", "address", "timeout",
                     "launch", "onthrow", "onuncaught", "quiet")) {
            run.expectContains("the help", option + "=", debuggee.awaitOutput());
        }
        run.expect("exit status", 0, debuggee.process().awaitExit());
    }

    /** Each gets one line that names the cause, where HotSpot prints several, or aborts. */
    @Scenario(compared = false)
    public static void mistakes(Run run) throws Exception {
        expectRefusal(run, LISTEN + ",supsend=n", "supsend");
        expectRefusal(run, "server=maybe,address=0", "server");
        expectRefusal(run, "server=y,address=70000", "70000");
        expectRefusal(run, "server=n", "address");
        expectRefusal(run, LISTEN + ",allow=nonsense", "allow");
        expectRefusal(run, LISTEN + ",timeout=soon", "timeout");
        expectRefusal(run, LISTEN + ",transport=dt_shmem", "dt_shmem");
        expectRefusal(run, "server=y,address=127.0.0.1:" + Listener.open(run).port(), "in use");
        expectRefusal(run, "server=n,address=127.0.0.1:" + Listener.freePort(run), "refused");
    }

    private static void expectRefusal(Run run, String options, String cause) throws Exception {
        Debuggee debuggee = Launch.of(run, Bank.class).agent(options).start();
        String output = debuggee.awaitOutput();
        List<String> naming = output.lines().filter(line -> line.contains(cause)).toList();
        run.expect(options + ": lines that name the cause", 1, naming.size());
        run.expect("the program ran", false, output.contains("checking"));
        boolean isOfTransport = cause.equals("in use") || cause.equals("refused");
        run.expect("exit status", isOfTransport ? 2 : 1, debuggee.process().awaitExit());
    }

    private static void noteFirstException(Debuggee debuggee) throws Exception {
        Pattern launched = Pattern.compile("launched dt_socket (\\d+)\n");
        int port = Integer.parseInt(debuggee.process().await(launched).group(1));
        Wire wire = new Wire(debuggee, Connection.to(debuggee.run(), port));
        Connection.Composite first = wire.await();
        debuggee.run().expect("the first event", EventKind.EXCEPTION, first.first().kind());
        debuggee.run().note("policy " + first.policy(), wire.describe(first.events()));
        wire.show(Command.THREAD_FRAMES, wire.thread(), 0, -1);
    }

    private static void runThrough(Wire wire) throws Exception {
        wire.await();
        wire.runTo(Bank.class, "end");
        wire.resume();
        wire.debuggee().noteEnd();
    }

    private static boolean admits(Run run, int port, String source) throws IOException {
        InetAddress host = InetAddress.getByName(Debuggee.LOOPBACK);
        Socket socket = new Socket(host, port, InetAddress.getByName(source), 0);
        try (Connection connection = new Connection(run, socket)) {
            return connection.send(Command.VM_ID_SIZES).join().error() == ErrorCode.NONE;
        } catch (IOException turnedAway) {
            return false;
        }
    }
}
