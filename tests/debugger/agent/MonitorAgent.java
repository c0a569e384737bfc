package agent;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;

/** Does what idea_rt.jar does in each run: a daemon waits on a socket for the IDE to say stop. */
public final class MonitorAgent {
    public static final int STOP_STATUS = 130;

    private MonitorAgent() {}

    public static void premain(String port) throws IOException {
        Socket ide = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
        Thread monitor = new Thread(() -> awaitStop(ide), "Monitor Ctrl-Break");
        monitor.setDaemon(true);
        monitor.start();
    }

    private static void awaitStop(Socket ide) {
        try (ide) {
            if (ide.getInputStream().read() >= 0) {
                System.exit(STOP_STATUS);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
