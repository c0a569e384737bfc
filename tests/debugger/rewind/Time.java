package rewind;

import com.sun.jdi.StackFrame;
import com.sun.jdi.StringReference;
import com.sun.jdi.ThreadReference;
import harness.Child;
import harness.Debuggee;
import harness.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdi.Describe;
import jdi.Session;

/** What a user types to turn time around, and what the tests compare between moments. */
final class Time {
    static final String REWIND = "-XX:+Rewind";

    private Time() {}

    static Session startAt(Run run, Class<?> target, String label) throws Exception {
        return Session.startAt(run, target, label, REWIND);
    }

    /** Starts the replay of a recording, and leaves it held before main. */
    static Session replay(Run run, Path recording) throws Exception {
        List<String> command = new ArrayList<>(run.vm().command());
        command.add("-XX:Replay=" + recording);
        command.add("-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0");
        return Session.start(new Debuggee(run, Child.start(run, command)));
    }

    static String backward(Session session) throws Exception {
        return call(session, "backward");
    }

    static String forward(Session session) throws Exception {
        return call(session, "forward");
    }

    static String now(Session session) throws Exception {
        return call(session, "now");
    }

    /** Detaches, and waits for the end. The VM's own remarks are left out of the output. */
    static String finish(Session session) throws InterruptedException {
        session.detach();
        return session.debuggee().awaitOutput().replaceAll("(?m)^vitro: .*\n", "");
    }

    /** Each of a thread's frames, with its variables. */
    static List<String> stack(ThreadReference thread) throws Exception {
        List<String> frames = new ArrayList<>();
        for (StackFrame frame : thread.frames()) {
            boolean isLibrary = frame.location().declaringType().classLoader() == null;
            frames.add(Describe.location(frame.location())
                    + (isLibrary ? "" : " " + Describe.variables(frame)));
        }
        return frames;
    }

    private static String call(Session session, String method) throws Exception {
        return ((StringReference) session.callStatic("vitro.Time", method)).value();
    }
}
