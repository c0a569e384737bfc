package wire;

import harness.Debuggee;
import harness.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;

/** A loopback port on which a debugger waits for a program started with server=n. */
record Listener(Run run, ServerSocket socket) {
    static Listener open(Run run) throws IOException {
        return open(run, Debuggee.LOOPBACK);
    }

    static Listener open(Run run, String host) throws IOException {
        return new Listener(run, run.own(new ServerSocket(0, 1, InetAddress.getByName(host))));
    }

    /** A port that nothing listens on. */
    static int freePort(Run run) throws IOException {
        try (ServerSocket socket = open(run).socket()) {
            return socket.getLocalPort();
        }
    }

    int port() {
        return socket.getLocalPort();
    }

    Wire accept(Debuggee debuggee) throws IOException {
        return new Wire(debuggee, new Connection(run, socket.accept()));
    }
}
