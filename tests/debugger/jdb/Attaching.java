package jdb;

import harness.Debuggee;
import harness.Launch;
import harness.Places;
import harness.Run;
import harness.Scenario;
import harness.Tools;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.util.regex.Pattern;
import targets.Echo;

/** jdb attaches by process id, to a program that was started with no thought of a debugger. */
public final class Attaching {
    private Attaching() {}

    @Scenario(compared = false)
    public static void withoutTheAgent(Run run) throws Exception {
        Debuggee echo = Launch.of(run, Echo.class).start();
        echo.process().await("ready");
        for (int round = 1; round <= 2; round++) {
            Jdb jdb = Jdb.attachToProcess(echo, Places.SOURCES);
            String port = echo.process().await(Pattern.compile("vitro: .*127.0.0.1:(\\d+)")).group(1);
            stopAtAnswer(run, jdb, echo, "line " + round);
            jdb.quit();
            echo.process().await("echo line " + round);
            echo.echo("alone");
            run.check("it has stopped listening", isClosed(Integer.parseInt(port)));
        }
    }

    @Scenario(compared = false)
    public static void withTheAgent(Run run) throws Exception {
        Debuggee echo = Launch.of(run, Echo.class).running();
        echo.process().await("ready");
        stopAtAnswer(run, Jdb.attachToProcess(echo, Places.SOURCES), echo, "typed");
    }

    @Scenario(compared = false)
    public static void forbidden(Run run) throws Exception {
        Debuggee echo = Launch.of(run, Echo.class).options("-XX:+DisableAttachMechanism").start();
        echo.process().await("ready");
        run.expectContains("jdb", "Unable to attach", Tools.run(run, "jdb", "-connect",
                "com.sun.jdi.ProcessAttach:pid=" + echo.process().pid()));
        echo.echo("alive");
    }

    @Scenario(compared = false)
    public static void historyFromNowOn(Run run) throws Exception {
        Debuggee echo = Launch.of(run, Echo.class).start();
        echo.echo("forgotten");
        run.expectContains("jcmd", "from now on", Tools.jcmd(echo, "Vitro.rewind"));
        echo.echo("remembered");
        Jdb jdb = Jdb.attachToProcess(echo, Places.SOURCES);
        stopAtAnswer(run, jdb, echo, "present");
        jdb.type("print vitro.Time.backward()", "cont");
        run.expectContains("the past", "line = \"remembered\"", jdb.type("locals"));
    }

    private static void stopAtAnswer(Run run, Jdb jdb, Debuggee echo, String line) throws Exception {
        jdb.type("stop in targets.Echo.answer");
        echo.process().sendLine(line);
        jdb.awaitStop();
        run.expectContains("the locals", "line = \"" + line + "\"", jdb.type("locals"));
    }

    private static boolean isClosed(int port) throws IOException {
        try {
            new Socket(Debuggee.LOOPBACK, port).close();
            return false;
        } catch (ConnectException refused) {
            return true;
        }
    }
}
