package rewind;

import com.sun.jdi.StackFrame;
import com.sun.jdi.StringReference;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import harness.Child;
import harness.Debuggee;
import harness.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import jdi.Describe;
import jdi.Session;

/** What a user types to turn time around, and what the tests compare between moments. */
public final class Time {
    static final String REWIND = "-XX:+Rewind";
    static final String SHOW_TIME = "-XX:+ShowTime";
    static final String STOP_AT_EXIT = "-XX:+StopAtExit";
    static final String HELD = "vitro: the program is held still";

    private static final String AGENT =
            "-agentlib:jdwp=transport=dt_socket,server=y,address=127.0.0.1:0";

    private Time() {}

    static Session startAt(Run run, Class<?> target, String label) throws Exception {
        return Session.startAt(run, target, label, REWIND);
    }

    /** Starts the replay of a recording, and leaves it held before main. */
    static Session replay(Run run, Path recording) throws Exception {
        return Session.start(startReplay(run, recording, AGENT));
    }

    /** Starts a replay with -XX:+ShowTime, which waits for a debugger. */
    static Debuggee startDebuggedReplay(Run run, Path recording) throws IOException {
        return startReplay(run, recording, AGENT, SHOW_TIME);
    }

    static Debuggee startReplay(Run run, Path recording, String... options) throws IOException {
        List<String> command = new ArrayList<>(run.vm().command());
        command.add("-XX:Replay=" + recording);
        command.addAll(List.of(options));
        return new Debuggee(run, Child.start(run, command));
    }

    /** The value of $backward or $moment. */
    static Value variable(Session session, String name) throws Exception {
        StackFrame frame = innermostJavaFrame(session);
        return frame.getValue(frame.visibleVariableByName(name));
    }

    static void setVariable(Session session, String name, Value value) throws Exception {
        StackFrame frame = innermostJavaFrame(session);
        frame.setValue(frame.visibleVariableByName(name), value);
    }

    public static String backward(Session session) throws Exception {
        return call(session, "backward");
    }

    public static String forward(Session session) throws Exception {
        return call(session, "forward");
    }

    static String now(Session session) throws Exception {
        return call(session, "now");
    }

    /** Resumes with no request that could report the next stop, and pauses once it is reached. */
    static void resumeToSilentStop(Session session) throws InterruptedException {
        session.vm().resume();
        session.debuggee().process().await(HELD);
        session.vm().suspend();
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

    private static StackFrame innermostJavaFrame(Session session) throws Exception {
        return session.thread().frames().stream()
                .filter(frame -> !frame.location().method().isNative())
                .findFirst()
                .orElseThrow();
    }

    private static String call(Session session, String method) throws Exception {
        return ((StringReference) session.callStatic("vitro.Time", method)).value();
    }
}
