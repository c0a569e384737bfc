package rewind;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_OUT;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import harness.Launch;
import harness.Run;
import harness.Scenario;
import harness.Sources;
import java.util.ArrayList;
import java.util.List;
import jdi.Session;
import targets.Couriers;

/** A virtual thread's frames lie elsewhere after each yield, and steps must still find them. */
public final class RewindVirtualThreads {
    private RewindVirtualThreads() {}

    private static Session startAt(Run run, String label) throws Exception {
        Launch launch = Launch.of(run, Couriers.class).options(Time.REWIND).arguments("rival");
        Session session = Session.start(launch);
        session.runTo(Couriers.class, label);
        return session;
    }

    private static void retrace(Run run, int depth) throws Exception {
        Session session = startAt(run, "first");
        List<List<String>> stops = new ArrayList<>();
        while (session.frame().location().lineNumber() != Sources.line(Couriers.class, "last")) {
            stops.add(0, Time.stack(session.thread()));
            session.step(depth);
        }
        Time.backward(session);
        for (List<String> stop : stops) {
            session.step(depth);
            run.expect("a step back", stop, Time.stack(session.thread()));
        }
        Time.forward(session);
        session.step(STEP_OVER);
        session.step(STEP_OVER);
        run.expect("forward in the past", Sources.line(Couriers.class, "call"),
                session.frame().location().lineNumber());
        run.expect("output", "delivered 9\nrest\n", Time.finish(session));
    }

    @Scenario(compared = false, since = 21)
    public static void over(Run run) throws Exception {
        retrace(run, STEP_OVER);
    }

    @Scenario(compared = false, since = 21)
    public static void into(Run run) throws Exception {
        retrace(run, STEP_INTO);
    }

    @Scenario(compared = false, since = 21)
    public static void outAndToABreakpoint(Run run) throws Exception {
        Session session = startAt(run, "end");
        Time.backward(session);
        session.runTo(Couriers.class, "call");
        run.expect("the thread that had ended", "courier", session.thread().name());
        Time.forward(session);
        session.step(STEP_INTO);
        session.step(STEP_OVER);
        session.step(STEP_OVER);
        Time.backward(session);
        session.step(STEP_OUT);
        run.expect("the call", Sources.line(Couriers.class, "call"),
                session.frame().location().lineNumber());
        run.expect("output", "delivered 9\nrest\n", Time.finish(session));
    }
}
