package jdb;

import static java.nio.charset.StandardCharsets.US_ASCII;

import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import targets.Counter;

/** jdb stops in a servlet and steps back, while a thousand virtual threads each serve a client. */
public final class VirtualTomcat {
    private static final int CLIENTS = 1000;

    private VirtualTomcat() {}

    @Scenario(compared = false, since = 21)
    public static void stopAndStepBack(Run run) throws Exception {
        Debuggee server = Launch.of(run, Counter.class).options("-XX:+Rewind")
                .classPath(Places.classPathWith("tomcat10-embed-core", "jakarta-annotation-api"))
                .arguments(String.valueOf(CLIENTS), run.newDirectory().toString()).running();
        Jdb jdb = Jdb.attachToRunning(server, Places.SOURCES);
        int port = Integer.parseInt(server.process().await(Pattern.compile("serving on (\\d+)\n")).group(1));
        jdb.type("stop at " + JdbCommands.place(Counter.class, "chosen"));
        List<Socket> clients = new ArrayList<>();
        for (int ticket = 0; ticket < CLIENTS; ticket++) {
            Socket client = new Socket(Debuggee.LOOPBACK, port);
            run.own(client::close);
            client.getOutputStream().write(("GET /?" + ticket + " HTTP/1.0\r\n\r\n").getBytes(US_ASCII));
            clients.add(client);
        }
        jdb.awaitStop();
        run.expectContains("the locals", "answer = 1554", jdb.type("locals", "print vitro.Time.backward()"));
        run.expectContains("a step back", "line=" + Sources.line(Counter.class, "change"), jdb.type("next"));
        jdb.quit();
        int right = 0;
        for (int ticket = 0; ticket < CLIENTS; ticket++) {
            String reply = new String(clients.get(ticket).getInputStream().readAllBytes(), US_ASCII);
            if (reply.endsWith("answer " + 2 * ticket)) right++;
        }
        run.expect("right replies", CLIENTS, right);
    }
}
