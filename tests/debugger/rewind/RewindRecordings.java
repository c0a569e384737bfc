package rewind;

import com.sun.jdi.Field;
import com.sun.jdi.event.ModificationWatchpointEvent;
import harness.Launch;
import harness.Run;
import harness.Scenario;
import java.nio.file.Path;
import jdi.Describe;
import jdi.Session;
import targets.Echo;

/** A debugger in the replay of a file. */
public final class RewindRecordings {
    private RewindRecordings() {}

    @Scenario(compared = false)
    public static void fromTheFailureToItsCause(Run run) throws Exception {
        Path recording = run.newDirectory().resolve("failed.vitro");
        String output = Launch.ofExample(run, "WhoStoredNull")
                .options("-XX:Record=" + recording)
                .start()
                .awaitOutput();
        Session session = Time.replay(run, recording);
        session.resumeWith(session.requests().createExceptionRequest(null, false, true));
        Field customer = session.type("WhoStoredNull$Order").fieldByName("customer");
        run.expect("a write", "UnsupportedOperationException",
                Session.outcome(() -> session.object("order").setValue(customer, null)));
        Time.backward(session);
        var write = (ModificationWatchpointEvent) session
                .resumeWith(session.requests().createModificationWatchpointRequest(customer))
                .eventIterator()
                .next();
        run.expect("the writer", "janitor", write.thread().name());
        run.expect("the old value", "\"east\"", Describe.value(write.valueCurrent()));
        run.expect("output", output, Time.finish(session));
        run.expect("exit status", 1, session.debuggee().process().awaitExit());
    }

    /** A replay stands still where its file ends, and can be turned around there. */
    @Scenario(compared = false)
    public static void fromTheEndOfOneCutShort(Run run) throws Exception {
        Path recording = run.newDirectory().resolve("cut.vitro");
        Session recorded =
                Session.start(Launch.of(run, Echo.class).options("-XX:Record=" + recording));
        recorded.vm().resume();
        recorded.debuggee().echo("once");
        run.expectContains("without -XX:+Rewind", "no history is kept", pauseAndTurn(recorded));

        Session session = Time.replay(run, recording);
        session.vm().resume();
        session.debuggee().process().await("the recording was cut short");
        run.expect("turning", "at the present; time runs backward", pauseAndTurn(session));
        session.runToMethod(Echo.class.getName(), "main");
        run.expectContains("now", "in the past", Time.now(session));
    }

    private static String pauseAndTurn(Session session) throws Exception {
        session.vm().suspend();
        return Time.backward(session);
    }
}
