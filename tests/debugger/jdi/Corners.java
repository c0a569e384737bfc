package jdi;

import static com.sun.jdi.request.StepRequest.STEP_INTO;
import static com.sun.jdi.request.StepRequest.STEP_LINE;
import static com.sun.jdi.request.StepRequest.STEP_OVER;

import harness.Run;
import harness.Scenario;
import java.io.InputStream;
import java.util.Map;
import targets.Turnstile;

/** Swaps, pops and steps in places where a thread is in the middle of something. */
public final class Corners {
    private Corners() {}

    @Scenario
    public static void swapWhileTheClassThreadIsLocked(Run run) throws Exception {
        Session session = Session.startAt(run, Turnstile.class, "call");
        session.enable(session.requests().createClassPrepareRequest());
        try (InputStream file = Turnstile.class.getResourceAsStream("Turnstile.class")) {
            session.vm().redefineClasses(Map.of(session.type(Turnstile.class), file.readAllBytes()));
        }
        run.note("suspend count", session.thread().suspendCount());
        session.finish();
    }

    @Scenario
    public static void breakpointOnTheCallThatWasPopped(Run run) throws Exception {
        Session session = Session.startAt(run, Turnstile.class, "pass");
        session.thread().popFrames(session.frame());
        session.runTo(Turnstile.class, "call");
        session.step(STEP_INTO);
        session.thread().popFrames(session.frame());
        session.step(STEP_INTO);
        session.finish();
    }

    /** Each pop wakes the visitor, who may or may not get in before the call is made again. */
    @Scenario(compared = false)
    public static void popAFrameThatAnotherThreadWaitsFor(Run run) throws Exception {
        Session session = Session.startAt(run, Turnstile.class, "queued");
        for (int round = 0; round < 10; round++) {
            session.thread().popFrames(session.frame());
            session.runTo(Turnstile.class, "queued");
        }
        session.detach();
        session.debuggee().expectEnd(0, "4\n");
    }

    @Scenario
    public static void stepFromAContendedEntry(Run run) throws Exception {
        Session session = Session.startAt(run, Turnstile.class, "queued");
        session.resumeWith(session.requests().createStepRequest(
                session.thread("visitor"), STEP_LINE, STEP_OVER));
        session.finish();
    }
}
