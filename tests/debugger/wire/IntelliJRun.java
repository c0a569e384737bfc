package wire;

import agent.AgentJar;
import agent.MonitorAgent;
import harness.Debuggee;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.net.Socket;
import targets.Echo;

/** IntelliJ's Run button, which adds an agent too. */
public final class IntelliJRun {
    private IntelliJRun() {}

    @Scenario
    public static void toTheEnd(Run run) throws Exception {
        Debuggee program = start(run, Listener.open(run));
        program.process().sendLine("quit");
        program.expectEnd(0, "ready\necho running\n");
    }

    @Scenario
    public static void stopButton(Run run) throws Exception {
        Listener ide = Listener.open(run);
        Debuggee program = start(run, ide);
        Socket monitor = run.own(ide.socket().accept());
        monitor.getOutputStream().write('\n');
        program.expectEnd(MonitorAgent.STOP_STATUS, "ready\necho running\n");
    }

    private static Debuggee start(Run run, Listener ide) throws Exception {
        Debuggee program = Launch.of(run, Echo.class)
                .options("-javaagent:" + AgentJar.monitoring(run) + "=" + ide.port())
                .start();
        program.echo("running");
        return program;
    }
}
