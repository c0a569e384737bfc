package load;

import com.sun.jdi.ArrayReference;
import com.sun.jdi.LongValue;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import harness.Launch;
import harness.ResourceUsage;
import harness.Run;
import harness.Scenario;
import java.util.List;
import jdi.Describe;
import jdi.Session;
import targets.Extremes;

/** A debugger on a program of extreme size. The suite tries small sizes, and the soak full ones. */
public final class Limits {
    private Limits() {}

    @Scenario(compared = false)
    public static void atSmallSizes(Run run) throws Exception {
        threads(run, 500);
        megabytes(run, 100);
        classes(run, 2000);
        frames(run, 20_000);
    }

    static ResourceUsage threads(Run run, int count) throws Exception {
        Session session = hold(run, "threads", count);
        int listed = 0;
        for (ThreadReference thread : session.vm().allThreads()) {
            if (thread.name().equals("extra") && thread.frames().size() == thread.frameCount()) {
                listed++;
            }
        }
        run.expect("threads listed with their frames", count, listed);
        return finish(session);
    }

    static ResourceUsage megabytes(Run run, int count) throws Exception {
        Session session = hold(run, "megabytes", count, "-Xmx" + (count * 5 / 4 + 64) + "m");
        ObjectReference held = (ObjectReference) session.staticValue(Extremes.class, "HELD");
        ArrayReference blocks = (ArrayReference) session.call(held, "toArray");
        ArrayReference last = (ArrayReference) blocks.getValue(count - 1);
        LongValue mark = (LongValue) last.getValue(last.length() - 1);
        run.expect("the last block's mark", count - 1L, mark.value());
        return finish(session);
    }

    static ResourceUsage classes(Run run, int count) throws Exception {
        Session session = hold(run, "classes", count);
        String copy = Extremes.Copy.class.getName();
        long listed =
                session.vm().allClasses().stream().filter(type -> type.name().equals(copy)).count();
        run.expect("classes listed", (long) count, listed);
        return finish(session);
    }

    static ResourceUsage frames(Run run, int count) throws Exception {
        Session session = hold(run, "frames", count, "-Xss32m");
        List<StackFrame> frames = session.thread().frames();
        int besidesMainAndHold = frames.size() - 2;
        run.expect("frames listed", count, besidesMainAndHold);
        run.expect(
                "the outermost call", "remaining=" + count, Describe.variables(frames.get(count)));
        return finish(session);
    }

    private static Session hold(Run run, String what, int count, String... options)
            throws Exception {
        Launch launch = Launch.of(run, Extremes.class).options(options);
        Session session = Session.start(launch.arguments(what, Integer.toString(count)));
        session.runTo(Extremes.class, "hold");
        return session;
    }

    private static ResourceUsage finish(Session session) throws Exception {
        ResourceUsage usage = ResourceUsage.of(session.debuggee());
        session.detach();
        session.debuggee().expectEnd(0, "survived\n");
        return usage;
    }
}
